# Linters, formatters and type checkers. FILES="..." narrows all but the type checker to those files or folders.

FILES ?= src tests tools lua behaviours samples starter
LINTED_C = $(call files_in,$(FILES),*.[ch]) $(call files_in,$(FILES),*.[ch]pp)
LINTED_PYTHON = $(call files_in,$(FILES),*.py)
LINTED_LUA = $(call files_in,$(FILES),*.lua)
TIDY_STAMPS = $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(LINTED_C)))
# How far the analyser follows each function. Its own default is 225,000, which takes many minutes.
ANALYSIS_STEPS ?= 30000
ANALYSIS = -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSIS_STEPS)

.PHONY: format lint lint-format lint-lua lint-c lint-python lint-types lint-starter

format:
	@$(if $(strip $(LINTED_C)),clang-format -i $(LINTED_C))
	@$(if $(LINTED_LUA),stylua $(LINTED_LUA))

lint: lint-format lint-lua lint-python lint-types lint-starter lint-c

lint-format:
	@$(if $(strip $(LINTED_C)),clang-format --dry-run --Werror $(LINTED_C))
	@$(if $(LINTED_LUA),stylua --check $(LINTED_LUA))

lint-lua:
	@$(if $(LINTED_LUA),luacheck --quiet $(LINTED_LUA))

lint-python:
	@$(if $(LINTED_PYTHON),mypy --disallow-untyped-defs --ignore-missing-imports --cache-dir $(BUILD)/mypy $(LINTED_PYTHON))

lint-c: $(TIDY_STAMPS)

$(BUILD)/tidy/%.ok: %.c .clang-tidy
	$(call say,tidy,$<)
	@clang-tidy --quiet $< -- $(LANGUAGE) $(LUA_CFLAGS) $(POSIX) $(ANALYSIS) 2>$@.log || { cat $@.log; exit 1; }
	@$(CC) $(LANGUAGE) $(LUA_CFLAGS) -MM -MP -MT $@ $< -MF $@.d && touch $@

lint-types:
	@lua-language-server --check . --checklevel Warning --logpath $(BUILD)/types

# As a user's editor sees a new project: it has no fault, and a misspelt method is one.
CHECK_STARTER = lua-language-server --check $(BUILD)/starter --checklevel Hint --logpath $(BUILD)/types-starter
lint-starter: $(TINO)
	@rm -rf $(BUILD)/starter && $(TINO) new $(BUILD)/starter >/dev/null
	@$(CHECK_STARTER)
	@sed 's/canvas:view/canvas:veiw/' starter/game.lua >$(BUILD)/starter/game.lua
	@$(CHECK_STARTER) | grep -q 'Undefined field `veiw`' || { echo "a misspelt method went unseen"; exit 1; }

-include $(call files_in,$(BUILD)/tidy,*.d)
