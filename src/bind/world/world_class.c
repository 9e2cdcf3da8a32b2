// Worlds as Lua values: making them, and their variables, fields and methods by name.
#include "bind/world/engine.h"
#include "bind/world/places.h"
#include "bind/world/save.h"

#include <string.h>

typedef enum {
    FIELD_TICK,
    FIELD_TIME,
    FIELD_DT,
    FIELD_GRID,
    FIELD_MEM
} world_field;

static const char *const FIELDS[] = { "tick", "time", "dt", "grid", "mem", NULL };

static const luaL_Reg *const METHODS[] = {
    tino_lua_world_life_methods,  tino_lua_world_message_methods, tino_lua_world_observe_methods,
    tino_lua_world_place_methods, tino_lua_world_save_methods,
};

// In a world's metatable, which is locked.
static const char INTERNALS_KEY[] = "tino.internals";

void tino_lua_refuse(lua_State *L, const tino_lua_world *owner) {
    tino_lua_raise(L, "%s",
                   owner->world ? "the world can't be changed while it is being drawn, saved or restored"
                                : "this world was already collected");
}

tino_lua_world *tino_lua_self_world(lua_State *L) {
    if (!lua_rawequal(L, 1, TINO_UP_WORLD))
        tino_lua_raise(L, "self must be the world that this method came from, got %s (methods are called with ':')",
                       luaL_typename(L, 1));
    return lua_touserdata(L, 1);
}

void tino_lua_push_method(lua_State *L, lua_CFunction function, int upvalues) {
    for (int i = 0; i < TINO_UPVALUE_COUNT; i++)
        lua_pushvalue(L, upvalues + i);
    lua_pushcclosure(L, function, TINO_UPVALUE_COUNT);
}

// Members -------------------------------------------------------------------------------------------------------------

// Pushes the table of members, then the member whose name is at index 2. Gives its Lua type.
static int push_member(lua_State *L) {
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_WORLD_MEMBERS);
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    return lua_type(L, -1);
}

// Comes after `push_member` has found nothing.
static tino_symbol read_variable(lua_State *L, const tino_world *world, tino_value *value) {
    tino_hint hint = { .wrong = tino_lua_string(L, 2, "the name of a world's variable") };
    tino_symbol name = tino_world_find_symbol(world, hint.wrong);
    if (tino_world_get(world, name, value))
        return name;
    for (size_t i = 0; tino_world_variable_name(world, i); i++)
        tino_hint_offer(&hint, tino_world_variable_name(world, i));
    for (; lua_next(L, -2); lua_pop(L, 1))
        tino_hint_offer(&hint, lua_tostring(L, -2));
    tino_lua_raise(L, "the world has no variable '%.255s'%s", hint.wrong, tino_hint_text(&hint));
}

static void push_field(lua_State *L, const tino_world *world, world_field field) {
    if (field == FIELD_TICK)
        lua_pushinteger(L, (lua_Integer)tino_world_tick(world));
    else if (field == FIELD_TIME)
        lua_pushnumber(L, (double)tino_world_tick(world) / tino_world_rate(world));
    else if (field == FIELD_DT)
        lua_pushnumber(L, 1 / tino_world_rate(world));
    else if (field == FIELD_GRID)
        tino_lua_push_world_grid(L);
    else
        lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_MEM);
}

static int l_index(lua_State *L) {
    int type = push_member(L);
    if (type == LUA_TFUNCTION)
        return 1;
    const tino_world *world = tino_lua_readable(L, lua_touserdata(L, TINO_UP_WORLD));
    tino_value value;
    if (type == LUA_TNUMBER) {
        push_field(L, world, (world_field)lua_tointeger(L, -1));
    } else {
        read_variable(L, world, &value);
        tino_lua_push_value(L, &value);
    }
    return 1;
}

static int l_write(lua_State *L) {
    tino_world *world = tino_lua_writable(L, lua_touserdata(L, TINO_UP_WORLD));
    int type = push_member(L);
    if (type == LUA_TNUMBER && lua_tointeger(L, -1) == FIELD_MEM) {
        tino_lua_expect(L, 3, LUA_TTABLE, "mem");
        lua_pushvalue(L, 3);
        lua_rawseti(L, TINO_UP_STORE, TINO_STORE_MEM);
        return 0;
    }
    if (type == LUA_TNUMBER && lua_tointeger(L, -1) == FIELD_GRID) {
        tino_lua_set_world_grid(L, world, 3);
        return 0;
    }
    if (type != LUA_TNIL)
        tino_lua_raise(L, "a world's '%s' can't be written", lua_tostring(L, 2));
    tino_value value;
    tino_symbol name = read_variable(L, world, &value);
    if (lua_isnil(L, 3) && value.type != TINO_REF)
        tino_lua_raise(L, "'%s' holds a %s, not nil", lua_tostring(L, 2), tino_type_name(value.type));
    value = tino_lua_to_value(L, 3, lua_tostring(L, 2), true);
    tino_error error;
    tino_lua_check(L, tino_world_set(world, name, &value, &error), &error);
    return 0;
}

// Another finaliser may have saved the world, and a script may then be in the middle of one of its methods. Only
// hooks and saves hold on to the core while they call a script, which may resume another coroutine.
static bool is_in_use(lua_State *L, const tino_lua_world *owner) {
    bool in_use = tino_world_busy(owner->world) || owner->is_being_saved;
    lua_Debug frame;
    for (int level = 1; !in_use && lua_getstack(L, level, &frame); level++, lua_settop(L, 1)) {
        lua_getinfo(L, "f", &frame);
        in_use = lua_iscfunction(L, -1) && lua_getupvalue(L, -1, 1) && lua_rawequal(L, -1, TINO_UP_WORLD);
    }
    return in_use;
}

static int l_finalise(lua_State *L) {
    tino_lua_world *owner = lua_touserdata(L, TINO_UP_WORLD);
    tino_world *world = owner->world;
    if (world && is_in_use(L, owner)) {
        tino_lua_finalise_again(L, TINO_UP_WORLD);
        return 0;
    }
    owner->world = owner->writable = NULL;
    tino_world_destroy(world);
    return 0;
}

// Making one ----------------------------------------------------------------------------------------------------------

static void add_methods(lua_State *L, const luaL_Reg *methods, int upvalues) {
    for (; methods->name; methods++) {
        tino_lua_push_method(L, methods->func, upvalues);
        lua_setfield(L, -2, methods->name);
    }
}

static void set_metatable(lua_State *L, int upvalues) {
    static const luaL_Reg metamethods[] = {
        { "__index", l_index },
        { "__newindex", l_write },
        { "__gc", l_finalise },
        { NULL, NULL },
    };
    lua_newtable(L);
    add_methods(L, metamethods, upvalues);
    tino_lua_share_world_accessors(L, upvalues);
    lua_pushliteral(L, "tino.world");
    lua_setfield(L, -2, "__metatable");
    tino_lua_name_metatable(L, "tino.world");
    lua_newtable(L);
    add_methods(L, tino_lua_world_internals, upvalues);
    lua_setfield(L, -2, INTERNALS_KEY);
    lua_setmetatable(L, upvalues);
}

void tino_lua_hide_members(lua_State *L, int store, const tino_world *world) {
    lua_rawgeti(L, store, TINO_STORE_WORLD_MEMBERS);
    for (size_t i = 0; tino_world_variable_name(world, i); i++) {
        lua_pushnil(L);
        lua_setfield(L, -2, tino_world_variable_name(world, i));
    }
    lua_pop(L, 1);
}

static void store_members(lua_State *L, int upvalues, int extra) {
    lua_newtable(L);
    for (size_t i = 0; i < sizeof METHODS / sizeof METHODS[0]; i++)
        add_methods(L, METHODS[i], upvalues);
    for (int field = 0; FIELDS[field]; field++) {
        lua_pushinteger(L, field);
        lua_setfield(L, -2, FIELDS[field]);
    }
    for (lua_pushnil(L); lua_next(L, extra);)
        lua_setfield(L, -3, tino_lua_string(L, -2, "a method's name"));
    lua_rawseti(L, TINO_STORE_AT(upvalues), TINO_STORE_WORLD_MEMBERS);
}

// Callbacks must not allocate, so each slot that they write exists from the start, and so does the tokens' free list.
static void push_tables(lua_State *L) {
    static const int TABLES[] = { TINO_STORE_OBSERVERS, TINO_STORE_MEM, TINO_STORE_NAMES };
    lua_newtable(L);
    lua_newtable(L);
    lua_pushboolean(L, false);
    int first_token = luaL_ref(L, -2);
    luaL_unref(L, -1, first_token);
    lua_createtable(L, TINO_STORE_FIRST_METHOD, 0);
    for (int slot = 1; slot < TINO_STORE_FIRST_METHOD; slot++) {
        lua_pushboolean(L, false);
        lua_rawseti(L, -2, slot);
    }
    for (size_t i = 0; i < sizeof TABLES / sizeof TABLES[0]; i++) {
        lua_newtable(L);
        lua_rawseti(L, -2, TABLES[i]);
    }
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, TINO_LUA_ATTACHED_MODE);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_rawseti(L, -2, TINO_STORE_MEMS);
}

// Takes the options, then a table of further methods, written in Lua.
static int l_world(lua_State *L) {
    static const char *const options[] = { "seed", "rate", "vars", "on_error", NULL };
    const int default_rate = 60;
    lua_settop(L, 2);
    tino_lua_check_options(L, 1, options);
    tino_lua_expect(L, 2, LUA_TTABLE, "the world's methods");
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    tino_named_value few[TINO_FEW_VALUES];
    tino_world_desc desc = { .allocator = tino_lua_allocator(L) };
    desc.seed = (uint64_t)tino_lua_integer_option(L, 1, "seed", 1, INT64_MIN, INT64_MAX);
    desc.rate = tino_lua_number_option(L, 1, "rate", default_rate);
    if (desc.rate == 0)
        tino_lua_raise(L, "the rate must be above zero");
    if (tino_lua_push_option(L, 1, "vars"))
        desc.variables = tino_lua_to_values(L, -1, "vars", false, few);

    tino_lua_world *owner = tino_lua_new_bare_userdata(L, sizeof *owner);
    memset(owner, 0, sizeof *owner);
    int upvalues = lua_gettop(L);
    push_tables(L);
    if (tino_lua_push_option(L, 1, "on_error")) {
        tino_lua_expect(L, -1, LUA_TFUNCTION, "on_error");
        lua_rawseti(L, TINO_STORE_AT(upvalues), TINO_STORE_ON_ERROR);
    }
    set_metatable(L, upvalues);
    store_members(L, upvalues, 2);
    tino_lua_store_agent_class(L, upvalues);
    tino_lua_store_callback_helpers(L, upvalues);
    desc.callbacks = tino_lua_callbacks(owner);
    tino_error error;
    tino_lua_check(L, tino_world_create(&desc, &owner->world, &error), &error);
    owner->writable = owner->world;
    tino_lua_hide_members(L, TINO_STORE_AT(upvalues), owner->world);
    lua_pushvalue(L, upvalues);
    return 1;
}

// Gives the table of a world's methods that only tino's Lua half calls.
static int l_internals(lua_State *L) {
    if (!luaL_getmetafield(L, 1, INTERNALS_KEY))
        tino_lua_raise(L, "expected a tino.world, got %s (methods are called with ':')", luaL_typename(L, 1));
    return 1;
}

static int l_freeze(lua_State *L) {
    lua_settop(L, 2);
    l_internals(L);
    lua_getfield(L, -1, "freeze");
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    lua_call(L, 2, 0);
    return 0;
}

void tino_lua_open_worlds(lua_State *L) {
    static const luaL_Reg functions[] = {
        { "world", l_world },
        { "internals", l_internals },
        { "freeze", l_freeze },
        { NULL, NULL },
    };
    luaL_setfuncs(L, functions, 0);
    lua_pushlightuserdata(L, (void *)&tino_lua_ref_marker);
    lua_setfield(L, -2, "ref");
}
