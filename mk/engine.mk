# make bench-engine   machines and rules beside hand-written Lua, a C switch, and CLIPS if it is installed; then scale and saves

BENCHMARKS += engine
.PHONY: bench-engine

bench-engine:
	@tools/packages.sh $(BUILD_PACKAGES)
	+@$(SUBMAKE) $(TINO) $(BUILD)/bench/switch.so
	@for part in machines rules scale saves; do \
		LUA_CPATH='$(BUILD)/?.so' $(TINO) run tests/bench/engine/$$part.lua && echo || exit; done

$(BUILD)/obj/tests/bench/engine/switch.o: LAYER_CFLAGS = $(LUA_CFLAGS)
$(BUILD)/bench/switch.so: $(BUILD)/obj/tests/bench/engine/switch.o

# make test-levels [OTHER_CC=clang]   every sample's trace and report must be the same at -O0 as in the usual build

OTHER_CC ?= $(CC)
.PHONY: test-levels

test-long: test-levels

test-levels:
	@tools/packages.sh $(BUILD_PACKAGES)
	+@$(SUBMAKE) $(TINO)
	+@$(SUBMAKE) BUILD=$(BUILD)/plain CC=$(OTHER_CC) OPTIMISE=-O0 $(BUILD)/plain/tino
	@for sample in samples/*.lua; do \
		for level in $(BUILD) $(BUILD)/plain; do \
			$$level/tino run $$sample --seed 7 --ticks 1200 --trace >$$level/trace.txt 2>&1 || exit; done; \
		cmp $(BUILD)/trace.txt $(BUILD)/plain/trace.txt || exit; \
		echo "  the same $$(wc -l <$(BUILD)/trace.txt) lines: $$sample"; done
