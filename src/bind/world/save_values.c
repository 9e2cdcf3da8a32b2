// Writing Lua values. It never runs a metamethod.
#include "bind/path/path.h"
#include "bind/world/save.h"

typedef struct {
    lua_State *L;
    tino_saver *saver;
    tino_text *out;
    // Stack indices.
    int names;   ///< the name of each known value
    int encode;  ///< or 0
    int numbers; ///< of the values met so far; below 0 while one is being encoded
    int agents;  ///< in the saver's order
    int late;    ///< tables whose contents are put off
    int entries; ///< the keys and values of the tables under way, which `keys` points into
    tino_lua_keys *keys;

    int value_count, late_count;
    int encoding; ///< how many encoded values are under way
    tino_lua_trail trail;
} writer;

static bool write_value(writer *w, int index);

// Failures ------------------------------------------------------------------------------------------------------------

// Pushes the message, and returns false.
static bool refuse(const writer *w, const char *problem) {
    tino_text *text = tino_lua_new_text(w->L);
    tino_lua_describe_trail(w->L, w->saver->world, &w->trail, text);
    tino_text_format(text, " %s", problem);
    tino_lua_push_text(w->L, text);
    return false;
}

static bool refuse_value(const writer *w, int index) {
    lua_State *L = w->L;
    const char *type = luaL_typename(L, index);
    if (lua_istable(L, index))
        type = "table with a metatable";
    else if (luaL_getmetafield(L, index, "__metatable") && lua_type(L, -1) == LUA_TSTRING)
        type = lua_tostring(L, -1);
    bool is_stray = strcmp(type, "tino.agent") == 0 || strcmp(type, "tino.world") == 0;
    return refuse(
        w, is_stray ? "belongs to another world"
                    : lua_pushfstring(L, "is a %s, which can't be saved without the option 'known' or 'encode'", type));
}

// Tables --------------------------------------------------------------------------------------------------------------

// Pops the value, unless it can't be saved.
static bool write_below(writer *w, tino_lua_step how) {
    if (w->trail.depth == TINO_MAX_SAVE_DEPTH)
        return refuse(w, lua_pushfstring(w->L, "lies deeper than the limit of %d levels, inside what 'encode' gave",
                                         TINO_MAX_SAVE_DEPTH));
    luaL_checkstack(w->L, TINO_LEVEL_SLOTS, NULL);
    int index = lua_gettop(w->L);
    w->trail.steps[w->trail.depth++] = how;
    if (!write_value(w, index))
        return false;
    w->trail.depth--;
    lua_settop(w->L, index - 1);
    return true;
}

static int count_items(lua_State *L, int table) {
    int count = 0;
    for (bool more = true; more && count < INT32_MAX; count += more) {
        lua_rawgeti(L, table, count + 1);
        more = !lua_isnil(L, -1);
        lua_pop(L, 1);
    }
    return count;
}

// Lists the entries but the first `items`. In a hash, those whose keys have no order only add to the digest it returns.
static uint64_t gather_entries(writer *w, int table, int items) {
    lua_State *L = w->L;
    uint64_t digest = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        tino_lua_key key;
        if (!tino_lua_rank_key(L, -2, &key) && w->saver->hashing) {
            digest += tino_lua_digest_entry(L);
            continue;
        }
        if (lua_type(L, -2) == LUA_TNUMBER && key.integer >= 1 && key.integer <= items)
            continue;
        key.slot = 2 * (int)w->keys->count + 1;
        if (w->keys->count >= INT32_MAX / 2 || !TINO_PUSH(&w->out->allocator, w->keys, key))
            tino_lua_raise(L, "not enough memory");
        lua_pushvalue(L, -2);
        lua_rawseti(L, w->entries, key.slot);
        lua_pushvalue(L, -1);
        lua_rawseti(L, w->entries, key.slot + 1);
    }
    return digest;
}

static bool write_entry(writer *w, int slot) {
    lua_State *L = w->L;
    lua_rawgeti(L, w->entries, slot);
    int key = lua_gettop(L);
    lua_pushvalue(L, key);
    if (!write_below(w, (tino_lua_step){ .kind = TINO_STEP_KEY }))
        return false;
    lua_rawgeti(L, w->entries, slot + 1);
    if (!write_below(w, (tino_lua_step){ TINO_STEP_FIELD, key }))
        return false;
    lua_pop(L, 1);
    return true;
}

// Its list, its other entries, and its metatable; in a hash, a digest in place of that.
static bool write_contents(writer *w, int table) {
    lua_State *L = w->L;
    int items = count_items(L, table);
    uint32_t first = w->keys->count;
    uint64_t unordered = gather_entries(w, table, items);
    uint32_t end = w->keys->count;
    if (end > first)
        tino_lua_sort_keys(w->keys->items + first, end - first);
    tino_put_unsigned(w->out, (uint64_t)items);
    tino_put_unsigned(w->out, end - first);
    for (int item = 1; item <= items; item++) {
        lua_rawgeti(L, table, item);
        if (!write_below(w, (tino_lua_step){ TINO_STEP_ITEM, item }))
            return false;
    }
    for (uint32_t i = first; i < end; i++) {
        if (!write_entry(w, w->keys->items[i].slot))
            return false;
    }
    w->keys->count = first;
    if (w->saver->hashing) {
        tino_put_unsigned(w->out, unordered);
        return true;
    }
    if (!lua_getmetatable(L, table))
        lua_pushnil(L);
    return write_below(w, (tino_lua_step){ .kind = TINO_STEP_METATABLE });
}

// Numbered values -----------------------------------------------------------------------------------------------------

static void set_number(writer *w, int index, int number) {
    lua_pushvalue(w->L, index);
    lua_pushinteger(w->L, number);
    lua_rawset(w->L, w->numbers);
}

static void introduce(writer *w, int index, tino_tag tag) {
    set_number(w, index, ++w->value_count);
    tino_put_unsigned(w->out, tag);
}

static void put_string(writer *w, int index) {
    size_t length = 0;
    const char *bytes = lua_tolstring(w->L, index, &length);
    tino_put_bytes(w->out, bytes, length);
}

// Replaces the value on top with its name, or nil, and says which.
static bool find_name(writer *w) {
    lua_rawget(w->L, w->names);
    return !lua_isnil(w->L, -1);
}

static bool write_table(writer *w, int index) {
    bool is_late = w->trail.depth >= TINO_LATE_DEPTH && w->encoding == 0;
    introduce(w, index, is_late ? TINO_TAG_LATE_TABLE : TINO_TAG_TABLE);
    if (!is_late)
        return write_contents(w, index);
    lua_pushvalue(w->L, index);
    lua_rawseti(w->L, w->late, ++w->late_count);
    return true;
}

static void write_learnt(writer *w, int index) {
    introduce(w, index, TINO_TAG_LEARNT);
    lua_getfield(w->L, index, "save");
    lua_pushvalue(w->L, index);
    lua_call(w->L, 1, 1);
    put_string(w, -1);
}

static bool write_encoded(writer *w, int index) {
    lua_State *L = w->L;
    if (w->encode == 0)
        return refuse_value(w, index);
    lua_pushvalue(L, w->encode);
    lua_pushvalue(L, index);
    lua_call(L, 1, 1);
    if (lua_isnil(L, -1))
        return refuse(w, lua_pushfstring(L, "is a %s, for which 'encode' gave nil", luaL_typename(L, index)));
    int number = ++w->value_count;
    set_number(w, index, -number);
    tino_put_unsigned(w->out, TINO_TAG_ENCODED);
    w->encoding++;
    if (!write_below(w, (tino_lua_step){ .kind = TINO_STEP_ENCODED }))
        return false;
    w->encoding--;
    set_number(w, index, number);
    return true;
}

static bool write_new_object(writer *w, int index) {
    lua_State *L = w->L;
    lua_pushvalue(L, index);
    if (find_name(w)) {
        introduce(w, index, TINO_TAG_KNOWN);
        put_string(w, -1);
        return true;
    }
    if (lua_istable(L, index) && (w->saver->hashing || !lua_getmetatable(L, index) || find_name(w)))
        return write_table(w, index);
    const tino_grid *grid = tino_lua_to_object(L, index, &tino_lua_grid_class);
    if (grid && grid == tino_world_grid(w->saver->world)) {
        tino_put_unsigned(w->out, TINO_TAG_WORLD_GRID);
    } else if (grid) {
        introduce(w, index, TINO_TAG_GRID);
        tino_save_grid(w->out, grid);
    } else if (luaL_testudata(L, index, "tino.tree") || luaL_testudata(L, index, "tino.learner")) {
        write_learnt(w, index);
    } else if (w->saver->hashing) {
        tino_put_unsigned(w->out, TINO_TAG_OPAQUE);
        tino_put_text(w->out, luaL_typename(L, index));
    } else {
        return write_encoded(w, index);
    }
    return true;
}

static bool write_object(writer *w, int index) {
    lua_State *L = w->L;
    lua_pushvalue(L, index);
    lua_rawget(L, w->numbers);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (number < 0)
        return refuse(w, "is the very value that is being encoded");
    if (number > 0) {
        tino_put_unsigned(w->out, TINO_TAG_AGAIN);
        tino_put_unsigned(w->out, (uint64_t)number);
    } else if (lua_type(L, index) == LUA_TSTRING) {
        introduce(w, index, TINO_TAG_STRING);
        put_string(w, index);
    } else {
        return write_new_object(w, index);
    }
    return true;
}

// Any value -----------------------------------------------------------------------------------------------------------

// To a hash 1.0 is 1, as it is to LuaJIT.
static void write_number(writer *w, int index) {
    int whole = 0;
    lua_Integer integer = lua_tointegerx(w->L, index, &whole);
    bool is_integer = w->saver->hashing ? whole : tino_lua_is_integer(w->L, index);
    tino_put_unsigned(w->out, is_integer ? TINO_TAG_INTEGER : TINO_TAG_FLOAT);
    if (is_integer)
        tino_put_signed(w->out, integer);
    else
        tino_put_double(w->out, lua_tonumber(w->L, index));
}

static bool write_agent(writer *w, int index, const tino_lua_agent *agent) {
    const tino_record *record = tino_record_of(w->saver->world, agent->handle);
    if (!record)
        return refuse(w, "is an agent that was already collected");
    uint32_t before = w->saver->agents.count;
    tino_put_unsigned(w->out, TINO_TAG_AGENT);
    tino_save_agent(w->saver, record);
    if (w->saver->agents.count > before) {
        lua_pushvalue(w->L, index);
        lua_rawseti(w->L, w->agents, (int)w->saver->agents.count);
    }
    return true;
}

// It may leave values on the stack.
static bool write_value(writer *w, int index) {
    lua_State *L = w->L;
    int type = lua_type(L, index);
    const tino_lua_agent *agent = type == LUA_TUSERDATA ? tino_lua_to_agent(L, index) : NULL;
    if (agent)
        return write_agent(w, index, agent);
    if (type == LUA_TNIL)
        tino_put_unsigned(w->out, TINO_TAG_NIL);
    else if (type == LUA_TBOOLEAN)
        tino_put_unsigned(w->out, lua_toboolean(L, index) ? TINO_TAG_TRUE : TINO_TAG_FALSE);
    else if (type == LUA_TNUMBER)
        write_number(w, index);
    else if (lua_rawequal(L, index, TINO_UP_WORLD))
        tino_put_unsigned(w->out, TINO_TAG_WORLD);
    else
        return write_object(w, index);
    return true;
}

// The whole -----------------------------------------------------------------------------------------------------------

// Pops the value, unless it can't be saved.
static bool write_outermost(writer *w) {
    lua_State *L = w->L;
    int index = lua_gettop(L);
    w->trail.skips_levels = false;
    if (!write_value(w, index))
        return false;
    w->trail.skips_levels = true;
    for (int done = 0; done < w->late_count; done++) {
        lua_settop(L, index - 1);
        lua_rawgeti(L, w->late, done + 1);
        if (!write_contents(w, index))
            return false;
    }
    w->late_count = 0;
    lua_settop(L, index - 1);
    return true;
}

// A `mem` is made on first use, so to a hash an empty one is none.
static void push_mem(const writer *w, int number) {
    lua_State *L = w->L;
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_MEMS);
    lua_rawgeti(L, w->agents, number);
    lua_rawget(L, -2);
    lua_remove(L, -2);
    if (!w->saver->hashing || lua_isnil(L, -1))
        return;
    lua_pushnil(L);
    if (lua_next(L, -2)) {
        lua_pop(L, 2);
        return;
    }
    lua_pushnil(L);
    lua_remove(L, -2);
}

// The agents come last, since any value may bring a despawned one.
static bool write_all(writer *w) {
    const tino_saver *saver = w->saver;
    for (uint32_t i = 0; i < saver->tokens.count; i++) {
        w->trail.token = &saver->tokens.items[i];
        tino_lua_push_token(w->L, w->trail.token->token);
        if (!write_outermost(w))
            return false;
    }
    w->trail.token = NULL;
    lua_rawgeti(w->L, TINO_UP_STORE, TINO_STORE_MEM);
    if (!write_outermost(w))
        return false;
    for (uint32_t i = 0; i < saver->agents.count; i++) {
        w->trail.agent = tino_agent_id(saver->world, saver->agents.items[i]);
        push_mem(w, (int)i + 1);
        if (!write_outermost(w))
            return false;
    }
    return true;
}

// Of two names for one value, the first in the alphabet is kept, so that `pairs` decides nothing.
static int push_names(lua_State *L, int options) {
    int names = tino_lua_push_list(L, 0);
    if (!tino_lua_push_option(L, options, "known"))
        return names;
    for (lua_pushnil(L); lua_next(L, names + 1); lua_settop(L, names + 2)) {
        const char *name = tino_lua_string(L, -2, "a name in 'known'");
        lua_pushvalue(L, -1);
        lua_rawget(L, names);
        if (lua_type(L, -2) == LUA_TNUMBER || (!lua_isnil(L, -1) && strcmp(lua_tostring(L, -1), name) < 0))
            continue;
        lua_pop(L, 1);
        lua_pushvalue(L, -2);
        lua_rawset(L, names);
    }
    return names;
}

bool tino_lua_save_values(lua_State *L, tino_saver *saver, tino_lua_keys *keys, int options) {
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    writer w = { .L = L, .saver = saver, .out = &saver->out, .keys = keys };
    w.names = push_names(L, options);
    w.encode = tino_lua_push_option(L, options, "encode") ? lua_gettop(L) : 0;
    lua_createtable(L, 0, (int)saver->tokens.count); // most hold a table
    w.numbers = lua_gettop(L);
    w.late = tino_lua_push_list(L, 0);
    w.entries = tino_lua_push_list(L, 0);
    w.agents = tino_lua_push_list(L, saver->agents.count);
    for (uint32_t i = 0; i < saver->agents.count; i++) {
        tino_lua_push_own_agent(L, saver->agents.items[i]);
        lua_rawseti(L, w.agents, (int)i + 1);
    }
    return write_all(&w);
}
