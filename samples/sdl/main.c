// Pond: you are a koi, with a minute to eat minnows. The game owns its window, its loop and its Lua state.
//   pond [FOLDER]    FOLDER has the scripts, and is "scripts" by default. Save one, and the fish change as they swim.
// Arrows or WASD swim, Space starts, Tab shows each fish's state, F12 writes pond.bmp, and Escape quits.
#include "draw.h"
#include "scripts.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WINDOW_WIDTH = POND_WIDTH * PIXELS_A_CELL,
    WINDOW_HEIGHT = POND_HEIGHT * PIXELS_A_CELL,
    MOST_STEPS_A_FRAME = 15, // after a longer stall, the game does not try to catch up
};

typedef struct {
    bool quit, screenshot;
} requests;

static bool is_held(SDL_Scancode key, SDL_Scancode other) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return held[key] || held[other];
}

static tino_point read_steering(void) {
    return (tino_point){
        .x = is_held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - is_held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
        .y = is_held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - is_held(SDL_SCANCODE_UP, SDL_SCANCODE_W),
    };
}

static requests read_events(pond_game *pond, pond_painter *painter) {
    requests wanted = { 0 };
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        SDL_Keycode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            wanted.quit = true;
        else if (key == SDLK_F12)
            wanted.screenshot = true;
        else if (key == SDLK_TAB)
            painter->shows_states = !painter->shows_states;
        else if (key == SDLK_SPACE && !pond->is_playing)
            pond_start_round(pond);
    }
    return wanted;
}

static void save_screenshot(pond_game *pond, SDL_Renderer *renderer) {
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, WINDOW_WIDTH, WINDOW_HEIGHT, 24, SDL_PIXELFORMAT_BGR24);
    SDL_Rect all = { 0, 0, WINDOW_WIDTH, WINDOW_HEIGHT };
    bool saved = shot && SDL_RenderReadPixels(renderer, &all, SDL_PIXELFORMAT_BGR24, shot->pixels, shot->pitch) == 0 &&
                 SDL_SaveBMP(shot, "pond.bmp") == 0;
    pond_notice(pond, saved ? "wrote pond.bmp" : SDL_GetError());
    SDL_FreeSurface(shot);
}

static Uint64 steps_since_start(void) {
    return SDL_GetTicks64() * STEPS_A_SECOND / 1000;
}

// The game and the world both move in fixed steps, whatever the frame rate.
static void play(pond_game *pond, pond_scripts *scripts, pond_painter *painter) {
    for (Uint64 steps_taken = steps_since_start();;) {
        while (steps_since_start() == steps_taken)
            SDL_Delay(1);
        requests wanted = read_events(pond, painter);
        if (wanted.quit)
            return;
        Uint64 owed = steps_since_start() - steps_taken;
        for (Uint64 i = 0; i < owed && i < MOST_STEPS_A_FRAME; i++) {
            scripts_step(scripts);
            pond_step(pond, read_steering());
        }
        steps_taken += owed;
        draw_pond(painter, pond);
        if (wanted.screenshot)
            save_screenshot(pond, painter->renderer);
        SDL_RenderPresent(painter->renderer);
    }
}

static bool play_in_window(pond_game *pond, pond_scripts *scripts) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    pond_painter painter;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    bool opened = SDL_Init(SDL_INIT_VIDEO) == 0 &&
                  SDL_CreateWindowAndRenderer(WINDOW_WIDTH, WINDOW_HEIGHT, 0, &window, &renderer) == 0 &&
                  draw_init(&painter, renderer);
    if (opened) {
        SDL_SetWindowTitle(window, "Pond");
        pond_notice(pond, "Edit minnow.lua or pike.lua, and save it.");
        play(pond, scripts, &painter);
    } else {
        fprintf(stderr, "pond: %s\n", SDL_GetError());
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return opened;
}

int main(int count, char **words) {
    pond_game pond;
    pond_init(&pond);
    pond_scripts *scripts = scripts_open(&pond, count > 1 ? words[1] : "scripts");
    if (!scripts)
        return EXIT_FAILURE;
    bool played = play_in_window(&pond, scripts);
    scripts_close(scripts);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
