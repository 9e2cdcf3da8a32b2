// Says where a value that can't be saved lies, as a script would write it.
#include "bind/world/save.h"

#include <inttypes.h>

enum {
    STEPS_SHOWN = 12
};

static void describe_key(lua_State *L, int index, tino_text *text) {
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : NULL;
    if (name)
        tino_text_format(text, tino_expr_is_name(name) ? ".%.60s" : "[\"%.60s\"]", name);
    else if (lua_type(L, index) == LUA_TNUMBER)
        tino_text_format(text, "[%.14g]", lua_tonumber(L, index));
    else if (lua_isboolean(L, index))
        tino_text_format(text, "[%s]", lua_toboolean(L, index) ? "true" : "false");
    else
        tino_text_format(text, "[%s]", tino_lua_to_agent(L, index) ? "an agent" : luaL_typename(L, index));
}

void tino_lua_describe_trail(lua_State *L, const tino_world *world, const tino_lua_trail *trail, tino_text *text) {
    static const char *const MARKS[] = {
        [TINO_STEP_KEY] = "<a key>",
        [TINO_STEP_METATABLE] = "<metatable>",
        [TINO_STEP_ENCODED] = "<encoded>",
    };
    if (trail->token)
        tino_saved_token_describe(world, trail->token, text);
    else if (trail->agent != 0)
        tino_text_format(text, "agent %" PRIu64 ": mem", trail->agent);
    else
        tino_text_format(text, "world.mem");
    int first = trail->depth > STEPS_SHOWN ? trail->depth - STEPS_SHOWN : 0;
    tino_text_format(text, "%s", first > 0 || trail->skips_levels ? "<...>" : "");
    for (const tino_lua_step *step = trail->steps + first; step < trail->steps + trail->depth; step++) {
        if (step->kind == TINO_STEP_FIELD)
            describe_key(L, step->at, text);
        else if (step->kind == TINO_STEP_ITEM)
            tino_text_format(text, "[%d]", step->at);
        else
            tino_text_format(text, "%s", MARKS[step->kind]);
    }
}
