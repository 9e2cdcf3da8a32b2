// The pond's picture. It needs no image files: everything is drawn with four shapes, tinted and stretched.
#ifndef DRAW_H
#define DRAW_H

#include "pond.h"

#include <SDL.h>

enum {
    PIXELS_A_CELL = 30,
    SHAPE_COUNT = 4,
};

typedef struct {
    SDL_Renderer *renderer; ///< owns the textures
    SDL_Texture *shapes[SHAPE_COUNT];
    bool shows_states;
} pond_painter;

bool draw_init(pond_painter *painter, SDL_Renderer *renderer);
void draw_pond(const pond_painter *painter, const pond_game *pond);

#endif
