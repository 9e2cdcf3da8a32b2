#include "rail/station.h"

int tino_rail_plot_breadth(rail_station_size size) {
    return rail_max(size.platforms, 2);
}

// The rows of the plot on one side of the gate. An odd one goes on the left.
static int rows_on(rail_station_size size, int side) {
    return (tino_rail_plot_breadth(size) + (side == RAIL_LEFT)) / 2;
}

// The crossover is a tile deep, and each further row adds a tile to the fan.
static int switches_depth(rail_station_size size) {
    return rows_on(size, RAIL_LEFT);
}

int tino_rail_plot_depth(rail_station_size size) {
    return size.length + switches_depth(size);
}

// A lone platform is on the left.
static bool has_platforms_on(rail_station_size size, int side) {
    return size.platforms > 1 || side == RAIL_LEFT;
}

// A tile of the plot. Both `depth` and `row` count from 0 at the gate.
static int tile_at(const tino_rail_map *map, rail_gate gate, int side, int row, int depth) {
    return rail_tile_ahead(map, gate.corner, gate.heading, side) - (depth + 1) * rail_stride(map, gate.heading) +
           row * rail_stride(map, rail_turned(gate.heading, side));
}

rail_gate tino_rail_station_gate(const tino_rail_map *map, rail_station_size size, const tino_rail_site *plot,
                                 int facing) {
    bool left_is_lower = facing == TINO_RAIL_PLUS_X || facing == TINO_RAIL_MINUS_Y;
    int across = rows_on(size, left_is_lower ? RAIL_LEFT : RAIL_RIGHT);
    int along = facing <= TINO_RAIL_PLUS_Y ? tino_rail_plot_depth(size) : 0;
    int corner = rail_along_y(facing) ? rail_index(map, plot->x + across, plot->y + along)
                                      : rail_index(map, plot->x + along, plot->y + across);
    return (rail_gate){ .corner = corner, .heading = facing };
}

tino_rail_station tino_rail_station_at(const tino_rail_map *map, rail_station_size size, rail_gate gate) {
    int outermost = rows_on(size, RAIL_LEFT) - 1;
    int front = tile_at(map, gate, RAIL_LEFT, outermost, switches_depth(size));
    int back = tile_at(map, gate, RAIL_LEFT, outermost - (size.platforms - 1), tino_rail_plot_depth(size) - 1);
    return (tino_rail_station){
        .x = rail_min(rail_x(map, front), rail_x(map, back)),
        .y = rail_min(rail_y(map, front), rail_y(map, back)),
        .width = rail_along_y(gate.heading) ? size.platforms : size.length,
        .height = rail_along_y(gate.heading) ? size.length : size.platforms,
        .facing = (tino_rail_heading)gate.heading,
    };
}

rail_refusal tino_rail_build_platforms(rail_works *works, rail_station_size size, rail_gate gate) {
    tino_rail_station station = tino_rail_station_at(works->map, size, gate);
    tino_rail_command command = {
        .verb = TINO_RAIL_BUILD_STATION,
        .x = station.x,
        .y = station.y,
        .piece = rail_straight(gate.heading),
        .platforms = size.platforms,
        .length = size.length,
    };
    return tino_rail_do(works, command);
}

static rail_refusal build_half_crossover(rail_works *works, rail_station_size size, rail_gate gate, int side) {
    int tile = tile_at(works->map, gate, side, 0, 0), inwards = rail_turned(gate.heading, -side);
    if (has_platforms_on(size, side)) {
        RAIL_TRY(tino_rail_lay(works, tile, rail_straight(gate.heading)));
        RAIL_TRY(tino_rail_lay(works, tile, tino_rail_piece_between(inwards, rail_turned(gate.heading, RAIL_BACK))));
    }
    if (!has_platforms_on(size, -side))
        return NULL;
    return tino_rail_lay(works, tile, tino_rail_piece_between(inwards, gate.heading));
}

// One diagonal runs outwards from the crossover, and each row leaves it straight for its platform.
static rail_refusal build_fan(rail_works *works, rail_station_size size, rail_gate gate, int side) {
    const tino_rail_map *map = works->map;
    tino_rail_piece away = tino_rail_piece_between(gate.heading, rail_turned(gate.heading, side));
    tino_rail_piece back =
        tino_rail_piece_between(rail_turned(gate.heading, -side), rail_turned(gate.heading, RAIL_BACK));
    for (int row = 0; row < rows_on(size, side); row++) {
        for (int depth = row + 1; depth < switches_depth(size); depth++)
            RAIL_TRY(tino_rail_lay(works, tile_at(map, gate, side, row, depth), rail_straight(gate.heading)));
        if (row == 0)
            continue;
        RAIL_TRY(tino_rail_lay(works, tile_at(map, gate, side, row - 1, row), away));
        RAIL_TRY(tino_rail_lay(works, tile_at(map, gate, side, row, row), back));
    }
    return NULL;
}

rail_refusal tino_rail_build_switches(rail_works *works, rail_station_size size, rail_gate gate) {
    for (int side = RAIL_LEFT; side <= RAIL_RIGHT; side += 2) {
        RAIL_TRY(build_half_crossover(works, size, gate, side));
        RAIL_TRY(build_fan(works, size, gate, side));
    }
    return NULL;
}
