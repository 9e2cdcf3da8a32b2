#include "draw.h"

#include <math.h>
#include <stb/stb_easy_font.h>
#include <stdio.h>

typedef enum {
    DISC,
    GLOW,
    RING,
    LEAF,
} shape;

enum {
    SHAPE_PIXELS = 96,
    WATER = 0x0F3B47,
    SHALLOWS = 0x2C8A86,
    SHADOW = 0x04161D,
    FOAM = 0xDFF6F2,
    PAD = 0x4C9A5A,
    PAD_LIGHT = 0x8CCB72,
    PETAL = 0xF6B8CF,
    POLLEN = 0xFFE28A,
    KOI_PATCH = 0xFFF4E6,
};

static const double PI = 3.141592653589793;
static const tino_point SHADOW_OFFSET = { 0.3, 0.45 };

// Shapes --------------------------------------------------------------------------------------------------------------

static double clamp(double value) {
    return fmax(0, fmin(value, 1));
}

// How much of a pixel a shape covers. `x` and `y` go from -1 to 1.
static double coverage(shape kind, double x, double y) {
    const double sharpness = SHAPE_PIXELS / 4.0, ring_radius = 0.93, ring_width = 0.05, notch_slope = 0.2;
    double radius = hypot(x, y), disc = clamp((1 - radius) * sharpness);
    if (kind == GLOW)
        return pow(clamp(1 - radius * radius), 2);
    if (kind == RING)
        return clamp(1 - fabs(radius - ring_radius) / ring_width);
    return kind == LEAF ? disc * clamp((fabs(y) - notch_slope * x) * sharpness) : disc;
}

static SDL_Texture *make_shape(SDL_Renderer *renderer, shape kind) {
    SDL_Color pixels[SHAPE_PIXELS][SHAPE_PIXELS];
    for (int row = 0; row < SHAPE_PIXELS; row++) {
        for (int column = 0; column < SHAPE_PIXELS; column++) {
            double alpha = coverage(kind, (2 * column + 1.0) / SHAPE_PIXELS - 1, (2 * row + 1.0) / SHAPE_PIXELS - 1);
            pixels[row][column] = (SDL_Color){ 255, 255, 255, (Uint8)(255 * alpha) };
        }
    }
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SHAPE_PIXELS, SHAPE_PIXELS);
    SDL_UpdateTexture(texture, NULL, pixels, sizeof pixels[0]);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

bool draw_init(pond_painter *painter, SDL_Renderer *renderer) {
    *painter = (pond_painter){ .renderer = renderer };
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    for (int kind = 0; kind < SHAPE_COUNT; kind++) {
        painter->shapes[kind] = make_shape(renderer, (shape)kind);
        if (!painter->shapes[kind])
            return false;
    }
    return true;
}

typedef struct {
    shape kind;
    tino_point centre;
    double length, width; ///< half of each, in cells; no width means round
    double angle;
    Uint32 colour;
    double fade; ///< from 0, solid, to 1
} stamp;

static void draw(const pond_painter *painter, stamp mark) {
    SDL_Texture *texture = painter->shapes[mark.kind];
    double length = mark.length * PIXELS_A_CELL, width = mark.width > 0 ? mark.width * PIXELS_A_CELL : length;
    SDL_FRect box = { mark.centre.x * PIXELS_A_CELL - length, mark.centre.y * PIXELS_A_CELL - width, 2 * length,
                      2 * width };
    SDL_SetTextureColorMod(texture, mark.colour >> 16, mark.colour >> 8, mark.colour);
    SDL_SetTextureAlphaMod(texture, (Uint8)(255 * clamp(1 - mark.fade)));
    SDL_RenderCopyExF(painter->renderer, texture, NULL, &box, mark.angle * 180 / PI, NULL, SDL_FLIP_NONE);
}

static tino_point beside(tino_point point, double angle, double distance) {
    return (tino_point){ point.x + cos(angle) * distance, point.y + sin(angle) * distance };
}

static tino_point shadow_of(tino_point point) {
    return (tino_point){ point.x + SHADOW_OFFSET.x, point.y + SHADOW_OFFSET.y };
}

// Fish ----------------------------------------------------------------------------------------------------------------

// Half a fish's width at each joint, as a share of its length.
static const double GIRTH[JOINT_COUNT] = { 0.06, 0.09,  0.108, 0.116, 0.116, 0.11,  0.1,
                                           0.09, 0.077, 0.064, 0.052, 0.041, 0.032, 0.026 };

static double backwards(const pond_fish *fish, int joint) {
    const tino_point *from = &fish->joints[joint > 0 ? joint - 1 : 0];
    return atan2(from[1].y - from[0].y, from[1].x - from[0].x);
}

// The sway grows towards the tail.
static tino_point swayed(const pond_fish *fish, int joint) {
    double along = (double)joint / JOINT_COUNT;
    double sway = 0.06 * fish->orders.size * along * sin(fish->stroke - along * PI);
    return beside(fish->joints[joint], backwards(fish, joint) + PI / 2, sway);
}

static void draw_fins(const pond_painter *painter, const pond_fish *fish, int joint, double spread, Uint32 colour) {
    double length = 0.13 * fish->orders.size;
    for (int side = -1; side <= 1; side += 2) {
        double angle = backwards(fish, joint) + side * spread + 0.25 * cos(fish->stroke);
        tino_point centre = beside(swayed(fish, joint), angle, length);
        draw(painter, (stamp){ DISC, centre, length, length / 2.8, angle, colour, .fade = 0.35 });
    }
}

static void draw_fish(const pond_painter *painter, const pond_fish *fish, Uint32 patch) {
    const int shoulder = 3, middle = JOINT_COUNT / 2, tail = JOINT_COUNT - 1;
    Uint32 colour = (Uint32)fmax(0, fmin(fish->orders.colour, 0xFFFFFF));
    double size = fish->orders.size, slimness = fish->is_pike ? 0.7 : 1;
    draw(painter, (stamp){ GLOW, shadow_of(fish->joints[middle]), 0.7 * size, 0.2 * size, backwards(fish, middle),
                           SHADOW, .fade = 0.55 });
    draw_fins(painter, fish, shoulder, 1.0, colour);
    draw_fins(painter, fish, tail, 0.4, colour);
    for (int joint = tail; joint >= 0; joint--) {
        draw(painter, (stamp){ DISC, swayed(fish, joint), 0.13 * size, GIRTH[joint] * size * slimness,
                               backwards(fish, joint), .colour = colour });
    }
    for (int joint = 2; patch && joint < tail - 2; joint += 3) {
        draw(painter, (stamp){ DISC, swayed(fish, joint), 0.08 * size, 0.6 * GIRTH[joint] * size * slimness,
                               backwards(fish, joint), .colour = patch });
    }
    for (int side = -1; side <= 1; side += 2) {
        tino_point eye = beside(fish->joints[0], fish->heading + side * PI / 2, 0.05 * size * slimness);
        draw(painter, (stamp){ DISC, eye, 0.02 * size, .colour = SHADOW });
    }
}

// Water and lilies ----------------------------------------------------------------------------------------------------

static void set_colour(const pond_painter *painter, Uint32 colour, Uint8 alpha) {
    SDL_SetRenderDrawColor(painter->renderer, colour >> 16, colour >> 8, colour, alpha);
}

static void draw_water(const pond_painter *painter, double time) {
    const int patches = 5;
    const tino_point middle = { POND_WIDTH / 2.0, POND_HEIGHT / 2.0 };
    set_colour(painter, WATER, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(painter->renderer);
    for (int i = 0; i < patches; i++) {
        double angle = 2 * PI * i / patches + time / 20;
        tino_point centre = { middle.x * (1 + cos(angle) / 2), middle.y * (1 + sin(angle) / 2) };
        draw(painter, (stamp){ GLOW, centre, 10 + sin(time / 2 + i), .colour = SHALLOWS, .fade = 0.65 });
    }
}

static void draw_ripple(const pond_painter *painter, const pond_ripple *ripple) {
    if (ripple->age < 1)
        draw(painter, (stamp){ RING, ripple->centre, ripple->reach * sqrt(ripple->age), .colour = FOAM,
                               .fade = (1 + ripple->age) / 2 });
}

static void draw_flower(const pond_painter *painter, tino_point centre) {
    const int petals = 9;
    for (int i = 0; i < petals; i++) {
        double angle = 2 * PI * i / petals;
        draw(painter, (stamp){ DISC, beside(centre, angle, 0.36), 0.32, 0.13, angle, .colour = PETAL });
    }
    draw(painter, (stamp){ DISC, centre, 0.17, .colour = POLLEN });
}

static void draw_pad(const pond_painter *painter, int number, double time) {
    const pond_pad *pad = &POND_PADS[number];
    double angle = 2 * number + 0.1 * sin(time / 2 + number);
    draw(painter, (stamp){ GLOW, shadow_of(pad->centre), 1.4 * pad->radius, .colour = SHADOW, .fade = 0.4 });
    draw(painter, (stamp){ LEAF, pad->centre, pad->radius, 0, angle, PAD, .fade = 0.25 });
    draw(painter, (stamp){ LEAF, pad->centre, 0.85 * pad->radius, 0, angle, PAD_LIGHT, .fade = 0.75 });
    if (number % 2 == 0)
        draw_flower(painter, beside(pad->centre, angle + PI, pad->radius / 2));
}

// Words ---------------------------------------------------------------------------------------------------------------

// `anchor` is 0 for the text's left end to be at `at`, 0.5 for its middle, and 1 for its right end.
static void draw_text(const pond_painter *painter, tino_point at, double anchor, int scale, const char *text) {
    static struct {
        float x, y, z;
        Uint8 colour[4];
    } quads[8 * NOTICE_SIZE][4];
    int count = stb_easy_font_print(0, 0, (char *)text, NULL, quads, sizeof quads);
    int left = (int)(at.x * PIXELS_A_CELL - anchor * scale * stb_easy_font_width((char *)text));
    int top = (int)(at.y * PIXELS_A_CELL);
    set_colour(painter, FOAM, SDL_ALPHA_OPAQUE);
    for (int i = 0; i < count; i++) {
        SDL_FRect box = { left + scale * quads[i][0].x, top + scale * quads[i][0].y,
                          scale * (quads[i][2].x - quads[i][0].x), scale * (quads[i][2].y - quads[i][0].y) };
        SDL_RenderFillRectF(painter->renderer, &box);
    }
}

// The font has printable ASCII alone, and a script's text may hold anything.
static void draw_script_text(const pond_painter *painter, tino_point at, double anchor, const char *text) {
    char line[NOTICE_SIZE] = "";
    for (int i = 0; i < NOTICE_SIZE - 1 && text[i] && text[i] != '\n'; i++)
        line[i] = text[i] >= ' ' && text[i] <= '~' ? text[i] : '?';
    draw_text(painter, at, anchor, 1, line);
}

static void draw_banner(const pond_painter *painter, const pond_game *pond) {
    const double middle = POND_WIDTH / 2.0;
    char title[64] = "Pond";
    if (pond->time_left == 0)
        snprintf(title, sizeof title, "%d minnows. Best: %d", pond->score, pond->best);
    set_colour(painter, SHADOW, 170);
    SDL_RenderFillRect(painter->renderer,
                       &(SDL_Rect){ 0, 7 * PIXELS_A_CELL, POND_WIDTH * PIXELS_A_CELL, 6 * PIXELS_A_CELL });
    draw_text(painter, (tino_point){ middle, 7.7 }, 0.5, 5, title);
    draw_text(painter, (tino_point){ middle, 10 }, 0.5, 2, "Tire the minnows out. Hide from the pike under a lily.");
    draw_text(painter, (tino_point){ middle, 11.3 }, 0.5, 2, "Space: start     Arrows: swim     Tab: states");
}

static void draw_words(const pond_painter *painter, const pond_game *pond) {
    const double margin = 0.5, notice_seconds = 8;
    char text[32];
    snprintf(text, sizeof text, "%d eaten", pond->score);
    draw_text(painter, (tino_point){ margin, margin }, 0, 3, text);
    snprintf(text, sizeof text, "%.0f s", ceil(pond->time_left));
    draw_text(painter, (tino_point){ POND_WIDTH - margin, margin }, 1, 3, text);
    for (const pond_fish *fish = pond->fish; painter->shows_states && fish < pond->fish + FISH_COUNT; fish++) {
        if (fish->state)
            draw_script_text(painter, beside(fish->joints[0], -PI / 2, 0.8), 0.5, fish->state);
    }
    if (pond->time < pond->notice_time + notice_seconds)
        draw_script_text(painter, (tino_point){ margin, POND_HEIGHT - margin }, 0, pond->notice);
    if (!pond->is_playing)
        draw_banner(painter, pond);
}

void draw_pond(const pond_painter *painter, const pond_game *pond) {
    const Uint32 pike_patch = 0x3D5233;
    draw_water(painter, pond->time);
    for (int i = FISH_COUNT - 1; i >= 0; i--) {
        if (!pond->fish[i].is_eaten)
            draw_fish(painter, &pond->fish[i], pond->fish[i].is_pike ? pike_patch : 0);
    }
    bool blinks = fmod(pond->dazed, 0.2) > 0.1;
    if (!blinks)
        draw_fish(painter, &pond->koi, KOI_PATCH);
    for (int i = 0; i < RIPPLE_COUNT; i++)
        draw_ripple(painter, &pond->ripples[i]);
    for (int i = 0; i < PAD_COUNT; i++)
        draw_pad(painter, i, pond->time);
    draw_words(painter, pond);
}
