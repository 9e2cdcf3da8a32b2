// The picture of a railway: a heading, the scene with its labels, and below it a key and the line's profile.
#include "base/error.h"
#include "base/memory.h"
#include "formats/rail_scene.h"

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 1400, // pixels, as are those below
    LEAST_SCENE = 420,
    MOST_SCENE = 900,
    HEADER = 64,
    KEY = 30,
    PROFILE = 130,
    PADDING = 16,
    SWATCH = 12,
    LABEL_PADDING = 3,
    MARGIN_TILES = 11,
    TEXT_SIZE = 200,
    PAPER = 0xF6F1E4,
    INK = 0x26221F,
    FAINT_INK = 0xD5CDB9,
    EARTH = 0xA9BF85,
};

static const double MOST_SCALE = 22, TOWN_LABEL_SCALE = 2, INDUSTRY_LABEL_SCALE = 5;

// Framing -------------------------------------------------------------------------------------------------------------

// What must show, projected at a scale of 1.
typedef struct {
    double left, top, right, bottom;
} frame;

static void include(frame *bounds, const tino_rail_map *map, int x, int y) {
    const rail_scene unit = { .scale = 1 };
    tino_point point = tino_rail_project(&unit, x, y, tino_rail_map_tile(map, x, y).level);
    bounds->left = fmin(bounds->left, point.x - MARGIN_TILES);
    bounds->right = fmax(bounds->right, point.x + MARGIN_TILES);
    bounds->top = fmin(bounds->top, point.y - MARGIN_TILES);
    bounds->bottom = fmax(bounds->bottom, point.y + MARGIN_TILES);
}

static void include_rectangle(frame *bounds, const tino_rail_map *map, int x, int y, int width, int height) {
    for (int corner = 0; corner < 4; corner++)
        include(bounds, map, x + corner % 2 * width, y + corner / 2 * height);
}

static frame frame_of(const tino_rail_map *map, const tino_rail_png_desc *desc, const tino_rail_facts *facts) {
    frame bounds = { INFINITY, INFINITY, -INFINITY, -INFINITY };
    for (size_t i = 0; i < facts->command_count; i++)
        include(&bounds, map, facts->commands[i].x, facts->commands[i].y);
    for (const tino_rail_station *station = facts->stations; facts->is_route && station < facts->stations + 2;
         station++)
        include_rectangle(&bounds, map, station->x, station->y, station->width, station->height);
    for (size_t i = 0; i < desc->site_count; i++)
        include_rectangle(&bounds, map, desc->sites[i].x, desc->sites[i].y, desc->sites[i].width,
                          desc->sites[i].height);
    if (isinf(bounds.left))
        include_rectangle(&bounds, map, 0, 0, tino_rail_map_width(map), tino_rail_map_height(map));
    return bounds;
}

// Sets the scale and origin, and returns the height of the scene.
static int aim(rail_scene *scene, frame bounds) {
    double across = bounds.right - bounds.left, down = bounds.bottom - bounds.top;
    scene->scale = fmin(MOST_SCALE, fmin(WIDTH / across, MOST_SCENE / down));
    int height = (int)fmax(LEAST_SCENE, down * scene->scale);
    scene->origin.x = (WIDTH - (bounds.left + bounds.right) * scene->scale) / 2;
    scene->origin.y = HEADER + (height - (bounds.top + bounds.bottom) * scene->scale) / 2;
    return height;
}

// Labels --------------------------------------------------------------------------------------------------------------

static void draw_label(const rail_scene *scene, int x, int y, double above, const char *text, tino_colour paper) {
    tino_point point = tino_rail_project(scene, x, y, tino_rail_map_tile(scene->after, x, y).level + above);
    int width = tino_picture_text_width(text, 1) + 2 * LABEL_PADDING, height = TINO_PICTURE_TEXT_HEIGHT + LABEL_PADDING;
    int left = (int)point.x - width / 2, top = (int)point.y - height;
    tino_picture_rectangle(scene->picture, left, top, width, height, paper);
    tino_picture_text(scene->picture, left + LABEL_PADDING, top + LABEL_PADDING - 1, 1, text, INK);
}

static void label_places(const rail_scene *scene) {
    const double above_roofs = 2;
    char text[TEXT_SIZE];
    size_t count;
    const tino_rail_town *towns = tino_rail_map_towns(scene->after, &count);
    for (size_t i = 0; i < count && scene->scale >= TOWN_LABEL_SCALE; i++)
        draw_label(scene, towns[i].x, towns[i].y, above_roofs, towns[i].name, PAPER);
    const tino_rail_industry *industries = tino_rail_map_industries(scene->after, &count);
    for (size_t i = 0; i < count && scene->scale >= INDUSTRY_LABEL_SCALE; i++) {
        snprintf(text, sizeof text, "%s %d", industries[i].name, industries[i].id);
        draw_label(scene, industries[i].x, industries[i].y, above_roofs, text, FAINT_INK);
    }
}

static void draw_sites(const rail_scene *scene, const tino_rail_png_desc *desc) {
    for (size_t i = 0; i < desc->site_count; i++) {
        const tino_rail_site *site = &desc->sites[i];
        char number[TEXT_SIZE];
        snprintf(number, sizeof number, "site %d", (int)i + 1);
        tino_rail_draw_plot(scene, site, RAIL_STATION_COLOUR);
        draw_label(scene, site->x + site->width / 2, site->y + site->height / 2, 0, number, RAIL_STATION_COLOUR);
    }
}

// Panels --------------------------------------------------------------------------------------------------------------

static void draw_header(const rail_scene *scene, const tino_rail_png_desc *desc, const tino_rail_facts *facts) {
    char figures[TEXT_SIZE];
    if (facts->length > 0)
        snprintf(figures, sizeof figures,
                 "cost %.0f   earthworks %.0f   tiles %d   bends %d   climbs %d   bridges %d   tunnels %d",
                 (double)facts->cost, (double)facts->earthworks_cost, facts->length, facts->turns, facts->climbs,
                 facts->bridges, facts->tunnels);
    else if (desc->plan)
        snprintf(figures, sizeof figures, "cost %.0f", (double)facts->cost);
    else
        snprintf(figures, sizeof figures, "a map of %d by %d tiles", tino_rail_map_width(scene->after),
                 tino_rail_map_height(scene->after));
    tino_picture_rectangle(scene->picture, 0, 0, WIDTH, HEADER, PAPER);
    tino_picture_text(scene->picture, PADDING, PADDING / 2, 2, desc->title ? desc->title : "Railway", INK);
    tino_picture_text(scene->picture, PADDING, HEADER - PADDING / 2 - TINO_PICTURE_TEXT_HEIGHT, 1, figures, INK);
}

static void draw_key(tino_picture *picture, int top) {
    static const struct {
        const char *name;
        tino_colour colour;
    } entries[] = {
        { "land raised", RAIL_FILL_COLOUR }, { "land lowered", RAIL_CUT_COLOUR }, { "track", RAIL_TRACK_COLOUR },
        { "bridge", RAIL_BRIDGE_COLOUR },    { "tunnel", RAIL_TUNNEL_COLOUR },    { "station", RAIL_STATION_COLOUR },
        { "depot", RAIL_DEPOT_COLOUR },      { "signal", RAIL_SIGNAL_COLOUR },
    };
    int x = PADDING, y = top + (KEY - SWATCH) / 2;
    for (size_t i = 0; i < TINO_COUNT_OF(entries); i++) {
        tino_picture_rectangle(picture, x - 1, y - 1, SWATCH + 2, SWATCH + 2, INK);
        tino_picture_rectangle(picture, x, y, SWATCH, SWATCH, entries[i].colour);
        tino_picture_text(picture, x + SWATCH + PADDING / 2, y, 1, entries[i].name, INK);
        x += SWATCH + tino_picture_text_width(entries[i].name, 1) + 2 * PADDING;
    }
    const char *axes = "+x is to the lower left, +y to the lower right";
    tino_picture_text(picture, WIDTH - PADDING - tino_picture_text_width(axes, 1), y, 1, axes, INK);
}

// The profile ---------------------------------------------------------------------------------------------------------

// The level of the land where a step leaves its tile.
static int land_level(const tino_rail_map *map, const tino_rail_step *step) {
    bool along_y = step->heading == TINO_RAIL_PLUS_Y || step->heading == TINO_RAIL_MINUS_Y;
    int x = step->x + (step->heading == TINO_RAIL_PLUS_X), y = step->y + (step->heading == TINO_RAIL_PLUS_Y);
    int first = tino_rail_map_tile(map, x, y).level, second = tino_rail_map_tile(map, x + along_y, y + !along_y).level;
    return first > second ? first : second;
}

typedef struct {
    tino_picture *picture;
    double left, step_width, bottom, level_height;
    int lowest;
} chart;

static double chart_y(const chart *axes, double level) {
    return axes->bottom - (level - axes->lowest) * axes->level_height;
}

// Fills one step's width between two lines, each given by its level at both ends.
static void fill_between(const chart *axes, size_t step, const int lower[2], const int upper[2], tino_colour colour) {
    double left = axes->left + (double)step * axes->step_width, right = left + axes->step_width;
    tino_point corners[] = {
        { left, chart_y(axes, lower[0]) },
        { right, chart_y(axes, lower[1]) },
        { right, chart_y(axes, upper[1]) },
        { left, chart_y(axes, upper[0]) },
    };
    tino_picture_polygon(axes->picture, corners, TINO_COUNT_OF(corners), colour);
}

static chart draw_axes(const rail_scene *scene, const tino_rail_facts *facts, int top) {
    const int axis_width = 72;
    double lowest = TINO_RAIL_MAX_HEIGHT, highest = 0;
    for (size_t i = 0; i < facts->track_lengths[0]; i++) {
        const tino_rail_step *step = &facts->tracks[0][i];
        lowest = fmin(lowest, fmin(step->level, land_level(scene->before, step)) - 1);
        highest = fmax(highest, fmax(step->level, land_level(scene->before, step)));
    }
    chart axes = {
        .picture = scene->picture,
        .left = PADDING + axis_width,
        .step_width = (WIDTH - 2.0 * PADDING - axis_width) / (double)facts->track_lengths[0],
        .bottom = top + PROFILE - PADDING,
        .level_height = (PROFILE - 2.0 * PADDING) / (highest - lowest),
        .lowest = (int)lowest,
    };
    int labelled_every = (int)ceil(TINO_PICTURE_TEXT_HEIGHT / axes.level_height);
    for (int level = (int)highest; level > axes.lowest; level -= labelled_every) {
        char text[TEXT_SIZE];
        int y = (int)chart_y(&axes, level);
        snprintf(text, sizeof text, "level %d", level);
        tino_picture_text(scene->picture, PADDING, y - TINO_PICTURE_TEXT_HEIGHT / 2, 1, text, INK);
        tino_picture_rectangle(scene->picture, (int)axes.left, y, WIDTH - PADDING - (int)axes.left, 1, FAINT_INK);
    }
    return axes;
}

// The outward track from the side, over the land as it was.
static void draw_profile(const rail_scene *scene, const tino_rail_facts *facts, int top) {
    static const tino_colour ways[] = { RAIL_TRACK_COLOUR, RAIL_TRACK_COLOUR, RAIL_BRIDGE_COLOUR, RAIL_TUNNEL_COLOUR };
    const double thickness = 3;
    chart axes = draw_axes(scene, facts, top);
    const tino_rail_step *steps = facts->tracks[0];
    for (size_t i = 0; i < facts->track_lengths[0]; i++) {
        const tino_rail_step *previous = &steps[i > 0 ? i - 1 : 0];
        const int floor[] = { axes.lowest, axes.lowest };
        const int before[] = { land_level(scene->before, previous), land_level(scene->before, &steps[i]) };
        const int after[] = { land_level(scene->after, previous), land_level(scene->after, &steps[i]) };
        fill_between(&axes, i, floor, before, EARTH);
        fill_between(&axes, i, before, after,
                     after[0] + after[1] > before[0] + before[1] ? RAIL_FILL_COLOUR : RAIL_CUT_COLOUR);
    }
    for (size_t i = 0; i < facts->track_lengths[0]; i++) {
        double left = axes.left + (double)i * axes.step_width;
        tino_picture_line(scene->picture, left, chart_y(&axes, steps[i].level - steps[i].rise), left + axes.step_width,
                          chart_y(&axes, steps[i].level), thickness, ways[steps[i].way]);
    }
}

// The whole -----------------------------------------------------------------------------------------------------------

static tino_status draw(rail_scene *scene, const tino_rail_png_desc *desc, tino_text *png, tino_error *error) {
    tino_rail_facts facts = desc->plan ? tino_rail_plan_facts(desc->plan) : (tino_rail_facts){ 0 };
    int panels_top = HEADER + aim(scene, frame_of(scene->after, desc, &facts));
    scene->width = WIDTH;
    scene->height = panels_top + KEY + (facts.length > 0 ? PROFILE : 0);
    TINO_TRY(tino_picture_create(&png->allocator, WIDTH, scene->height, RAIL_SEA_COLOUR, &scene->picture, error));
    tino_rail_draw_land(scene);
    tino_rail_draw_tracks(scene, &facts);
    label_places(scene);
    draw_sites(scene, desc);
    draw_header(scene, desc, &facts);
    tino_picture_rectangle(scene->picture, 0, panels_top, WIDTH, scene->height - panels_top, PAPER);
    draw_key(scene->picture, panels_top);
    if (facts.length > 0)
        draw_profile(scene, &facts, panels_top + KEY);
    return tino_picture_png(scene->picture, png, error);
}

tino_status tino_rail_map_png(const tino_rail_map *map, const tino_rail_png_desc *desc, tino_text *png,
                              tino_error *error) {
    const tino_rail_png_desc bare_land = { 0 };
    desc = desc ? desc : &bare_land;
    tino_rail_map *built = NULL;
    tino_status status = desc->plan ? tino_rail_map_copy(map, &built, error) : TINO_OK;
    if (built)
        status = tino_rail_map_build(built, desc->plan, NULL, error);
    rail_scene scene = { .before = map, .after = built ? built : map };
    if (status == TINO_OK)
        status = draw(&scene, desc, png, error);
    tino_picture_destroy(scene.picture);
    tino_rail_map_destroy(built);
    return status;
}
