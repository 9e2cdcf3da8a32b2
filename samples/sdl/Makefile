# Builds the game against an installed tino. Copy this folder anywhere, then: make && ./pond
# It also needs SDL2, Lua 5.4 and stb's font: on Debian, libsdl2-dev, liblua5.4-dev and libstb-dev.

pond: $(wildcard *.c *.h)
	$(CC) $(CFLAGS) $(filter %.c,$^) $$(pkg-config --cflags --libs tino-lua lua5.4 sdl2) -lm $(LDFLAGS) -o $@
