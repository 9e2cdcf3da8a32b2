// The benchmark's guards and workers as a C programmer would write them: an array of structs, and a switch.
#include "bind/compat.h"
#include "tino/base.h"

TINO_API int luaopen_bench_switch(lua_State *L);

static lua_Number number_at(lua_State *L, int table, int index) {
    lua_rawgeti(L, table, index);
    lua_Number number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

static void add_state(lua_State *L, int index, const char *name) {
    lua_pushstring(L, name);
    lua_rawseti(L, -2, index + 1);
}

// Guards --------------------------------------------------------------------------------------------------------------

enum {
    SEARCH,
    ATTACK,
    RECHARGE,
    FLEE,
    DEAD
};
enum {
    ENERGY,
    ENEMY_DIST,
    AMMO
};
enum {
    FLEE_TICKS = 90,
    STEPS = 600
};

typedef struct {
    double values[3];
    int state, calm_at;
} guard;

typedef struct {
    int who, value;
} guard_write;

typedef struct {
    int count, transitions;
    int variables[STEPS];
    int writes_a_step;
    guard_write *writes;
    guard items[];
} guards;

// Copies the frame on top of the stack.
static void read_frame(lua_State *L, guards *all, int step) {
    static const char *const NAMES[] = { "energy", "enemy_dist", "ammo", NULL };
    lua_getfield(L, -1, "name");
    all->variables[step] = luaL_checkoption(L, -1, NULL, NAMES);
    lua_getfield(L, -2, "who");
    lua_getfield(L, -3, "values");
    all->writes_a_step = (int)lua_rawlen(L, -1);
    for (int k = 0; k < all->writes_a_step; k++) {
        int who = lua_isnil(L, -2) ? k : (int)number_at(L, -2, k + 1) - 1;
        all->writes[step * all->writes_a_step + k] = (guard_write){ who, (int)number_at(L, -1, k + 1) };
    }
    lua_pop(L, 4);
}

static int l_guards(lua_State *L) {
    size_t count = (size_t)luaL_checkinteger(L, 1);
    guards *all = lua_newuserdata(L, sizeof *all + count * (sizeof(guard) + STEPS * sizeof(guard_write)));
    *all = (guards){ .count = (int)count, .writes = (guard_write *)(all->items + count) };
    for (size_t i = 0; i < count; i++)
        all->items[i] = (guard){ .values = { [ENERGY] = 100, [ENEMY_DIST] = 100, [AMMO] = 10 } };
    for (int step = 0; step < STEPS; step++) {
        lua_rawgeti(L, 2, step + 1);
        read_frame(L, all, step);
    }
    return 1;
}

static int l_write_guards(lua_State *L) {
    guards *all = lua_touserdata(L, 1);
    int step = (int)lua_tointeger(L, 2) - 1;
    const guard_write *writes = all->writes + step * all->writes_a_step;
    for (int k = 0; k < all->writes_a_step; k++)
        all->items[writes[k].who].values[all->variables[step]] = writes[k].value;
    return 0;
}

static int next_state(const guard *self, int tick) {
    double energy = self->values[ENERGY];
    double distance = self->values[ENEMY_DIST];
    switch (self->state) {
    case SEARCH:
        if (energy < 30)
            return RECHARGE;
        return distance < 30 && self->values[AMMO] > 0 ? ATTACK : SEARCH;
    case ATTACK:
        if (energy < 20 || self->values[AMMO] <= 0)
            return FLEE;
        return distance > 40 ? SEARCH : ATTACK;
    case RECHARGE:
        if (distance < 10)
            return FLEE;
        if (energy >= 80)
            return SEARCH;
        return energy <= 0 ? DEAD : RECHARGE;
    case FLEE:
        if (energy <= 0)
            return DEAD;
        return tick >= self->calm_at ? SEARCH : FLEE;
    default:
        return energy >= 50 ? SEARCH : DEAD;
    }
}

static int l_step_guards(lua_State *L) {
    guards *all = lua_touserdata(L, 1);
    int tick = (int)lua_tointeger(L, 2);
    for (guard *self = all->items; self < all->items + all->count; self++) {
        for (int to = next_state(self, tick); to != self->state; to = next_state(self, tick)) {
            self->state = to;
            self->calm_at = tick + FLEE_TICKS;
            all->transitions++;
        }
    }
    return 0;
}

static int l_guard_states(lua_State *L) {
    static const char *const NAMES[] = { "search", "attack", "recharge", "flee", "dead" };
    const guards *all = lua_touserdata(L, 1);
    lua_pushinteger(L, all->transitions);
    lua_newtable(L);
    for (int i = 0; i < all->count; i++)
        add_state(L, i, NAMES[all->items[i].state]);
    return 2;
}

// Workers -------------------------------------------------------------------------------------------------------------

typedef struct {
    double energy, effort;
    bool resting;
} worker;

typedef struct {
    int count, transitions;
    worker items[];
} workers;

static int l_workers(lua_State *L) {
    size_t count = lua_rawlen(L, 1);
    workers *all = lua_newuserdata(L, sizeof *all + count * sizeof(worker));
    *all = (workers){ .count = (int)count };
    for (int i = 0; i < all->count; i++) {
        lua_rawgeti(L, 1, i + 1);
        lua_getfield(L, -1, "energy");
        lua_getfield(L, -2, "effort");
        all->items[i] = (worker){ lua_tonumber(L, -2), lua_tonumber(L, -1), false };
        lua_pop(L, 3);
    }
    return 1;
}

static int l_step_workers(lua_State *L) {
    workers *all = lua_touserdata(L, 1);
    double dt = lua_tonumber(L, 2);
    for (worker *self = all->items; self < all->items + all->count; self++) {
        if (self->resting ? self->energy > 90 : self->energy < 20) {
            self->resting = !self->resting;
            all->transitions++;
        }
        self->energy += (self->resting ? 120 : -self->effort) * dt;
    }
    return 0;
}

static int l_worker_states(lua_State *L) {
    const workers *all = lua_touserdata(L, 1);
    double energy = 0;
    lua_pushinteger(L, all->transitions);
    lua_newtable(L);
    for (int i = 0; i < all->count; i++) {
        add_state(L, i, all->items[i].resting ? "rest" : "work");
        energy += all->items[i].energy;
    }
    lua_pushnumber(L, energy);
    return 3;
}

int luaopen_bench_switch(lua_State *L) {
    static const luaL_Reg functions[] = {
        { "guards", l_guards },
        { "write_guards", l_write_guards },
        { "step_guards", l_step_guards },
        { "guard_states", l_guard_states },
        { "workers", l_workers },
        { "step_workers", l_step_workers },
        { "worker_states", l_worker_states },
        { NULL, NULL },
    };
    luaL_newlib(L, functions);
    return 1;
}
