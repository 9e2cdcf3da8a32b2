#include "base/error.h"
#include "test.h"
#include "tino/rail_formats.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH = 40,
    HEIGHT = 14,
    RIDGE_X = 20
};

// What a test owns, so that it can stop at the first failure.
typedef struct {
    tino_allocator allocator;
    tino_rail_map *map, *copy;
    tino_rail_plan *plan, *other_plan;
    tino_text text;
} owned;

static tino_status run(tino_allocator allocator, tino_status (*job)(owned *)) {
    owned things = { .allocator = allocator, .text.allocator = allocator };
    tino_status status = job(&things);
    tino_rail_map_destroy(things.map);
    tino_rail_map_destroy(things.copy);
    tino_rail_plan_destroy(things.plan);
    tino_rail_plan_destroy(things.other_plan);
    tino_text_free(&things.text);
    return status;
}

// A mine and a works, with a low ridge between them.
static tino_status make_map(owned *things) {
    uint8_t heights[WIDTH * HEIGHT];
    for (int corner = 0; corner < WIDTH * HEIGHT; corner++)
        heights[corner] = corner % WIDTH == RIDGE_X ? 2 : 1;
    tino_rail_map_desc desc = { things->allocator, WIDTH, HEIGHT, .heights = heights };
    TINO_TRY(tino_rail_map_create(&desc, &things->map, NULL));
    const tino_rail_cargo coal = { "COAL", 100 };
    tino_rail_industry mine = { 0, 3, 6, 2, 2, "Mine", .produces = &coal, .produces_count = 1 };
    tino_rail_industry works = { 0, 35, 6, 2, 2, "Works", .accepts = &coal, .accepts_count = 1 };
    tino_rail_town town = { .x = 8, .y = 8, .name = "Town" };
    TINO_TRY(tino_rail_map_add_industry(things->map, &mine, NULL));
    TINO_TRY(tino_rail_map_add_industry(things->map, &works, NULL));
    return tino_rail_map_add_town(things->map, &town, NULL);
}

static tino_status plan_route(owned *things) {
    TINO_TRY(make_map(things));
    tino_rail_route_end from = { .place.id = 0 }, to = { .place.id = 1 };
    return tino_rail_plan_route(things->map, from, to, NULL, NULL, &things->plan, NULL);
}

static tino_status build_route(owned *things) {
    TINO_TRY(plan_route(things));
    tino_rail_facts facts = tino_rail_plan_facts(things->plan);
    CHECK(facts.is_route && strcmp(facts.cargo, "COAL") == 0 && facts.climbs == 0 && facts.earthworks_cost > 0);
    TINO_TRY(tino_rail_plan_write(things->plan, &things->text, NULL));
    TINO_TRY(tino_rail_map_copy(things->map, &things->copy, NULL));
    TINO_TRY(tino_rail_plan_parse(things->copy, things->text.data, things->text.length, &things->other_plan, NULL));
    int64_t cost;
    tino_status status = tino_rail_map_build(things->map, things->other_plan, &cost, NULL);
    tino_rail_kind kind = tino_rail_map_tile(things->map, facts.stations[0].x, facts.stations[0].y).kind;
    CHECK(status == TINO_OK ? cost == facts.cost && kind == TINO_RAIL_STATION : kind == TINO_RAIL_GRASS);
    return status;
}

static tino_status build_route_with(tino_allocator allocator) {
    return run(allocator, build_route);
}

TEST(a_route_builds_whole_or_not_at_all) {
    test_each_allocation(build_route_with);
}

static tino_status level_track_and_site(owned *things) {
    TINO_TRY(make_map(things));
    tino_rail_options options = tino_rail_default_options();
    options.earthworks = TINO_RAIL_LEVELLED;
    tino_rail_track_end from = { 10, 3, TINO_RAIL_PLUS_X }, to = { 30, 3, TINO_RAIL_PLUS_X };
    TINO_TRY(tino_rail_plan_track(things->map, from, to, &options, &things->plan, NULL));
    CHECK(tino_rail_plan_facts(things->plan).climbs == 0);
    tino_rail_site_request request = { .width = 3, .height = 3, .budget = INFINITY };
    tino_rail_site site;
    TINO_TRY(tino_rail_find_site(things->map, &request, &site, &things->other_plan, NULL));
    CHECK(site.covered == 4 && site.cost == 0 && site.level == 1);
    return TINO_OK;
}

static tino_status level_track_and_site_with(tino_allocator allocator) {
    return run(allocator, level_track_and_site);
}

TEST(levelling_survives_each_refused_allocation) {
    test_each_allocation(level_track_and_site_with);
}

static tino_status read_and_generate(owned *things) {
    static const char text[] = "tinomap 1\nsize 8 8\ntown 0 3 3 9 A\nindustry 0 5 5 COAL:1 WOOD B\nitile 5 5 0 WOOD:8\n"
                               "bridge 1 1 3 1\nheights\n11111111\n11111111\n11111111\n11111111\n11111111\n11111111\n"
                               "11111111\n11111111\nkinds\n########\n#B.B...#\n#......#\n#......#\n#......#\n#....I.#\n"
                               "#......#\n########\nend\n";
    TINO_TRY(tino_rail_map_parse(&things->allocator, text, sizeof text - 1, &things->map, NULL));
    CHECK(tino_rail_map_tile(things->map, 2, 1).deck == 2);
    tino_rail_island_desc island = { things->allocator, .seed = 1, .width = 64, .height = 64 };
    return tino_rail_map_generate(&island, &things->copy, NULL);
}

static tino_status read_and_generate_with(tino_allocator allocator) {
    return run(allocator, read_and_generate);
}

TEST(making_maps_survives_each_refused_allocation) {
    test_each_allocation(read_and_generate_with);
}

static tino_status draw_route(owned *things) {
    TINO_TRY(plan_route(things));
    tino_rail_png_desc desc = { .plan = things->plan };
    TINO_TRY(tino_rail_map_png(things->map, &desc, &things->text, NULL));
    CHECK(things->text.length > 4 && memcmp(things->text.data + 1, "PNG", 3) == 0);
    return TINO_OK;
}

static tino_status draw_route_with(tino_allocator allocator) {
    return run(allocator, draw_route);
}

LONG_TEST(a_picture_survives_each_refused_allocation) {
    test_each_allocation(draw_route_with);
}
