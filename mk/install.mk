# make install [PREFIX=/usr/local] [DESTDIR=folder]   installs the packages that it lacks, builds, and installs tino
# make uninstall                                      removes it, given the same variables
# make dist                                           the last commit, as build/tino-VERSION.tar.gz
# make windows                                        the core, cross-compiled with MinGW, in build/windows/
# make test-wine                                      its C tests, under Wine
# make test-install [ONLY=text]                       every way to install, each from a copy of this tree

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
LUA_MODULE_DIR ?= $(DATADIR)/lua/5.4
LUA_C_MODULE_DIR ?= $(PREFIX)/lib/lua/5.4
MINGW ?= x86_64-w64-mingw32

MANUAL := $(BUILD)/tino.1
TARBALL := $(BUILD)/tino-$(VERSION).tar.gz
LIBRARY_NAMES := $(patsubst $(BUILD)/lib%.a,%,$(filter %.a,$(LIBRARIES)))
PC_FILES := $(LIBRARY_NAMES:%=$(BUILD)/pkgconfig/%.pc)
MODULE_FILES := $(filter-out $(COMMAND_FILES) lua/tino/host/%,$(LUA_FILES))

TEST_PACKAGES += groff-base
.PHONY: install uninstall rock install-rock dist windows test-wine test-install always

all: $(MANUAL)

quoted = '$(subst ','\'',$(1))'
destination = $(call quoted,$(DESTDIR)$(1))
space := $() $()
define newline


endef

# What goes where, written once for both directions. `place` takes a mode, files and a folder; `link` a name, and the
# name in LIBDIR that it stands for.
place_tree = $(foreach folder,$(sort $(dir $(2))),\
	$(call place,$(1),$(foreach file,$(2),$(if $(filter $(folder),$(dir $(file))),$(file))),$(4)/$(folder:$(3)/%/=%)))

define PROGRAM_AND_MODULE
$(call place,755,$(TINO),$(BINDIR))
$(call place_tree,644,$(MODULE_FILES),lua,$(LUA_MODULE_DIR))
$(call place_tree,755,$(MODULES),$(BUILD)/lua,$(LUA_C_MODULE_DIR))
endef

define EVERYTHING
$(PROGRAM_AND_MODULE)
$(call place,644,$(wildcard src/include/tino/*.h),$(INCLUDEDIR)/tino)
$(call place,644,$(filter %.a,$(LIBRARIES)),$(LIBDIR))
$(call place,755,$(LIBRARY_NAMES:%=$(BUILD)/lib%.so.$(ABI)),$(LIBDIR))
$(foreach name,$(LIBRARY_NAMES),$(call link,lib$(name).so,lib$(name).so.$(ABI)))
$(call place,644,$(PC_FILES),$(LIBDIR)/pkgconfig)
$(call place,644,$(ANNOTATIONS),$(DATADIR)/tino/annotations)
$(call place,644,$(MANUAL),$(MANDIR)/man1)
endef

OWN_FOLDERS = $(call destination,$(INCLUDEDIR)/tino) $(call destination,$(DATADIR)/tino) \
	$(call destination,$(LUA_MODULE_DIR)/tino) $(call destination,$(LUA_C_MODULE_DIR)/tino)

# Not every shell expands the ~ of PREFIX=~/.local, and the pkg-config files need a whole path.
check_prefix = $(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must begin with /, and is '$(PREFIX)'))

install install-rock: place = @umask 022 && mkdir -p $(call destination,$(3)) && \
	install -m $(1) $(2) $(call destination,$(3))$(newline)
install: link = @ln -sf $(2) $(call destination,$(LIBDIR)/$(1))$(newline)
uninstall: place = @rm -f $(foreach file,$(notdir $(2)),$(call destination,$(3)/$(file)))$(newline)
uninstall: link = @rm -f $(call destination,$(LIBDIR)/$(1))$(newline)

# LuaUnit is for the test that `tino new` writes.
install:
	$(check_prefix)
	@tools/packages.sh $(BUILD_PACKAGES) lua-unit
	+@$(SUBMAKE) all $(PC_FILES)
	$(EVERYTHING)
	@echo Installed tino $(VERSION) in $(call destination,$(PREFIX))

uninstall:
	$(check_prefix)
	$(EVERYTHING)
	@for folder in $(OWN_FOLDERS); do [ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done
	@echo Removed tino $(VERSION) from $(call destination,$(PREFIX))

# The rockspec's two passes.
rock:
	+@$(SUBMAKE) $(TINO) $(MODULES)

install-rock:
	$(PROGRAM_AND_MODULE)

$(MANUAL): docs/tino.1.in tools/manual.lua $(TINO)
	$(call say,write,$@)
	@$(TINO) run tools/manual.lua -- $< >$@

$(BUILD)/pkgconfig/tino.pc: SUMMARY = The core of tino, a behaviour runtime for games
$(BUILD)/pkgconfig/tino.pc: PRIVATE_LIBS = -lm
$(BUILD)/pkgconfig/tino-formats.pc: SUMMARY = CSV, JSON and PNG for tino
$(BUILD)/pkgconfig/tino-formats.pc: BELOW = tino
$(BUILD)/pkgconfig/tino-formats.pc: PRIVATE_LIBS = $(FORMAT_LIBS)
$(BUILD)/pkgconfig/tino-lua.pc: SUMMARY = tino for a game that brings its own Lua 5.4
$(BUILD)/pkgconfig/tino-lua.pc: BELOW = tino-formats
$(BUILD)/pkgconfig/tino-inspect.pc: SUMMARY = The play page of tino
$(BUILD)/pkgconfig/tino-inspect.pc: BELOW = tino-lua
$(BUILD)/pkgconfig/tino-inspect.pc: PRIVATE_LIBS = $(INSPECT_LIBS)

pc_folder = $(call quoted,$(1)=$(subst $(space),\$(space),$(subst $(PREFIX)/,$${prefix}/,$(2))))

# Written each time, since the folders may have changed. Whoever wrote the last one may have been root.
$(BUILD)/pkgconfig/%.pc: always
	@mkdir -p $(@D) && rm -f $@
	@printf '%s\n' $(call pc_folder,prefix,$(PREFIX)) $(call pc_folder,libdir,$(LIBDIR)) \
		$(call pc_folder,includedir,$(INCLUDEDIR)) '' 'Name: $*' 'Description: $(SUMMARY)' 'Version: $(VERSION)' \
		'Requires:$(BELOW:%= % = $(VERSION))' 'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -l$*' \
		'Libs.private: $(PRIVATE_LIBS)' >$@

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=tino-$(VERSION)/ -o $(TARBALL) HEAD

FOR_WINDOWS = BUILD=$(BUILD)/windows CC=$(MINGW)-gcc CFLAGS='-DTINO_BUILDING_DLL $(CFLAGS)'

windows:
	@tools/packages.sh gcc-mingw-w64-x86-64
	+@$(SUBMAKE) $(FOR_WINDOWS) $(BUILD)/windows/tino.dll

$(BUILD)/tino.dll: $(CORE_OBJECTS)
	$(call say,link,$@)
	@$(CC) $(ALL_LDFLAGS) -shared $^ -Wl,--out-implib,$(@D)/libtino.dll.a -o $@

# The formats' libraries are not packaged for MinGW.
$(BUILD)/c_tests.exe: $(patsubst %.c,$(BUILD)/obj/%.o,$(shell grep -L formats tests/c/*.c)) $(CORE_OBJECTS)
	$(call say,link,$@)
	@$(CC) $(ALL_LDFLAGS) $^ -o $@

test-wine:
	@tools/packages.sh gcc-mingw-w64-x86-64 wine wine64
	+@$(SUBMAKE) $(FOR_WINDOWS) $(BUILD)/windows/c_tests.exe
	@WINEPREFIX=$(abspath $(BUILD))/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= \
		wine $(BUILD)/windows/c_tests.exe quick

test-install:
	@tools/packages.sh $(TEST_PACKAGES) git ccache luarocks cmake ninja-build gcc-mingw-w64-x86-64
	+@$(SUBMAKE) $(TINO) $(BUILD)/libtino.so
	@$(TINO) run tests/run.lua -- install $(ONLY)
