// Conditions that arrive as text while the game plays. Each breed keeps the latest few compiled.
#include "behaviour/vigils.h"

void tino_vigil_release(tino_world *world, tino_vigil *vigil) {
    if (!vigil || --vigil->references > 0)
        return;
    tino_links_release(world, &vigil->pool, &vigil->links);
    tino_term_pool_free(&vigil->pool);
    tino_arena_free(&vigil->arena);
    tino_free(&world->allocator, vigil);
}

static tino_status compile(const tino_turn *turn, const char *text, tino_vigil *vigil, tino_error *error) {
    tino_formula *formula = &vigil->formula;
    *formula = (tino_formula){ .type = TINO_BOOLEAN, .node = turn->hook_node };
    formula->text = tino_arena_string(&vigil->arena, text, strlen(text));
    if (!formula->text)
        return tino_no_memory(error);
    tino_viewpoint viewpoint = { turn->origin, formula->node };
    tino_expr_names names = tino_names_seen_from(&viewpoint);
    TINO_TRY(tino_formula_blame(formula, tino_expr_parse(&vigil->pool, text, &names, &formula->root, error), error));
    if (!tino_links_make(turn->world, &vigil->pool, &vigil->arena, &vigil->links))
        return tino_no_memory(error);
    return tino_links_check(turn->world, &vigil->pool, &vigil->links, formula, error);
}

static tino_status create(const tino_turn *turn, const char *text, tino_vigil **cached, tino_error *error) {
    tino_world *world = turn->world;
    tino_vigil *vigil = tino_alloc(&world->allocator, 1, sizeof *vigil);
    if (!vigil)
        return tino_no_memory(error);
    vigil->references = 1;
    vigil->arena.allocator = world->allocator;
    tino_term_pool_init(&vigil->pool, world->allocator);
    tino_status status = compile(turn, text, vigil, error);
    tino_vigil_release(world, status == TINO_OK ? *cached : vigil);
    if (status == TINO_OK)
        *cached = vigil;
    return status;
}

static bool is_for(const tino_vigil *vigil, uint32_t node, const char *text) {
    return vigil && vigil->formula.node == node && strcmp(vigil->formula.text, text) == 0;
}

tino_status tino_vigil_get(tino_turn *turn, const char *text, tino_vigil **vigil, tino_error *error) {
    tino_vigil **cache = turn->record->breed->vigils;
    uint32_t place = 0;
    while (place < TINO_VIGIL_CACHE - 1 && !is_for(cache[place], turn->hook_node, text))
        place++;
    if (!is_for(cache[place], turn->hook_node, text))
        TINO_TRY(create(turn, text, &cache[place], error));
    // The latest moves to the front, so that the one at the back is the one to replace.
    *vigil = cache[place];
    memmove(cache + 1, cache, place * sizeof *cache);
    cache[0] = *vigil;
    (*vigil)->references++;
    if ((*vigil)->pool.world_names.list.count > 0)
        tino_record_listen(turn->world, turn->record);
    return TINO_OK;
}

tino_expr_scope tino_vigil_scope(const tino_turn *turn, const tino_vigil *vigil) {
    return tino_links_scope(turn->world, &vigil->pool, &vigil->links, turn->breed->code.constants);
}

bool tino_vigil_holds(const tino_turn *turn, const tino_vigil *vigil) {
    tino_expr_scope scope = tino_vigil_scope(turn, vigil);
    return tino_expr_value(&scope, vigil->formula.root, turn->record->values, turn->state) != 0;
}
