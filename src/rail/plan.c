// Plans: keeping them, building them, and their text.
#include "rail/plan.h"

#include "rail/words.h"

#include <stdio.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1,
    FIRST_COMMAND_LINE = 2, // of a plan's text
    COMMAND_SIZE = 96,
};

// It and the version stand in a comment, so that any other reader of commands passes over them.
static const char FORMAT[] = "tinoplan";

static const char *const VERBS[] = {
    "raise", "lower", "clear", "rail", "station", "depot", "bridge", "tunnel", "signal",
};

static bool keep_arrays(tino_rail_plan *plan) {
    tino_rail_facts *facts = &plan->facts;
    bool kept = true;
    if (facts->command_count > 0) {
        facts->commands = tino_arena_copy(&plan->arena, facts->commands, facts->command_count, sizeof *facts->commands);
        kept = facts->commands != NULL;
    }
    for (int i = 0; i < 2 && facts->track_lengths[i] > 0; i++) {
        facts->tracks[i] =
            tino_arena_copy(&plan->arena, facts->tracks[i], facts->track_lengths[i], sizeof *facts->tracks[i]);
        kept = kept && facts->tracks[i];
    }
    if (facts->cargo) {
        facts->cargo = tino_arena_string(&plan->arena, facts->cargo, strlen(facts->cargo));
        kept = kept && facts->cargo;
    }
    return kept;
}

tino_status tino_rail_plan_of(const rail_works *works, tino_rail_facts facts, tino_rail_plan **plan,
                              tino_error *error) {
    facts.cost = works->cost;
    facts.earthworks_cost = works->earthworks_cost;
    facts.command_count = works->commands.count;
    facts.commands = facts.command_count ? works->commands.items : NULL;
    tino_rail_plan *made = works->out_of_memory ? NULL : tino_alloc(&works->map->allocator, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    *made = (tino_rail_plan){ .arena.allocator = works->map->allocator, .facts = facts };
    if (!keep_arrays(made)) {
        tino_rail_plan_destroy(made);
        return tino_no_memory(error);
    }
    *plan = made;
    return TINO_OK;
}

void tino_rail_plan_destroy(tino_rail_plan *plan) {
    if (!plan)
        return;
    tino_allocator allocator = plan->arena.allocator;
    tino_arena_free(&plan->arena);
    tino_free(&allocator, plan);
}

tino_rail_facts tino_rail_plan_facts(const tino_rail_plan *plan) {
    return plan->facts;
}

// Writing -------------------------------------------------------------------------------------------------------------

static void write_command(const tino_rail_command *command, char line[COMMAND_SIZE]) {
    int used = snprintf(line, COMMAND_SIZE, "%s %d %d", VERBS[command->verb], command->x, command->y);
    char *rest = line + used;
    size_t room = (size_t)(COMMAND_SIZE - used);
    const char *piece = tino_rail_piece_name(command->piece);
    if (command->verb == TINO_RAIL_LAY_TRACK)
        snprintf(rest, room, " %s", piece);
    else if (command->verb == TINO_RAIL_BUILD_STATION)
        snprintf(rest, room, " %s %d %d", piece, command->platforms, command->length);
    else if (command->verb == TINO_RAIL_BUILD_DEPOT)
        snprintf(rest, room, " %d %d", command->other_x, command->other_y);
    else if (command->verb == TINO_RAIL_BUILD_BRIDGE)
        snprintf(rest, room, " %d %d %d", command->other_x, command->other_y, command->type);
    else if (command->verb == TINO_RAIL_BUILD_SIGNAL)
        snprintf(rest, room, " %d %d oneway", command->other_x, command->other_y);
}

tino_status tino_rail_plan_write(const tino_rail_plan *plan, tino_text *text, tino_error *error) {
    tino_text_format(text, "# %s %d\n", FORMAT, FORMAT_VERSION);
    for (size_t i = 0; i < plan->facts.command_count; i++) {
        char line[COMMAND_SIZE];
        write_command(&plan->facts.commands[i], line);
        tino_text_format(text, "%s\n", line);
    }
    return text->failed ? tino_no_memory(error) : TINO_OK;
}

// Building ------------------------------------------------------------------------------------------------------------

static tino_status do_or_explain(rail_works *works, const tino_rail_command *command, int number, tino_error *error) {
    rail_refusal refusal = tino_rail_do(works, *command);
    if (!refusal)
        return TINO_OK;
    if (works->out_of_memory)
        return tino_no_memory(error);
    char line[COMMAND_SIZE];
    write_command(command, line);
    return tino_fail_at(error, TINO_NOT_FOUND, number, "'%s' is refused: %s", line, refusal);
}

tino_status tino_rail_map_build(tino_rail_map *map, const tino_rail_plan *plan, int64_t *cost, tino_error *error) {
    rail_works works = { .map = map };
    tino_status status = TINO_OK;
    for (size_t i = 0; i < plan->facts.command_count && status == TINO_OK; i++)
        status = do_or_explain(&works, &plan->facts.commands[i], (int)i + FIRST_COMMAND_LINE, error);
    if (status != TINO_OK)
        tino_rail_undo(&works, (rail_mark){ 0 });
    if (cost)
        *cost = works.cost;
    tino_rail_works_free(&works);
    return status;
}

// Reading -------------------------------------------------------------------------------------------------------------

static tino_status read_point(rail_reader *reader, int *x, int *y) {
    TINO_TRY(tino_rail_next_number(reader, "x", 0, TINO_RAIL_MAX_SIDE, x));
    return tino_rail_next_number(reader, "y", 0, TINO_RAIL_MAX_SIDE, y);
}

static tino_status read_piece(rail_reader *reader, tino_rail_piece first, const char *wanted, tino_rail_piece *piece) {
    tino_span word = tino_rail_next_word(reader);
    for (*piece = first; *piece <= TINO_RAIL_Y; ++*piece) {
        if (tino_span_is(word, tino_rail_piece_name(*piece)))
            return TINO_OK;
    }
    return RAIL_BAD_LINE(reader, "expected %s, got '%s'", wanted, tino_span_shown(word).text);
}

static tino_status read_details(rail_reader *reader, tino_rail_command *command) {
    switch (command->verb) {
    case TINO_RAIL_LAY_TRACK:
        return read_piece(reader, TINO_RAIL_N, "a piece (X, Y, N, S, W or E)", &command->piece);
    case TINO_RAIL_BUILD_STATION:
        TINO_TRY(read_piece(reader, TINO_RAIL_X, "an axis (X or Y)", &command->piece));
        TINO_TRY(tino_rail_next_number(reader, "the platforms", 1, TINO_RAIL_MAX_STATION, &command->platforms));
        return tino_rail_next_number(reader, "the length", 1, TINO_RAIL_MAX_STATION, &command->length);
    case TINO_RAIL_BUILD_DEPOT:
        return read_point(reader, &command->other_x, &command->other_y);
    case TINO_RAIL_BUILD_BRIDGE:
        TINO_TRY(read_point(reader, &command->other_x, &command->other_y));
        return tino_rail_next_number(reader, "the type", 0, RAIL_BRIDGE_TYPES - 1, &command->type);
    case TINO_RAIL_BUILD_SIGNAL:
        TINO_TRY(read_point(reader, &command->other_x, &command->other_y));
        if (!tino_span_is(tino_rail_next_word(reader), "oneway"))
            return RAIL_BAD_LINE(reader, "the only kind of signal is 'oneway'");
        return TINO_OK;
    default:
        return TINO_OK;
    }
}

static tino_status read_command(rail_reader *reader, tino_rail_command *command) {
    tino_span verb = tino_rail_next_word(reader);
    tino_shown shown = tino_span_shown(verb);
    tino_hint hint = { .wrong = shown.text };
    for (size_t i = 0; i < TINO_COUNT_OF(VERBS); i++) {
        if (!tino_span_is(verb, VERBS[i]))
            continue;
        *command = (tino_rail_command){ .verb = (tino_rail_verb)i };
        TINO_TRY(read_point(reader, &command->x, &command->y));
        TINO_TRY(read_details(reader, command));
        return tino_rail_end_line(reader);
    }
    for (size_t i = 0; i < TINO_COUNT_OF(VERBS); i++)
        tino_hint_offer(&hint, VERBS[i]);
    return RAIL_BAD_LINE(reader, "'%s' is not a building command%s", shown.text, tino_hint_text(&hint));
}

static tino_status read_comment(rail_reader *comment) {
    comment->line = tino_span_trimmed(comment->line);
    return tino_span_is(tino_rail_next_word(comment), FORMAT) ? tino_rail_read_version(comment, FORMAT_VERSION)
                                                              : TINO_OK;
}

static tino_status do_text(rail_works *works, rail_reader *reader) {
    while (tino_rail_next_line(reader)) {
        rail_reader comment = *reader;
        reader->line = tino_span_trimmed(tino_span_take_until(&comment.line, '#'));
        if (tino_span_is_empty(reader->line)) {
            TINO_TRY(read_comment(&comment));
            continue;
        }
        tino_rail_command command;
        TINO_TRY(read_command(reader, &command));
        TINO_TRY(do_or_explain(works, &command, reader->number, reader->error));
        // The draft is thrown away if a command fails, so its changes need not pile up.
        works->changes.count = 0;
    }
    return TINO_OK;
}

tino_status tino_rail_plan_parse(const tino_rail_map *map, const char *text, size_t length, tino_rail_plan **plan,
                                 tino_error *error) {
    *plan = NULL;
    rail_reader reader = tino_rail_reader(text, length, error);
    rail_works works;
    tino_status status = tino_rail_draft(&works, map, error);
    if (status == TINO_OK)
        status = do_text(&works, &reader);
    if (status == TINO_OK)
        status = tino_rail_plan_of(&works, (tino_rail_facts){ 0 }, plan, error);
    tino_rail_works_free(&works);
    return status;
}
