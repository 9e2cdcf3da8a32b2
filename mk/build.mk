# How sources become the program, the libraries, the Lua module and the C tests.

VERSION := $(shell sed -n 's/^.define TINO_VERSION "\(.*\)"$$/\1/p' src/include/tino/base.h)
# Structures of options may grow in a minor release, so the libraries' binary interface is named by major.minor.
ABI := $(basename $(VERSION))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)

# -ffp-contract=off keeps a run the same, bit for bit, at every optimisation level.
LANGUAGE := -std=c11 -ffp-contract=off -Isrc -Isrc/include
ALL_CFLAGS = $(LANGUAGE) $(OPTIMISE) -g -fPIC -fvisibility=hidden -fno-semantic-interposition -fno-math-errno \
	$(WARNINGS) $(SANITIZERS) $(CFLAGS)
ALL_LDFLAGS = $(SANITIZERS) $(LDFLAGS)

LUA_CFLAGS ?= $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LUA)))
FORMAT_LIBS ?= -ljansson -lcsv -lstb
INSPECT_LIBS ?= -lmicrohttpd
# The program takes Lua's static library where there is one: calls into it are faster, and it needs no Lua installed.
LUA_ARCHIVE = $(wildcard $(shell $(CC) -print-file-name=lib$(LUA).a))
LUA_LIBS ?= $(if $(LUA_ARCHIVE),$(LUA_ARCHIVE) -ldl,$(shell pkg-config --libs $(LUA)))
# Apple's linker can do neither. The first is for src/host/threads.c.
WRAPPED := -Wl,--wrap=lua_resume,--wrap=lua_resetthread,--wrap=lua_closethread
FOLLOW_COROUTINES := $(if $(filter Darwin,$(shell uname)),,$(WRAPPED))
OPENER_ONLY := -Wl,--version-script=src/bind/module.map
POSIX := -D_POSIX_C_SOURCE=200809L

files_in = $(sort $(shell find $(wildcard $(1)) /dev/null -name '$(2)'))
objects_in = $(patsubst %.c,$(BUILD)/obj/%.o,$(call files_in,$(1),*.c))

CORE_OBJECTS := $(call objects_in,$(addprefix src/,base expr world behaviour learn path rail race))
FORMAT_OBJECTS := $(call objects_in,src/formats)
BIND_OBJECTS := $(call objects_in,src/bind)
INSPECT_OBJECTS := $(call objects_in,src/inspect) $(BUILD)/obj/embedded_web.o
EMBED_OBJECTS := $(call objects_in,src/embed) $(BUILD)/obj/embedded_lua.o
HOST_OBJECTS := $(call objects_in,src/host) $(BUILD)/obj/embedded_commands.o $(BUILD)/obj/embedded_starter.o
TEST_OBJECTS := $(call objects_in,tests/c)
LUA_FILES := $(filter-out lua/tino/types/%,$(call files_in,lua,*.lua))
COMMAND_FILES := $(filter lua/tino/cli.lua lua/tino/commands/%,$(LUA_FILES))
WEB_FILES := $(call files_in,src/inspect/web,*.*)
STARTER_FILES := $(wildcard starter/*.lua starter/*.md starter/.luarc.json)

TINO := $(BUILD)/tino
C_TESTS := $(BUILD)/c_tests
LIBRARIES := $(foreach name,tino tino-formats tino-lua tino-inspect,$(BUILD)/lib$(name).a $(BUILD)/lib$(name).so)
MODULES := $(BUILD)/lua/tino/core.so $(BUILD)/lua/tino/inspect/server.so
ANNOTATIONS := $(BUILD)/annotations/tino.lua

say = @mkdir -p $(@D) && echo "  $(1) $(2)"

$(BIND_OBJECTS) $(EMBED_OBJECTS) $(INSPECT_OBJECTS) $(HOST_OBJECTS): LAYER_CFLAGS = $(LUA_CFLAGS) $(POSIX)
$(TEST_OBJECTS): LAYER_CFLAGS = $(POSIX)

$(BUILD)/obj/%.o: %.c
	$(call say,cc,$<)
	@$(CC) $(ALL_CFLAGS) $(LAYER_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.o: $(BUILD)/%.c
	$(call say,cc,$<)
	@$(CC) $(ALL_CFLAGS) -c $< -o $@

as_modules = $(foreach file,$(1),$(file:lua/%=%)=$(file))

# The folders are listed too, so that a removed file leaves the program.
$(BUILD)/embedded_lua.c: tools/embed.lua $(LUA_FILES) $(sort $(dir $(LUA_FILES)))
	$(call say,embed,lua/)
	@$(LUA) tools/embed.lua tino_embedded_lua $(call as_modules,$(filter-out $(COMMAND_FILES),$(LUA_FILES))) >$@

$(BUILD)/embedded_commands.c: tools/embed.lua $(COMMAND_FILES) lua/tino/commands
	$(call say,embed,lua/tino/commands/)
	@$(LUA) tools/embed.lua tino_embedded_commands $(call as_modules,$(COMMAND_FILES)) \
		argparse.lua="$$($(LUA) -e 'print((assert(package.searchpath("argparse", package.path))))')" >$@

$(BUILD)/embedded_web.c: tools/embed.lua $(WEB_FILES) src/inspect/web
	$(call say,embed,src/inspect/web/)
	@$(LUA) tools/embed.lua tino_embedded_web $(foreach file,$(WEB_FILES),$(notdir $(file))=$(file)) >$@

$(BUILD)/embedded_starter.c: tools/embed.lua $(STARTER_FILES) starter $(ANNOTATIONS)
	$(call say,embed,starter/)
	@$(LUA) tools/embed.lua tino_embedded_starter $(foreach file,$(STARTER_FILES),$(notdir $(file))=$(file)) \
		types/tino.lua=$(ANNOTATIONS) >$@

$(ANNOTATIONS): $(call files_in,tools/annotations lua,*.lua) src/include/tino/base.h
	$(call say,gather,$@)
	@$(LUA) tools/annotations/gather.lua $(VERSION) $(filter lua/%,$^) >$@

$(TINO): $(HOST_OBJECTS) $(INSPECT_OBJECTS) $(EMBED_OBJECTS) $(BIND_OBJECTS) $(FORMAT_OBJECTS) $(CORE_OBJECTS)
	$(call say,link,$@)
	@$(CC) $(ALL_LDFLAGS) -rdynamic $(FOLLOW_COROUTINES) $^ $(LUA_LIBS) $(INSPECT_LIBS) $(FORMAT_LIBS) -lm -o $@

$(C_TESTS): $(TEST_OBJECTS) $(FORMAT_OBJECTS) $(CORE_OBJECTS)
	$(call say,link,$@)
	@$(CC) $(ALL_LDFLAGS) $^ $(FORMAT_LIBS) -lm -o $@

$(BUILD)/libtino.a $(BUILD)/libtino.so: $(CORE_OBJECTS)
$(BUILD)/libtino-formats.a $(BUILD)/libtino-formats.so: $(FORMAT_OBJECTS)
$(BUILD)/libtino-lua.a $(BUILD)/libtino-lua.so: $(EMBED_OBJECTS) $(BIND_OBJECTS)
$(BUILD)/libtino-inspect.a $(BUILD)/libtino-inspect.so $(BUILD)/lua/tino/inspect/server.so: $(INSPECT_OBJECTS)
$(BUILD)/lua/tino/core.so: $(BIND_OBJECTS) $(FORMAT_OBJECTS) $(CORE_OBJECTS)

# A shared library calls the public functions of those below it, and has a private copy of the core's helpers that it
# uses. None is linked to Lua: the game brings its own.
ABOVE_CORE = -L$(BUILD) $(1) -ltino $(BUILD)/libtino.a -Wl,--exclude-libs,libtino.a -Wl,-rpath,'$$ORIGIN'
$(BUILD)/libtino-formats.so: $(BUILD)/libtino.so $(BUILD)/libtino.a
$(BUILD)/libtino-formats.so: private SHARED_LIBS = $(call ABOVE_CORE) $(FORMAT_LIBS)
$(BUILD)/libtino-lua.so: $(BUILD)/libtino-formats.so
$(BUILD)/libtino-lua.so: private SHARED_LIBS = $(call ABOVE_CORE,-ltino-formats) $(FORMAT_LIBS)
$(BUILD)/lua/tino/core.so: private SHARED_LIBS = $(FORMAT_LIBS)
%/tino/core.so %/inspect/server.so: private ALL_LDFLAGS += $(if $(filter Darwin,$(shell uname)),,$(OPENER_ONLY))
$(BUILD)/libtino-inspect.so $(BUILD)/lua/tino/inspect/server.so: private SHARED_LIBS = $(INSPECT_LIBS)

$(BUILD)/%.a:
	$(call say,archive,$@)
	@rm -f $@ && $(AR) rcs $@ $^

# A program asks the loader for a library by its soname, so the build has a link of that name too.
$(BUILD)/lib%.so:
	$(call say,link,$@)
	@$(CC) $(ALL_LDFLAGS) -shared -Wl,-soname,$(@F).$(ABI) $(filter %.o,$^) $(SHARED_LIBS) -lm -o $@
	@ln -sf $(@F) $@.$(ABI)

$(BUILD)/%.so:
	$(call say,link,$@)
	@$(CC) $(ALL_LDFLAGS) -shared $(filter %.o,$^) $(SHARED_LIBS) -lm -o $@

-include $(call files_in,$(BUILD)/obj,*.d)
