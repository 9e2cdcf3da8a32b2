# make run-sdl        installs what is missing, builds, and plays the SDL game
# make run-c          likewise, the sample that has no Lua
# make test-games     both samples, the SDL one under Xvfb; the headers; and what the libraries export
# make test-threads   worlds on two threads, under ThreadSanitizer
# make test-c         both of those

SDL_PACKAGES := libsdl2-dev
SDL_CFLAGS ?= $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags sdl2))
SDL_LIBS ?= $(shell pkg-config --libs sdl2)

POND := $(BUILD)/pond
POND_OBJECTS := $(call objects_in,samples/sdl)
MINE := $(BUILD)/mine
LUA_TEST := $(BUILD)/lua_test
THREADS_TEST := $(BUILD)/threads_test
LUA_ARCHIVES := $(foreach name,tino-lua tino-formats tino,$(BUILD)/lib$(name).a)

.PHONY: run-sdl run-c test-games test-threads test-c sdl-packages

$(POND_OBJECTS): LAYER_CFLAGS = $(LUA_CFLAGS) $(SDL_CFLAGS)
$(call objects_in,tests/games tests/threads): LAYER_CFLAGS = $(LUA_CFLAGS) $(POSIX)

$(POND): $(POND_OBJECTS) $(LUA_ARCHIVES)
$(POND): private GAME_LIBS = $(SDL_LIBS) $(LUA_LIBS) $(FORMAT_LIBS)
$(MINE): $(call objects_in,samples/c) $(BUILD)/libtino.a
$(LUA_TEST): $(call objects_in,tests/games) $(BUILD)/obj/tests/c/main.o $(BUILD)/libtino-inspect.a $(LUA_ARCHIVES)
$(LUA_TEST): private GAME_LIBS = $(LUA_LIBS) $(INSPECT_LIBS) $(FORMAT_LIBS)
$(THREADS_TEST): $(call objects_in,tests/threads) $(LUA_ARCHIVES)
$(THREADS_TEST): private GAME_LIBS = -pthread $(LUA_LIBS) $(FORMAT_LIBS)

$(POND) $(MINE) $(LUA_TEST) $(THREADS_TEST):
	$(call say,link,$@)
	@$(CC) $(ALL_LDFLAGS) $^ $(GAME_LIBS) -lm -o $@

POND_TIDY_STAMPS := $(POND_OBJECTS:$(BUILD)/obj/%.o=$(BUILD)/tidy/%.ok)
$(POND_TIDY_STAMPS): LUA_CFLAGS += $(SDL_CFLAGS)
$(POND_TIDY_STAMPS): | sdl-packages

sdl-packages:
	@tools/packages.sh $(BUILD_PACKAGES) $(SDL_PACKAGES)

run-sdl: sdl-packages
	+@$(SUBMAKE) $(POND)
	$(POND) samples/sdl/scripts

run-c:
	@tools/packages.sh gcc libc6-dev
	+@$(SUBMAKE) $(MINE)
	$(MINE)

test-games:
	@tools/packages.sh $(TEST_PACKAGES) $(SDL_PACKAGES) g++ xvfb xauth xdotool
	+@$(SUBMAKE) all $(POND) $(MINE) $(LUA_TEST)
	@xvfb-run --auto-servernum $(TINO) run tests/run.lua -- games $(ONLY)

# Unoptimised, it builds several times sooner and hides no access from the sanitizer.
test-threads:
	@tools/packages.sh $(BUILD_PACKAGES)
	+@$(SUBMAKE) BUILD=$(BUILD)/tsan SANITIZE=thread OPTIMISE=-O0 CFLAGS=-g1 $(BUILD)/tsan/threads_test
	@$(BUILD)/tsan/threads_test
	@$(BUILD)/tsan/threads_test misuse 2>&1 | grep -q 'data race' || { echo "a real race went unseen"; exit 1; }

test-c:
	+@$(MAKE) --no-print-directory test-games
	+@$(MAKE) --no-print-directory test-threads
