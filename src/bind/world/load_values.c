// Reading the Lua values of a save. Each function pushes one value, which is nil once the input has failed.
#include "bind/path/path.h"
#include "bind/world/places.h"
#include "bind/world/save.h"

#include <inttypes.h>

typedef struct {
    lua_State *L;
    tino_loader *loader;
    tino_input *in;
    // Stack indices.
    int known, decode; ///< or 0
    int restore_learnt;
    int values; ///< by number
    int agents; ///< by slot
    int late;   ///< tables whose contents are yet to come

    uint32_t agent_count; ///< how many of the loader's have their Lua values
    int value_count, late_count;
    int depth;
} reader;

static void read_value(reader *r);

// Agents --------------------------------------------------------------------------------------------------------------

// The core holds the living, and the senders of messages, and it finds their values in the world's own table.
static void make_new_agents(reader *r) {
    lua_State *L = r->L;
    tino_lua_world *owner = lua_touserdata(L, TINO_UP_WORLD);
    tino_lua_reserve_agent(L, owner);
    for (; r->agent_count < r->loader->agents.count; r->agent_count++) {
        tino_agent handle = r->loader->agents.items[r->agent_count];
        tino_lua_agent *agent = lua_touserdata(L, tino_lua_push_newcomer(L, owner));
        agent->handle = handle;
        if (tino_record_of(owner->world, handle)->holds > 0) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, TINO_UP_AGENTS, (int)handle.slot);
        }
        lua_rawseti(L, r->agents, (int)handle.slot);
    }
}

static void read_agent(reader *r) {
    const tino_record *record = tino_load_agent(r->loader);
    if (r->agent_count < r->loader->agents.count)
        make_new_agents(r);
    lua_rawgeti(r->L, r->agents, record ? (int)record->slot : 0);
}

// Tables --------------------------------------------------------------------------------------------------------------

static void number_top(reader *r, int number) {
    lua_pushvalue(r->L, -1);
    lua_rawseti(r->L, r->values, number);
}

static void read_below(reader *r) {
    luaL_checkstack(r->L, TINO_LEVEL_SLOTS, NULL);
    tino_input_expect(r->in, r->depth < TINO_MAX_SAVE_DEPTH, "the depth of a table");
    r->depth++;
    read_value(r);
    r->depth--;
}

static void read_entry(reader *r, int table) {
    lua_State *L = r->L;
    read_below(r);
    read_below(r);
    bool is_key = !lua_isnil(L, -2) && lua_rawequal(L, -2, -2); // NaN is not equal to itself
    if (tino_input_expect(r->in, is_key, "a key"))
        lua_rawset(L, table);
    lua_settop(L, table);
}

/// How many items a table's list has, and how many other entries.
typedef struct {
    int items, entries;
} table_size;

static table_size read_size(reader *r) {
    table_size size = { .items = (int)tino_take_count(r->in, INT32_MAX, "the size of a table") };
    size.entries = (int)tino_take_count(r->in, INT32_MAX, "the size of a table");
    return size;
}

// Fills the table on top.
static void read_contents(reader *r, table_size size) {
    lua_State *L = r->L;
    int table = lua_gettop(L);
    for (int item = 0; item < size.items && tino_input_ok(r->in); item++) {
        read_below(r);
        lua_rawseti(L, table, item + 1);
    }
    for (int entry = 0; entry < size.entries && tino_input_ok(r->in); entry++)
        read_entry(r, table);
    read_below(r);
    if (lua_istable(L, -1))
        lua_setmetatable(L, table);
    else if (!lua_isnil(L, -1))
        tino_input_fail(r->in, TINO_BAD_DATA, "what 'known' has for a saved metatable is a %s", luaL_typename(L, -1));
    lua_settop(L, table);
}

static void read_table(reader *r, int number) {
    table_size size = read_size(r);
    lua_createtable(r->L, size.items, size.entries);
    number_top(r, number);
    read_contents(r, size);
}

static void read_late_table(reader *r) {
    lua_newtable(r->L);
    lua_pushvalue(r->L, -1);
    lua_rawseti(r->L, r->late, ++r->late_count);
}

// Other numbered values -----------------------------------------------------------------------------------------------

static void read_string(reader *r) {
    size_t length = 0;
    const char *bytes = tino_take_bytes(r->in, &length);
    lua_pushlstring(r->L, bytes, length);
}

static void read_grid(reader *r) {
    void **object = tino_lua_new_object(r->L, &tino_lua_grid_class);
    *object = tino_load_grid(r->in, &r->loader->allocator);
}

static void read_learnt(reader *r) {
    lua_pushvalue(r->L, r->restore_learnt);
    read_string(r);
    lua_call(r->L, 1, 2);
    if (lua_isnil(r->L, -2))
        tino_input_fail(r->in, TINO_BAD_DATA, "a tree or a learner in the save can't be read: %s",
                        lua_tostring(r->L, -1));
    lua_pop(r->L, 1);
}

static void read_known(reader *r) {
    lua_State *L = r->L;
    read_string(r);
    lua_pushvalue(L, -1);
    if (r->known != 0)
        lua_rawget(L, r->known);
    if (r->known == 0 || lua_isnil(L, -1))
        tino_input_fail(r->in, TINO_NOT_FOUND, "the save needs '%.255s' in the option 'known'", lua_tostring(L, -2));
    lua_remove(L, -2);
}

static void read_encoded(reader *r) {
    lua_State *L = r->L;
    if (r->decode == 0)
        tino_input_fail(r->in, TINO_NOT_FOUND, "the save needs the option 'decode'");
    read_below(r);
    if (!tino_input_ok(r->in))
        return;
    lua_pushvalue(L, r->decode);
    lua_insert(L, -2);
    lua_call(L, 1, 1);
    if (lua_isnil(L, -1))
        tino_input_fail(r->in, TINO_NOT_FOUND, "'decode' gave nil for a value in the save");
}

static void read_numbered(reader *r, tino_tag tag) {
    int number = ++r->value_count;
    if (tag == TINO_TAG_STRING)
        read_string(r);
    else if (tag == TINO_TAG_TABLE)
        read_table(r, number);
    else if (tag == TINO_TAG_LATE_TABLE)
        read_late_table(r);
    else if (tag == TINO_TAG_GRID)
        read_grid(r);
    else if (tag == TINO_TAG_LEARNT)
        read_learnt(r);
    else if (tag == TINO_TAG_KNOWN)
        read_known(r);
    else
        read_encoded(r);
    number_top(r, number);
}

// Any value -----------------------------------------------------------------------------------------------------------

static void read_integer(reader *r) {
    int64_t integer = tino_take_signed(r->in);
    bool is_exact =
        TINO_LUA_HAS_INTEGERS || ((double)integer < -(double)INT64_MIN && (int64_t)(double)integer == integer);
    if (!is_exact)
        tino_input_fail(r->in, TINO_LIMIT, "the save has the integer %" PRId64 ", which this Lua can't hold", integer);
    lua_pushinteger(r->L, (lua_Integer)integer);
}

static void read_plain(reader *r, tino_tag tag) {
    lua_State *L = r->L;
    if (tag == TINO_TAG_FALSE || tag == TINO_TAG_TRUE)
        lua_pushboolean(L, tag == TINO_TAG_TRUE);
    else if (tag == TINO_TAG_INTEGER)
        read_integer(r);
    else if (tag == TINO_TAG_FLOAT)
        lua_pushnumber(L, tino_take_double(r->in));
    else if (tag == TINO_TAG_AGENT)
        read_agent(r);
    else if (tag == TINO_TAG_WORLD)
        lua_pushvalue(L, TINO_UP_WORLD);
    else if (tag == TINO_TAG_WORLD_GRID)
        tino_lua_push_world_grid(L);
    else if (tag == TINO_TAG_AGAIN)
        lua_rawgeti(L, r->values, (int)tino_take_up_to(r->in, (uint64_t)r->value_count, "a value's number"));
    else
        lua_pushnil(L);
}

static void read_value(reader *r) {
    tino_tag tag = (tino_tag)tino_take_up_to(r->in, TINO_TAG_ENCODED, "a value's kind");
    if (tag > TINO_TAG_AGAIN)
        read_numbered(r, tag);
    else
        read_plain(r, tag);
    if (tino_input_expect(r->in, tag == TINO_TAG_NIL || !lua_isnil(r->L, -1), "a value"))
        return;
    lua_pop(r->L, 1);
    lua_pushnil(r->L);
}

// The whole -----------------------------------------------------------------------------------------------------------

static void read_outermost(reader *r) {
    read_value(r);
    for (int done = 0; done < r->late_count && tino_input_ok(r->in); done++) {
        lua_rawgeti(r->L, r->late, done + 1);
        read_contents(r, read_size(r));
        lua_pop(r->L, 1);
    }
    r->late_count = 0;
}

static void read_mem(reader *r, uint32_t index) {
    lua_State *L = r->L;
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_MEMS);
    int mems = lua_gettop(L);
    lua_rawgeti(L, r->agents, (int)r->loader->agents.items[index].slot);
    read_outermost(r);
    if (!lua_isnil(L, -1) && tino_input_expect(r->in, lua_istable(L, -1), "an agent's mem"))
        tino_lua_attach(L, mems, mems + 1);
    lua_settop(L, mems - 1);
}

static void read_all(reader *r) {
    lua_State *L = r->L;
    tino_loader *loader = r->loader;
    tino_locator *locate = tino_lua_locator(L);
    for (uint32_t i = 0; i < loader->tokens.count && tino_input_ok(r->in); i++) {
        read_outermost(r);
        tino_loader_give_token(loader, i, tino_lua_token(L, -1), locate);
        lua_pop(L, 1);
    }
    read_outermost(r);
    if (tino_input_expect(r->in, lua_istable(L, -1), "the world's mem"))
        lua_rawseti(L, TINO_UP_STORE, TINO_STORE_MEM);
    for (uint32_t i = 0; i < loader->agents.count && tino_input_ok(r->in); i++)
        read_mem(r, i);
}

void tino_lua_load_values(lua_State *L, tino_loader *loader, int options, int restore_learnt) {
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    reader r = { .L = L, .loader = loader, .in = &loader->in, .restore_learnt = restore_learnt };
    r.known = tino_lua_push_option(L, options, "known") ? lua_gettop(L) : 0;
    r.decode = tino_lua_push_option(L, options, "decode") ? lua_gettop(L) : 0;
    r.values = tino_lua_push_list(L, 0);
    r.late = tino_lua_push_list(L, 0);
    r.agents = tino_lua_push_list(L, loader->agents.count);
    make_new_agents(&r);
    read_all(&r);
}
