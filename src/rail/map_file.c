// Reads a map file: a header, records of towns and industries, and rows of heights and of kinds.
#include "base/bits.h"
#include "rail/words.h"
#include "rail/works.h"

#include <string.h>

enum {
    FORMAT_VERSION = 1,
    MOST_NUMBER = 100000000,
    MOST_EIGHTHS = 255,
    NAME_SIZE = 128,
    LABEL_SIZE = 16,
    MOST_ROAD_SPAN = 255,
};

// A town's bridge or tunnel, which is marked on the map once the heights are known.
typedef struct {
    int first, last, heading, line;
    bool is_tunnel;
} road_span;

typedef struct {
    rail_reader reader;
    const tino_allocator *allocator;
    tino_rail_map *map;
    uint64_t *listed; // the tiles that a record has described
    TINO_ARRAY(road_span) spans;
} map_file;

typedef struct {
    tino_rail_cargo items[TINO_RAIL_MAX_CARGOES];
    char labels[TINO_RAIL_MAX_CARGOES][LABEL_SIZE];
    int count;
} cargo_list;

// Gives the current line to a failure that came from outside the reader.
static tino_status at_line(const map_file *file, tino_status status) {
    if (status != TINO_OK && status != TINO_NO_MEMORY && file->reader.error)
        file->reader.error->line = file->reader.number;
    return status;
}

// Fields --------------------------------------------------------------------------------------------------------------

static tino_status read_tile(map_file *file, int *x, int *y) {
    TINO_TRY(tino_rail_next_number(&file->reader, "x", 1, file->map->width - 2, x));
    return tino_rail_next_number(&file->reader, "y", 1, file->map->height - 2, y);
}

static tino_status copy_name(map_file *file, tino_span word, const char *what, char *name, size_t size) {
    size_t length = tino_span_length(word);
    if (length == 0)
        return RAIL_BAD_LINE(&file->reader, "%s is missing", what);
    if (length >= size)
        return RAIL_BAD_LINE(&file->reader, "%s is longer than the limit of %d bytes", what, (int)size - 1);
    for (size_t i = 0; i < length; i++)
        name[i] = (char)((unsigned char)word.start[i] < ' ' ? ' ' : word.start[i]);
    name[length] = '\0';
    return TINO_OK;
}

// Reads "COAL,WOOD" if `most_amount` is 0, and else "COAL:8,WOOD:4". An empty list is "-".
static tino_status read_cargoes(map_file *file, int most_amount, cargo_list *list) {
    tino_span rest = tino_rail_next_word(&file->reader);
    list->count = 0;
    if (tino_span_is(rest, "-"))
        return TINO_OK;
    do {
        if (list->count == TINO_RAIL_MAX_CARGOES)
            return RAIL_BAD_LINE(&file->reader, "a list may hold at most %d cargoes", TINO_RAIL_MAX_CARGOES);
        tino_span item = tino_span_take_until(&rest, ',');
        char *label = list->labels[list->count];
        tino_rail_cargo *cargo = &list->items[list->count++];
        *cargo = (tino_rail_cargo){ .name = label };
        TINO_TRY(copy_name(file, most_amount ? tino_span_take_until(&item, ':') : item, "a cargo", label, LABEL_SIZE));
        if (most_amount)
            TINO_TRY(tino_rail_word_number(&file->reader, item, "a cargo's amount", 0, most_amount, &cargo->amount));
    } while (!tino_span_is_empty(rest));
    return TINO_OK;
}

static tino_status read_id(map_file *file, int previous, int *id) {
    TINO_TRY(tino_rail_next_number(&file->reader, "the id", 0, MOST_NUMBER, id));
    if (*id <= previous)
        return RAIL_BAD_LINE(&file->reader, "ids must rise, but %d follows %d", *id, previous);
    return TINO_OK;
}

// Records -------------------------------------------------------------------------------------------------------------

static tino_status read_town(map_file *file) {
    const tino_rail_map *map = file->map;
    char name[NAME_SIZE];
    tino_rail_town town = { .name = name };
    TINO_TRY(read_id(file, map->towns.count ? map->towns.items[map->towns.count - 1].id : -1, &town.id));
    TINO_TRY(read_tile(file, &town.x, &town.y));
    TINO_TRY(tino_rail_next_number(&file->reader, "the population", 0, MOST_NUMBER, &town.population));
    TINO_TRY(copy_name(file, file->reader.line, "the town's name", name, sizeof name));
    return at_line(file, tino_rail_keep_town(file->map, town, file->reader.error));
}

static tino_status read_industry(map_file *file) {
    const tino_rail_map *map = file->map;
    char name[NAME_SIZE];
    cargo_list produces, accepts;
    tino_rail_industry industry = { .name = name, .width = 1, .height = 1 };
    int previous = map->industries.count ? map->industries.items[map->industries.count - 1].id : -1;
    TINO_TRY(read_id(file, previous, &industry.id));
    TINO_TRY(read_tile(file, &industry.x, &industry.y));
    TINO_TRY(read_cargoes(file, MOST_NUMBER, &produces));
    TINO_TRY(read_cargoes(file, 0, &accepts));
    TINO_TRY(copy_name(file, file->reader.line, "the industry's type", name, sizeof name));
    industry.produces = produces.items;
    industry.produces_count = produces.count;
    industry.accepts = accepts.items;
    industry.accepts_count = accepts.count;
    return at_line(file, tino_rail_keep_industry(file->map, industry, file->reader.error));
}

static tino_status finish_outlet(map_file *file, rail_outlet outlet) {
    cargo_list takes;
    TINO_TRY(read_cargoes(file, MOST_EIGHTHS, &takes));
    TINO_TRY(tino_rail_end_line(&file->reader));
    uint32_t tile = (uint32_t)rail_index(file->map, outlet.x, outlet.y);
    if (tino_bits_has(file->listed, tile))
        return RAIL_BAD_LINE(&file->reader, "tile %d,%d is listed twice", outlet.x, outlet.y);
    tino_bits_add(file->listed, tile);
    outlet.takes = takes.items;
    outlet.takes_count = takes.count;
    return tino_rail_keep_outlet(file->map, outlet, file->reader.error);
}

static tino_status read_industry_tile(map_file *file) {
    rail_outlet outlet = { 0 };
    TINO_TRY(read_tile(file, &outlet.x, &outlet.y));
    TINO_TRY(tino_rail_next_number(&file->reader, "the industry", 0, MOST_NUMBER, &outlet.industry));
    int place = tino_rail_find_place(file->map, (tino_rail_place){ .id = outlet.industry });
    if (place < 0)
        return RAIL_BAD_LINE(&file->reader, "no industry %d comes before this line", outlet.industry);
    tino_rail_industry *industry = &file->map->industries.items[place];
    int width = outlet.x - industry->x + 1, height = outlet.y - industry->y + 1;
    if (rail_max(abs(width), abs(height)) > TINO_RAIL_MAX_PLOT)
        return RAIL_BAD_LINE(&file->reader, "this tile is more than %d from its industry", TINO_RAIL_MAX_PLOT);
    industry->width = rail_max(industry->width, width);
    industry->height = rail_max(industry->height, height);
    return finish_outlet(file, outlet);
}

static tino_status read_house(map_file *file) {
    rail_outlet outlet = { .industry = RAIL_HOUSE };
    TINO_TRY(read_tile(file, &outlet.x, &outlet.y));
    return finish_outlet(file, outlet);
}

static tino_status read_span(map_file *file, bool is_tunnel) {
    int x, y, far_x, far_y;
    TINO_TRY(read_tile(file, &x, &y));
    TINO_TRY(read_tile(file, &far_x, &far_y));
    TINO_TRY(tino_rail_end_line(&file->reader));
    int heading = tino_rail_heading_between(x, y, far_x, far_y);
    if (heading < 0 || abs(far_x - x) + abs(far_y - y) > MOST_ROAD_SPAN)
        return RAIL_BAD_LINE(&file->reader, "the two ends must be in one row or column, 1 to %d tiles apart",
                             MOST_ROAD_SPAN);
    road_span span = { rail_index(file->map, x, y), rail_index(file->map, far_x, far_y), heading, file->reader.number,
                       is_tunnel };
    return TINO_PUSH(&file->map->allocator, &file->spans, span) ? TINO_OK : tino_no_memory(file->reader.error);
}

static tino_status read_record(map_file *file, tino_span name) {
    if (tino_span_is(name, "town"))
        return read_town(file);
    if (tino_span_is(name, "industry"))
        return read_industry(file);
    if (tino_span_is(name, "itile"))
        return read_industry_tile(file);
    if (tino_span_is(name, "house"))
        return read_house(file);
    if (tino_span_is(name, "bridge") || tino_span_is(name, "tunnel"))
        return read_span(file, tino_span_is(name, "tunnel"));
    return RAIL_BAD_LINE(&file->reader, "expected town, industry, itile, house, bridge, tunnel or heights, got '%s'",
                         tino_span_shown(name).text);
}

static tino_status mark_span(map_file *file, const road_span *span) {
    tino_rail_map *map = file->map;
    int kind = span->is_tunnel ? TINO_RAIL_PORTAL : TINO_RAIL_BRIDGE_HEAD;
    if (map->cells[span->first].kind != kind || map->cells[span->last].kind != kind)
        return tino_fail_at(file->reader.error, TINO_BAD_DATA, span->line, "both ends must be tiles of kind '%c'",
                            tino_rail_kinds[kind].symbol);
    rail_slope slope = tino_rail_slope(map, span->first);
    if (span->is_tunnel)
        tino_rail_mark_tunnel(map, span->first, span->last, span->heading, slope.base);
    else
        tino_rail_mark_bridge(map, span->first, span->last, span->heading, rail_edge(&slope, span->heading) + 1);
    return TINO_OK;
}

// Parts ---------------------------------------------------------------------------------------------------------------

static tino_status next_line(map_file *file, const char *wanted) {
    if (tino_rail_next_line(&file->reader))
        return TINO_OK;
    file->reader.number = rail_max(file->reader.number, 1);
    return RAIL_BAD_LINE(&file->reader, "the file ends before %s", wanted);
}

static tino_status read_version(map_file *file) {
    TINO_TRY(next_line(file, "its first line, 'tinomap 1'"));
    tino_shown line = tino_span_shown(file->reader.line);
    if (!tino_span_is(tino_rail_next_word(&file->reader), "tinomap"))
        return RAIL_BAD_LINE(&file->reader, "a railway map begins with 'tinomap 1', not '%s'", line.text);
    return tino_rail_read_version(&file->reader, FORMAT_VERSION);
}

// Passes the lines that say how the game made the world.
static tino_status find_size(map_file *file) {
    for (;;) {
        TINO_TRY(next_line(file, "its size"));
        tino_span name = tino_rail_next_word(&file->reader);
        if (tino_span_is(name, "size"))
            return TINO_OK;
        if (!tino_span_is(name, "openttd") && !tino_span_is(name, "seed") && !tino_span_is(name, "day") &&
            !tino_span_is(name, "set"))
            return RAIL_BAD_LINE(&file->reader, "expected openttd, seed, day, set or size, got '%s'",
                                 tino_span_shown(name).text);
    }
}

static tino_status read_size(map_file *file) {
    int width, height;
    TINO_TRY(tino_rail_next_number(&file->reader, "the width", TINO_RAIL_MIN_SIDE, TINO_RAIL_MAX_SIDE, &width));
    TINO_TRY(tino_rail_next_number(&file->reader, "the height", TINO_RAIL_MIN_SIDE, TINO_RAIL_MAX_SIDE, &height));
    TINO_TRY(tino_rail_end_line(&file->reader));
    // Half of what the rows need, so that a file that has merely lost its end is told where.
    if (tino_span_length(file->reader.rest) < (size_t)width * height)
        return RAIL_BAD_LINE(&file->reader, "the file is too short for a map of %d by %d tiles", width, height);
    TINO_TRY(tino_rail_map_blank(file->allocator, width, height, &file->map, file->reader.error));
    file->listed = tino_alloc(&file->map->allocator, tino_bits_words((uint32_t)(width * height)), sizeof *file->listed);
    return file->listed ? TINO_OK : tino_no_memory(file->reader.error);
}

static tino_status read_records(map_file *file) {
    for (;;) {
        TINO_TRY(next_line(file, "its heights"));
        tino_span name = tino_rail_next_word(&file->reader);
        if (tino_span_is(name, "heights"))
            return tino_rail_end_line(&file->reader);
        TINO_TRY(read_record(file, name));
    }
}

static tino_status next_row(map_file *file, const char *what, int y) {
    TINO_TRY(next_line(file, "its last row"));
    if (tino_span_length(file->reader.line) != (size_t)file->map->width)
        return RAIL_BAD_LINE(&file->reader, "row %d of the %s must have %d characters, but it has %lu", y, what,
                             file->map->width, (unsigned long)tino_span_length(file->reader.line));
    return TINO_OK;
}

// A digit in base 36; -1 for anything else.
static int level_of_digit(char digit) {
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    if (digit >= 'a' && digit <= 'z')
        return digit - 'a' + 10;
    return digit >= 'A' && digit <= 'Z' ? digit - 'A' + 10 : -1;
}

static tino_status read_heights(map_file *file, int y) {
    uint8_t levels[TINO_RAIL_MAX_SIDE];
    TINO_TRY(next_row(file, "heights", y));
    for (int x = 0; x < file->map->width; x++) {
        const char *digit = &file->reader.line.start[x];
        int level = level_of_digit(*digit);
        if (level < 0)
            return RAIL_BAD_LINE(&file->reader, "the height of corner %d,%d must be 0-9 or a-z, got '%s'", x, y,
                                 tino_span_shown((tino_span){ digit, digit + 1 }).text);
        levels[x] = (uint8_t)level;
    }
    return at_line(file, tino_rail_set_levels(file->map, y, levels, file->reader.error));
}

static tino_status read_keyword(map_file *file, const char *keyword) {
    TINO_TRY(next_line(file, "its last line, 'end'"));
    if (!tino_span_is(file->reader.line, keyword))
        return RAIL_BAD_LINE(&file->reader, "expected '%s' after %d rows, got '%s'", keyword, file->map->height,
                             tino_span_shown(file->reader.line).text);
    return TINO_OK;
}

static tino_status read_map(map_file *file) {
    TINO_TRY(read_version(file));
    TINO_TRY(find_size(file));
    TINO_TRY(read_size(file));
    TINO_TRY(read_records(file));
    for (int y = 0; y < file->map->height; y++)
        TINO_TRY(read_heights(file, y));
    TINO_TRY(read_keyword(file, "kinds"));
    for (int y = 0; y < file->map->height; y++) {
        TINO_TRY(next_row(file, "kinds", y));
        TINO_TRY(at_line(file, tino_rail_set_kinds(file->map, y, file->reader.line.start, file->reader.error)));
    }
    TINO_TRY(read_keyword(file, "end"));
    if (tino_rail_next_line(&file->reader))
        return RAIL_BAD_LINE(&file->reader, "nothing may follow 'end'");
    for (uint32_t i = 0; i < file->spans.count; i++)
        TINO_TRY(mark_span(file, &file->spans.items[i]));
    return TINO_OK;
}

tino_status tino_rail_map_parse(const tino_allocator *allocator, const char *text, size_t length, tino_rail_map **map,
                                tino_error *error) {
    map_file file = { .reader = tino_rail_reader(text, length, error), .allocator = allocator };
    tino_status status = read_map(&file);
    if (file.map) {
        tino_free(&file.map->allocator, file.listed);
        tino_free(&file.map->allocator, file.spans.items);
    }
    *map = file.map;
    return tino_rail_map_or_nothing(status, map);
}
