# make bench-engine   machines and rules beside hand-written Lua, a C switch, and CLIPS if it is installed; then scale

BENCHMARKS += engine
.PHONY: bench-engine

bench-engine:
	@tools/packages.sh $(BUILD_PACKAGES)
	+@$(SUBMAKE) $(TINO) $(BUILD)/bench/switch.so
	@for part in machines rules scale; do \
		LUA_CPATH='$(BUILD)/?.so' $(TINO) run tests/bench/engine/$$part.lua && echo || exit; done

$(BUILD)/obj/tests/bench/engine/switch.o: LAYER_CFLAGS = $(LUA_CFLAGS)
$(BUILD)/bench/switch.so: $(BUILD)/obj/tests/bench/engine/switch.o
