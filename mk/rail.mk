# make test-openttd   builds railways in the real game, and runs trains on them; CASES="routes crowd" picks some
# make bench-rail     climbs, cost and planning time for each kind of earthworks, on the game's own maps

OPENTTD_PACKAGES := python3 openttd openttd-opengfx
BENCHMARKS += rail

.PHONY: test-openttd bench-rail

test-openttd:
	@tools/packages.sh $(BUILD_PACKAGES) $(OPENTTD_PACKAGES)
	+@$(SUBMAKE) $(TINO)
	@TINO=$(TINO) tests/openttd/check.py $(CASES)

# Such as hilly-1.map, for that preset and seed.
$(BUILD)/maps/%.map:
	$(call say,dump,$@)
	@python3 -B tools/openttd/openttd.py dump $(subst -, ,$*) $@

RAIL_BENCH_LANDS := hilly mountainous

bench-rail:
	@tools/packages.sh $(BUILD_PACKAGES) $(OPENTTD_PACKAGES)
	+@$(SUBMAKE) $(TINO) $(foreach land,$(RAIL_BENCH_LANDS),$(BUILD)/maps/$(land)-1.map $(BUILD)/maps/$(land)-2.map)
	@for land in $(RAIL_BENCH_LANDS); do \
		echo "$$land:" && $(TINO) run tests/bench/rail.lua -- $(BUILD)/maps/$$land-[12].map || exit; done
