# The Lua in which the tests of tests/support/hardening/ refuse allocations and count leaks.

METERED_LUA := $(BUILD)/metered_lua

$(C_TESTS): | $(METERED_LUA)

$(BUILD)/obj/tests/support/metered_lua.o: LAYER_CFLAGS = $(LUA_CFLAGS)

$(METERED_LUA): $(BUILD)/obj/tests/support/metered_lua.o
	$(call say,link,$@)
	@$(CC) $(ALL_LDFLAGS) -rdynamic $^ $(LUA_LIBS) -lm -o $@
