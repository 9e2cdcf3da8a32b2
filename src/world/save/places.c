// Grids, and the walks of bodies. A walk that a `run` waits for is left out, since that run starts again.
#include "path/grid.h"
#include "world/save/save.h"
#include "world/walk.h"

#include <limits.h>

enum {
    BODY_WALKS = 1 << 0,
    BODY_NEWCOMER = 1 << 1,
    BODY_FOLLOWING = 1 << 2,
    BODY_FLAGS = (1 << 3) - 1,

    // A walker that is this many edits behind plans again, as the grid has forgotten the first of them.
    MOST_LAG = TINO_GRID_EDITS_KEPT + 1,
};

typedef enum {
    AIM_POINT,
    AIM_AGENT,
    AIM_TOKEN,
} walk_aim;

// Grids: a bit for each cell, and then the runs of open cells whose factor is not 1 -----------------------------------

static size_t row_size(int32_t width) {
    return ((size_t)width + CHAR_BIT - 1) / CHAR_BIT;
}

// 1 for a blocked cell.
static double factor_at(const tino_grid *grid, uint32_t index) {
    return tino_grid_is_open(grid, tino_grid_cell(grid, index)) ? tino_grid_factor(grid, index) : 1;
}

static void save_factors(tino_text *out, const tino_grid *grid) {
    for (uint32_t first = 0, end; grid->ranges && first < grid->cell_count; first = end) {
        double factor = factor_at(grid, first);
        for (end = first + 1; end < grid->cell_count && factor_at(grid, end) == factor;)
            end++;
        if (factor == 1)
            continue;
        tino_put_unsigned(out, end - first);
        tino_put_unsigned(out, first);
        tino_put_double(out, factor);
    }
    tino_put_unsigned(out, 0);
}

void tino_save_grid(tino_text *out, const tino_grid *grid) {
    const tino_grid_desc *desc = &grid->desc;
    tino_put_unsigned(out, (uint64_t)desc->width);
    tino_put_unsigned(out, (uint64_t)desc->height);
    tino_put_unsigned(out, (uint64_t)desc->moves);
    tino_put_unsigned(out, desc->corners);
    const tino_lanes *rows = &grid->lanes[TINO_EAST];
    for (int32_t y = 0; y < desc->height; y++)
        tino_text_add(out, (const char *)rows->bytes + tino_lanes_place(rows, (tino_cell){ 0, y }) / CHAR_BIT,
                      row_size(desc->width));
    save_factors(out, grid);
}

static void load_walls(tino_input *in, tino_grid *grid, const unsigned char *row) {
    tino_error error;
    for (int32_t y = 0; y < grid->desc.height && tino_input_ok(in); y++, row += row_size(grid->desc.width)) {
        for (int32_t x = 0; x < grid->desc.width; x++) {
            if (!(row[x / CHAR_BIT] >> x % CHAR_BIT & 1))
                tino_input_check(in, tino_grid_block(grid, x, y, &error), &error);
        }
    }
}

static void load_factors(tino_input *in, tino_grid *grid) {
    tino_error error;
    uint32_t done = 0;
    for (uint32_t count; (count = (uint32_t)tino_take_up_to(in, grid->cell_count, "a grid")) != 0;) {
        uint32_t first = (uint32_t)tino_take_up_to(in, grid->cell_count - count, "a grid");
        double factor = tino_take_double(in);
        tino_input_expect(in, first >= done, "a grid");
        for (done = first; done < first + count && tino_input_ok(in); done++) {
            tino_cell cell = tino_grid_cell(grid, done);
            tino_input_check(in, tino_grid_set(grid, cell.x, cell.y, factor, &error), &error);
        }
    }
}

tino_grid *tino_load_grid(tino_input *in, const tino_allocator *allocator) {
    tino_grid_desc desc = { .width = (int32_t)tino_take_up_to(in, TINO_GRID_MAX_SIDE, "a grid") };
    desc.height = (int32_t)tino_take_up_to(in, TINO_GRID_MAX_SIDE, "a grid");
    desc.moves = (int)tino_take_up_to(in, TINO_DIRECTIONS, "a grid");
    desc.corners = (tino_corners)tino_take_up_to(in, TINO_CORNERS_SQUEEZE, "a grid");
    const unsigned char *rows = tino_take_raw(in, row_size(desc.width) * (uint64_t)desc.height);
    tino_grid *grid = NULL;
    tino_error error;
    if (!rows || !tino_input_check(in, tino_grid_create(allocator, &desc, &grid, &error), &error))
        return NULL;
    load_walls(in, grid, rows);
    load_factors(in, grid);
    if (tino_input_ok(in))
        return grid;
    tino_grid_release(grid);
    return NULL;
}

// Ways ----------------------------------------------------------------------------------------------------------------

static void save_cell(tino_text *out, tino_cell cell) {
    tino_put_signed(out, cell.x);
    tino_put_signed(out, cell.y);
}

static tino_cell load_cell(tino_input *in) {
    int64_t x = tino_take_signed(in);
    int64_t y = tino_take_signed(in);
    bool near_a_grid = x >= -1 && y >= -1 && x <= TINO_GRID_MAX_SIDE && y <= TINO_GRID_MAX_SIDE;
    return tino_input_expect(in, near_a_grid, "a cell") ? (tino_cell){ (int32_t)x, (int32_t)y } : (tino_cell){ 0 };
}

/// The plain fields of a walk, in the order in which they are saved.
typedef struct {
    double *numbers[9];
    bool *flags[7];
} walk_fields;

static walk_fields fields_of(tino_walk *walk) {
    tino_way *way = &walk->way;
    return (walk_fields){
        { &way->goal.x, &way->goal.y, &way->within, &way->left_at.x, &way->left_at.y, &way->aim.x, &way->aim.y,
          &way->heading, &way->cost },
        { &walk->lost, &walk->restless, &way->aimed, &way->aims_at_goal, &way->goal_moved, &way->open, &way->partial },
    };
}

// A way that was planned on another grid goes as one that is too far behind: either is planned again.
static void save_lag(tino_saver *saver, const tino_way *way) {
    const tino_places *places = saver->world->places;
    uint64_t lag = places->grid ? places->grid->revision - way->revision : 0;
    if (way->grid_serial != places->grid_serial || lag > MOST_LAG)
        lag = MOST_LAG;
    if (lag < MOST_LAG && lag > saver->edits_wanted)
        saver->edits_wanted = (uint32_t)lag;
    tino_put_unsigned(&saver->out, lag);
}

static void load_lag(tino_loader *loader, tino_way *way) {
    const tino_places *places = loader->world->places;
    uint64_t lag = tino_take_up_to(&loader->in, MOST_LAG, "a walk");
    way->grid_serial = places->grid_serial - (lag == MOST_LAG);
    way->revision = places->grid ? places->grid->revision - lag : 0;
}

// The cells that are behind the walker are left out, but for the last of the way.
static void save_way(tino_saver *saver, const tino_way *way) {
    uint32_t first = way->next > 0 && way->next == way->cells.count ? way->next - 1 : way->next;
    save_lag(saver, way);
    save_cell(&saver->out, way->start_cell);
    save_cell(&saver->out, way->goal_cell);
    tino_put_unsigned(&saver->out, way->cells.count - first);
    tino_put_unsigned(&saver->out, way->next - first);
    for (uint32_t i = first; i < way->cells.count; i++)
        save_cell(&saver->out, way->cells.items[i]);
}

static bool can_be_followed(const tino_places *places, const tino_way *way) {
    bool needs_cell = way->aimed && !way->aims_at_goal;
    bool needs_grid = way->cells.count > 0 && way->grid_serial == places->grid_serial;
    return way->within >= 0 && (!needs_cell || way->next < way->cells.count) &&
           (!way->partial || way->cells.count > 0) && (!needs_grid || places->grid);
}

static void load_way(tino_loader *loader, tino_way *way) {
    tino_input *in = &loader->in;
    load_lag(loader, way);
    way->start_cell = load_cell(in);
    way->goal_cell = load_cell(in);
    uint32_t count = tino_take_count(in, TINO_GRID_MAX_CELLS, "a walk");
    way->next = (uint32_t)tino_take_up_to(in, count, "a walk");
    if (!tino_input_allocated(in, TINO_RESERVE(&loader->world->allocator, &way->cells, count)))
        return;
    while (way->cells.count < count)
        way->cells.items[way->cells.count++] = load_cell(in);
    tino_input_expect(in, can_be_followed(loader->world->places, way), "a walk");
}

// Walks ---------------------------------------------------------------------------------------------------------------

static void save_walk(tino_saver *saver, const tino_record *record, tino_walk *walk) {
    walk_fields fields = fields_of(walk);
    for (size_t i = 0; i < TINO_COUNT_OF(fields.numbers); i++)
        tino_put_double(&saver->out, *fields.numbers[i]);
    for (size_t i = 0; i < TINO_COUNT_OF(fields.flags); i++)
        tino_put_unsigned(&saver->out, *fields.flags[i]);
    walk_aim aim = walk->quarry.slot != 0 ? AIM_AGENT : walk->locate ? AIM_TOKEN : AIM_POINT;
    tino_put_unsigned(&saver->out, aim);
    if (aim == AIM_AGENT)
        tino_save_living(saver, walk->quarry);
    else if (aim == AIM_TOKEN)
        TINO_SAVER_PUSH(saver, &saver->tokens, (tino_saved_token){ walk->token, record->id, 0, "place" });
    save_way(saver, &walk->way);
}

static void load_walk(tino_loader *loader, const tino_record *record) {
    const tino_agent departed = { .slot = UINT32_MAX }; // a handle that no agent has
    tino_walk *walk = tino_walk_create(loader->world);
    if (!walk) {
        tino_input_allocated(&loader->in, false);
        return;
    }
    tino_walk_enlist(loader->world, record->slot, walk);
    walk_fields fields = fields_of(walk);
    for (size_t i = 0; i < TINO_COUNT_OF(fields.numbers); i++)
        *fields.numbers[i] = tino_take_double(&loader->in);
    for (size_t i = 0; i < TINO_COUNT_OF(fields.flags); i++)
        *fields.flags[i] = tino_take_flag(&loader->in);
    walk_aim aim = (walk_aim)tino_take_up_to(&loader->in, AIM_TOKEN, "a walk");
    if (aim == AIM_AGENT) {
        tino_agent quarry = tino_load_living(loader);
        walk->quarry = quarry.slot != 0 ? quarry : departed;
    } else if (aim == AIM_TOKEN) {
        TINO_LOADER_PUSH(loader, &loader->tokens, (tino_token_place){ .walk = walk });
    }
    load_way(loader, &walk->way);
}

// Bodies --------------------------------------------------------------------------------------------------------------

static bool has_living_body(const tino_record *record) {
    return record->breed->origin->body && !(record->flags & TINO_FLAG_DEAD);
}

// A reload makes everyone a newcomer, which is not to change the hash.
static void save_body(tino_saver *saver, const tino_record *record) {
    const tino_places *places = saver->world->places;
    tino_walk *walk = places->walks.items[record->slot];
    bool walks = walk && walk->ticket == 0; // only the newest can have none
    bool follows = walks && tino_bits_has(places->following.words, record->slot);
    bool is_new = !saver->hashing && tino_bits_has(places->newcomers.words, record->slot);
    tino_put_unsigned(&saver->out,
                      (walks ? BODY_WALKS : 0) | (follows ? BODY_FOLLOWING : 0) | (is_new ? BODY_NEWCOMER : 0));
    if (walks)
        save_walk(saver, record, walk);
}

static void load_body(tino_loader *loader, tino_record *record) {
    if (!tino_input_allocated(&loader->in, tino_places_admit(loader->world, record)))
        return;
    tino_places *places = loader->world->places;
    uint64_t flags = tino_take_up_to(&loader->in, BODY_FLAGS, "a body");
    if (flags & BODY_WALKS)
        load_walk(loader, record);
    if (!(flags & BODY_NEWCOMER))
        tino_roster_remove(&places->newcomers, record->slot);
    if (!(flags & BODY_FOLLOWING))
        tino_roster_remove(&places->following, record->slot);
}

void tino_save_places(tino_saver *saver) {
    const tino_world *world = saver->world;
    const tino_grid *grid = tino_world_grid(world);
    tino_put_unsigned(&saver->out, grid != NULL);
    if (grid)
        tino_save_grid(&saver->out, grid);
    for (uint32_t position = 0; world->places && position < world->order.count; position++) {
        if (has_living_body(world->order.items[position]))
            save_body(saver, world->order.items[position]);
    }
    tino_put_unsigned(&saver->out, saver->edits_wanted);
    for (uint32_t lag = saver->edits_wanted; grid && lag > 0; lag--)
        tino_put_unsigned(&saver->out, grid->edits[(grid->revision - lag) % TINO_GRID_EDITS_KEPT]);
}

// The grid may outlive the world, so its memory does not come through the world's count.
static void load_world_grid(tino_loader *loader) {
    tino_grid *grid = tino_load_grid(&loader->in, &loader->allocator);
    if (!grid)
        return;
    grid->revision += MOST_LAG; // so that any walker can be behind it
    tino_error error;
    tino_input_check(&loader->in, tino_world_set_grid(loader->world, grid, &error), &error);
    tino_grid_release(grid);
}

void tino_load_places(tino_loader *loader) {
    tino_world *world = loader->world;
    if (tino_take_flag(&loader->in))
        load_world_grid(loader);
    for (uint32_t position = 0; position < world->order.count && tino_input_ok(&loader->in); position++) {
        if (has_living_body(world->order.items[position]))
            load_body(loader, world->order.items[position]);
    }
    tino_grid *grid = tino_world_grid(world);
    for (uint32_t lag = tino_take_count(&loader->in, grid ? TINO_GRID_EDITS_KEPT : 0, "a grid"); grid && lag > 0; lag--)
        grid->edits[(grid->revision - lag) % TINO_GRID_EDITS_KEPT] =
            (uint32_t)tino_take_up_to(&loader->in, grid->cell_count - 1, "a grid");
}
