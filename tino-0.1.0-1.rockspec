rockspec_format = "3.0"
package = "tino"
version = "0.1.0-1"

-- What `make dist` writes. `luarocks make` builds the folder that it is in, and needs no tarball.
source = { url = "tino-0.1.0.tar.gz" }

description = {
  summary = "A behaviour runtime for games",
  detailed = "State machines, stacks and rules that run in C, reload while the game plays, and explain themselves.",
  license = "MIT",
}

supported_platforms = { "unix" }
dependencies = { "lua >= 5.4, < 5.5" }

external_dependencies = {
  JANSSON = { header = "jansson.h", library = "jansson" },
  CSV = { header = "csv.h", library = "csv" },
  STB = { header = "stb/stb_image_write.h", library = "stb" },
  MICROHTTPD = { header = "microhttpd.h", library = "microhttpd" },
}

build = {
  type = "make",
  build_target = "rock",
  install_target = "install-rock",
  build_variables = {
    CFLAGS = "$(CFLAGS) -I$(JANSSON_INCDIR) -I$(CSV_INCDIR) -I$(STB_INCDIR) -I$(MICROHTTPD_INCDIR)",
    LDFLAGS = "-L$(JANSSON_LIBDIR) -L$(CSV_LIBDIR) -L$(STB_LIBDIR) -L$(MICROHTTPD_LIBDIR)",
  },
  install_variables = { BINDIR = "$(BINDIR)", LUA_MODULE_DIR = "$(LUADIR)", LUA_C_MODULE_DIR = "$(LIBDIR)" },
}
