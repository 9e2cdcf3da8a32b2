# Linters, formatters and type checkers. FILES="..." narrows all but the type checker to those files or folders.

FILES ?= src tests tools lua behaviours samples
LINTED_C = $(call files_in,$(FILES),*.[ch])
LINTED_LUA = $(call files_in,$(FILES),*.lua)
TIDY_STAMPS = $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(LINTED_C)))

.PHONY: format lint lint-format lint-lua lint-c lint-types

format:
	@$(if $(LINTED_C),clang-format -i $(LINTED_C))
	@$(if $(LINTED_LUA),stylua $(LINTED_LUA))

lint: lint-format lint-lua lint-c lint-types

lint-format:
	@$(if $(LINTED_C),clang-format --dry-run --Werror $(LINTED_C))
	@$(if $(LINTED_LUA),stylua --check $(LINTED_LUA))

lint-lua:
	@$(if $(LINTED_LUA),luacheck --quiet $(LINTED_LUA))

lint-c: $(TIDY_STAMPS)

$(BUILD)/tidy/%.ok: %.c .clang-tidy
	$(call say,tidy,$<)
	@clang-tidy --quiet $< -- $(LANGUAGE) $(LUA_CFLAGS) $(POSIX) 2>$@.log || { cat $@.log; exit 1; }
	@$(CC) $(LANGUAGE) $(LUA_CFLAGS) -MM -MP -MT $@ $< -MF $@.d && touch $@

lint-types:
	@lua-language-server --check . --checklevel Warning --logpath $(BUILD)/types

-include $(call files_in,$(BUILD)/tidy,*.d)
