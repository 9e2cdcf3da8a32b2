# make luajit        the Lua module for LuaJIT, and so for LÖVE, in build/luajit/
# make test-luajit   the Lua tests under LuaJIT; ONLY=text picks the files whose names hold it

LUAJIT ?= luajit
LUAJIT_CFLAGS ?= $(patsubst -I%,-isystem %,$(shell pkg-config --cflags luajit))
LUAJIT_PACKAGES := luajit libluajit-5.1-dev
LUAJIT_MODULES := $(BUILD)/luajit/tino/core.so $(BUILD)/luajit/tino/inspect/server.so

# Put before a command, so that its LuaJIT finds the module in this tree.
LUAJIT_PATHS = LUA_PATH='$(CURDIR)/lua/?.lua;$(CURDIR)/lua/?/init.lua;;' LUA_CPATH='$(abspath $(BUILD))/luajit/?.so;;'

.PHONY: luajit test-luajit

luajit: $(LUAJIT_MODULES)

test-luajit:
	@tools/packages.sh $(TEST_PACKAGES) $(LUAJIT_PACKAGES)
	+@$(SUBMAKE) all luajit
	@$(LUAJIT_PATHS) TINO=$(TINO) $(LUAJIT) tests/run.lua luajit $(ONLY)

# Only what includes Lua's headers is compiled again.
for_luajit = $(patsubst $(BUILD)/obj/src/%,$(BUILD)/obj/luajit/src/%,$(1))

$(BUILD)/obj/luajit/%.o: %.c
	$(call say,cc,$< for LuaJIT)
	@$(CC) $(ALL_CFLAGS) $(LUAJIT_CFLAGS) $(POSIX) -MMD -MP -c $< -o $@

$(BUILD)/luajit/tino/core.so: $(call for_luajit,$(BIND_OBJECTS)) $(FORMAT_OBJECTS) $(CORE_OBJECTS)
$(BUILD)/luajit/tino/core.so: private SHARED_LIBS = $(FORMAT_LIBS)
$(BUILD)/luajit/tino/inspect/server.so: $(call for_luajit,$(INSPECT_OBJECTS))
$(BUILD)/luajit/tino/inspect/server.so: private SHARED_LIBS = $(INSPECT_LIBS)

# make run-love    plays samples/love
# make test-love   plays it under Xvfb, edits it meanwhile, and leaves a screenshot in build/love.png

LOVE ?= love
.PHONY: run-love test-love

run-love:
	@tools/packages.sh $(BUILD_PACKAGES) $(LUAJIT_PACKAGES) love
	+@$(SUBMAKE) luajit
	$(LUAJIT_PATHS) $(LOVE) samples/love

test-love:
	@tools/packages.sh $(TEST_PACKAGES) $(LUAJIT_PACKAGES) love xvfb xauth libgl1-mesa-dri curl zip
	+@$(SUBMAKE) $(TINO) luajit
	@LOVE='$(LOVE)' xvfb-run --auto-servernum $(TINO) run tests/run.lua -- love $(ONLY)

# make bench-luajit   the benchmarks of the engine and of places under LuaJIT, whose compiler is on for the hand-written Lua

BENCHMARKS += luajit
.PHONY: bench-luajit

bench-luajit:
	@tools/packages.sh $(BUILD_PACKAGES) $(LUAJIT_PACKAGES)
	+@$(SUBMAKE) luajit $(BUILD)/luajit/bench/switch.so
	@for part in engine/machines engine/rules engine/scale places; do \
		$(LUAJIT_PATHS) $(LUAJIT) tests/bench/$$part.lua && echo || exit; done

$(BUILD)/luajit/bench/switch.so: $(BUILD)/obj/luajit/tests/bench/engine/switch.o
