# make bench-places [AGENTS=10000]   walking and sensing agents, beside a plain Lua scan

BENCHMARKS += places
.PHONY: bench-places

bench-places:
	+@$(SUBMAKE) $(TINO)
	@$(TINO) run tests/bench/places.lua -- $(AGENTS)
