// `world:observe`. The list of observers is replaced, never changed, so one can be added or stopped during an event.
#include "bind/world/engine.h"

// An observer is a list of these.
enum {
    FUNCTION = 1, // false once it is stopped
    TYPES,
    AGENT, // the only one that it hears of; or nil
};

static const char *const TYPE_NAMES[] = { "enter", "exit", "message", "transition", NULL };

static void set_string(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void push_event(lua_State *L, const tino_lua_world *owner, const tino_event *event) {
    int type = 0;
    while (1U << type != event->type)
        type++;
    lua_newtable(L);
    set_string(L, "type", TYPE_NAMES[type]);
    set_string(L, event->type == TINO_EVENT_TRANSITION ? "from" : "name", event->name);
    set_string(L, "path", event->path);
    set_string(L, "to", event->to);
    set_string(L, "cause", event->cause);
    set_string(L, "file", event->source.file);
    if (event->source.file) {
        lua_pushinteger(L, event->source.line);
        lua_setfield(L, -2, "line");
    }
    lua_pushinteger(L, (lua_Integer)tino_world_tick(owner->world));
    lua_setfield(L, -2, "tick");
    tino_lua_push_own_agent(L, event->agent);
    lua_setfield(L, -2, "agent");
    tino_lua_push_own_agent(L, event->sender);
    lua_setfield(L, -2, "sender");
    tino_lua_push_token(L, event->data);
    lua_setfield(L, -2, "data");
}

// Of the observer on top of the stack; 0 once it is stopped.
static unsigned types_wanted(lua_State *L) {
    lua_rawgeti(L, -1, FUNCTION);
    lua_rawgeti(L, -2, TYPES);
    unsigned types = lua_toboolean(L, -2) ? (unsigned)lua_tointeger(L, -1) : 0;
    lua_pop(L, 2);
    return types;
}

static bool wants(lua_State *L, const tino_event *event) {
    lua_rawgeti(L, -1, AGENT);
    const tino_lua_agent *only = lua_touserdata(L, -1);
    lua_pop(L, 1);
    bool is_for_agent =
        !only || (only->handle.slot == event->agent.slot && only->handle.generation == event->agent.generation);
    return is_for_agent && (types_wanted(L) & event->type);
}

void tino_lua_tell_observers(lua_State *L, tino_lua_world *owner, void *context) {
    const tino_event *event = context;
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_TRACEBACK);
    int handler = lua_gettop(L);
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_OBSERVERS);
    int list = lua_gettop(L);
    for (int i = 1; i <= (int)lua_rawlen(L, list); i++, lua_settop(L, list)) {
        lua_rawgeti(L, list, i);
        if (!wants(L, event))
            continue;
        lua_rawgeti(L, -1, FUNCTION);
        push_event(L, owner, event);
        if (lua_pcall(L, 1, 0, handler) != LUA_OK)
            tino_lua_report_error(L, owner, event->agent);
    }
}

// Lists the observers that are not stopped, then the one at `newcomer` unless that is 0, and tells the core what they
// want.
static void renew_list(lua_State *L, int newcomer) {
    lua_newtable(L);
    int list = lua_gettop(L);
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_OBSERVERS);
    int old_count = (int)lua_rawlen(L, -1);
    unsigned types = 0;
    for (int i = 1; i <= old_count + (newcomer != 0); i++, lua_settop(L, list + 1)) {
        if (i <= old_count)
            lua_rawgeti(L, -1, i);
        else
            lua_pushvalue(L, newcomer);
        types |= types_wanted(L);
        if (types_wanted(L) != 0)
            lua_rawseti(L, list, (int)lua_rawlen(L, list) + 1);
    }
    lua_pop(L, 1);
    lua_rawseti(L, TINO_UP_STORE, TINO_STORE_OBSERVERS);
    tino_world_observe(tino_lua_readable(L, lua_touserdata(L, TINO_UP_WORLD)), types);
}

// The observer is its last upvalue.
static int l_stop(lua_State *L) {
    lua_pushboolean(L, false);
    lua_rawseti(L, lua_upvalueindex(TINO_UPVALUE_COUNT + 1), FUNCTION);
    renew_list(L, 0);
    return 0;
}

static unsigned read_types(lua_State *L, int options) {
    if (!tino_lua_push_option(L, options, "types"))
        return TINO_EVENT_ENTER | TINO_EVENT_EXIT | TINO_EVENT_MESSAGE;
    unsigned types = 0;
    for (const char *const *name = tino_lua_to_names(L, -1, "a type of event"); *name; name++) {
        lua_pushstring(L, *name);
        types |= 1U << tino_lua_choice(L, -1, "type of event", TYPE_NAMES);
        lua_pop(L, 1);
    }
    return types;
}

static int l_observe(lua_State *L) {
    static const char *const options[] = { "types", "agent", NULL };
    tino_lua_self_world(L);
    tino_lua_expect(L, 2, LUA_TFUNCTION, "the observer");
    lua_settop(L, 3);
    tino_lua_check_options(L, 3, options);
    unsigned types = read_types(L, 3);
    lua_newtable(L);
    int observer = lua_gettop(L);
    lua_pushvalue(L, 2);
    lua_rawseti(L, observer, FUNCTION);
    lua_pushinteger(L, types);
    lua_rawseti(L, observer, TYPES);
    if (tino_lua_push_option(L, 3, "agent")) {
        if (!tino_lua_to_agent(L, -1))
            tino_lua_raise_not_agent(L, -1, "agent");
        lua_rawseti(L, observer, AGENT);
    }
    renew_list(L, observer);
    for (int upvalue = 1; upvalue <= TINO_UPVALUE_COUNT; upvalue++)
        lua_pushvalue(L, lua_upvalueindex(upvalue));
    lua_pushvalue(L, observer);
    lua_pushcclosure(L, l_stop, TINO_UPVALUE_COUNT + 1);
    return 1;
}

const luaL_Reg tino_lua_world_observe_methods[] = { { "observe", l_observe }, { NULL, NULL } };
