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
	@$(LUAJIT_PATHS) TINO=$(TINO) $(LUAJIT) tests/run.lua quick $(ONLY)

# Only what includes Lua's headers is compiled again.
for_luajit = $(patsubst $(BUILD)/obj/src/%,$(BUILD)/obj/luajit/%,$(1))

$(BUILD)/obj/luajit/%.o: src/%.c
	$(call say,cc,$< for LuaJIT)
	@$(CC) $(ALL_CFLAGS) $(LUAJIT_CFLAGS) $(POSIX) -MMD -MP -c $< -o $@

$(BUILD)/luajit/tino/core.so: $(call for_luajit,$(BIND_OBJECTS)) $(FORMAT_OBJECTS) $(CORE_OBJECTS)
$(BUILD)/luajit/tino/core.so: private SHARED_LIBS = $(FORMAT_LIBS)
$(BUILD)/luajit/tino/inspect/server.so: $(call for_luajit,$(INSPECT_OBJECTS))
$(BUILD)/luajit/tino/inspect/server.so: private SHARED_LIBS = $(INSPECT_LIBS)
