// `world:save`, `world:hash`, and the making of a restored world. The world is frozen while Lua values are written or
// read, since the game's `encode` and `decode`, and any finaliser, run meanwhile.
#include "bind/world/save.h"

#include "bind/path/path.h"

#include <inttypes.h>
#include <stdio.h>

// Calls `function` as a method of this world, with the caller's arguments and then `context`. It leaves the results,
// or the error, in place of the arguments. What `context` owns can so be freed before an error goes on.
static bool call_protected(lua_State *L, lua_CFunction function, void *context) {
    int arguments = lua_gettop(L);
    for (int i = 1; i <= TINO_UPVALUE_COUNT; i++)
        lua_pushvalue(L, lua_upvalueindex(i));
    lua_pushcclosure(L, function, TINO_UPVALUE_COUNT);
    lua_insert(L, 1);
    lua_pushlightuserdata(L, context);
    return lua_pcall(L, arguments + 1, LUA_MULTRET, 0) == LUA_OK;
}

// Saving --------------------------------------------------------------------------------------------------------------

enum {
    SAVE_OPTIONS = 2,
    SAVE_JOB,
};

typedef struct {
    bool hashing, with_values;
    tino_saver saver;
    tino_lua_keys keys;
} save_job;

static int write_job(lua_State *L) {
    save_job *job = lua_touserdata(L, SAVE_JOB);
    tino_lua_world *owner = lua_touserdata(L, TINO_UP_WORLD);
    tino_saver *saver = &job->saver;
    tino_error error;
    tino_lua_check(L, tino_saver_begin(saver, tino_lua_readable(L, owner), TINO_SAVED_BY_LUA, job->hashing, &error),
                   &error);
    owner->writable = NULL;
    owner->is_being_saved = true;
    if (job->with_values && !tino_lua_save_values(L, saver, &job->keys, SAVE_OPTIONS)) {
        lua_pushnil(L);
        lua_insert(L, -2);
        return 2;
    }
    uint64_t hash = 0;
    tino_lua_check(L, tino_saver_finish(saver, &hash, &error), &error);
    char digits[sizeof "0123456789abcdef"];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    if (job->hashing)
        lua_pushstring(L, digits);
    else
        lua_pushlstring(L, saver->out.data, saver->out.length);
    return 1;
}

static int write_world(lua_State *L, tino_lua_world *owner, save_job job) {
    tino_world *writable = owner->writable;
    bool was_being_saved = owner->is_being_saved;
    lua_settop(L, SAVE_OPTIONS);
    bool ended = call_protected(L, write_job, &job);
    owner->is_being_saved = was_being_saved;
    owner->writable = writable;
    tino_free(&job.saver.out.allocator, job.keys.items);
    tino_saver_free(&job.saver);
    return ended ? lua_gettop(L) : lua_error(L);
}

static int l_save(lua_State *L) {
    static const char *const options[] = { "known", "encode", NULL };
    tino_lua_world *owner = tino_lua_self_world(L);
    lua_settop(L, SAVE_OPTIONS);
    tino_lua_check_options(L, SAVE_OPTIONS, options);
    if (tino_lua_push_option(L, SAVE_OPTIONS, "known"))
        tino_lua_expect(L, -1, LUA_TTABLE, "known");
    if (tino_lua_push_option(L, SAVE_OPTIONS, "encode"))
        tino_lua_expect(L, -1, LUA_TFUNCTION, "encode");
    return write_world(L, owner, (save_job){ .with_values = true });
}

static int l_hash(lua_State *L) {
    static const char *const options[] = { "mem", NULL };
    tino_lua_world *owner = tino_lua_self_world(L);
    tino_lua_check_options(L, SAVE_OPTIONS, options);
    bool with_values = tino_lua_boolean_option(L, SAVE_OPTIONS, "mem", true);
    return write_world(L, owner, (save_job){ .hashing = true, .with_values = with_values });
}

const luaL_Reg tino_lua_world_save_methods[] = { { "save", l_save }, { "hash", l_hash }, { NULL, NULL } };

// Restoring -----------------------------------------------------------------------------------------------------------

enum {
    RESTORE_TEXT = 2,
    RESTORE_BEHAVIOURS,
    RESTORE_OPTIONS,
    RESTORE_LEARNT,
    RESTORE_LOADER,
};

static void discard_core(tino_lua_world *owner) {
    tino_world *world = owner->world;
    owner->world = owner->writable = NULL;
    tino_world_destroy(world);
}

// The saved world takes the place of the empty one that the Lua value was made with.
static tino_status load_core(lua_State *L, tino_lua_world *owner, tino_loader *loader, tino_error *error) {
    tino_named_value few[TINO_FEW_VALUES];
    tino_restore_desc desc = { .world.allocator = tino_lua_allocator(L), .keep = true };
    if (tino_lua_push_option(L, RESTORE_OPTIONS, "vars"))
        desc.world.variables = tino_lua_to_values(L, -1, "vars", false, few);
    desc.definitions = tino_lua_to_definitions(L, RESTORE_BEHAVIOURS, &desc.definition_count);
    size_t length = 0;
    const char *text = lua_tolstring(L, RESTORE_TEXT, &length);
    discard_core(owner);
    tino_status status = tino_loader_begin(loader, text, length, TINO_SAVED_BY_LUA, &desc, error);
    owner->world = loader->world;
    return status;
}

static void adopt_grid_and_variables(lua_State *L, const tino_world *world) {
    if (tino_world_grid(world)) {
        tino_lua_push_grid(L, tino_world_grid(world));
        lua_rawseti(L, TINO_UP_STORE, TINO_STORE_GRID);
    }
    tino_lua_hide_members(L, TINO_UP_STORE, world);
}

static int read_job(lua_State *L) {
    tino_loader *loader = lua_touserdata(L, RESTORE_LOADER);
    tino_lua_world *owner = lua_touserdata(L, TINO_UP_WORLD);
    int faults = tino_lua_push_list(L, 0);
    tino_error error;
    if (load_core(L, owner, loader, &error) != TINO_OK)
        return tino_lua_failure(L, &error, NULL);
    adopt_grid_and_variables(L, owner->world);
    tino_lua_load_values(L, loader, RESTORE_OPTIONS, RESTORE_LEARNT);
    tino_callbacks callbacks = tino_lua_callbacks(owner);
    if (tino_loader_end_reading(loader, &callbacks, &error) != TINO_OK)
        return tino_lua_failure(L, &error, NULL);
    owner->writable = owner->world;
    tino_lua_list_faults(L, faults);
    tino_lua_enter(L, owner);
    tino_status status = tino_loader_finish(loader, &error);
    tino_lua_list_faults(L, 0);
    tino_lua_leave(L, owner);
    if (status != TINO_OK)
        return tino_lua_failure(L, &error, NULL);
    lua_pushvalue(L, faults);
    return 1;
}

// Gives the list of its hooks' errors, or `nil, message`. A world that fails is destroyed, in case `decode` kept it.
int tino_lua_restore(lua_State *L) {
    tino_lua_world *owner = tino_lua_self_world(L);
    lua_settop(L, RESTORE_LEARNT);
    tino_lua_expect(L, RESTORE_TEXT, LUA_TSTRING, "the save");
    tino_lua_expect(L, RESTORE_BEHAVIOURS, LUA_TTABLE, "the behaviours");
    tino_loader loader = { 0 };
    bool ended = call_protected(L, read_job, &loader);
    tino_loader_free(&loader);
    if (!ended || lua_isnil(L, 1))
        discard_core(owner);
    return ended ? lua_gettop(L) : lua_error(L);
}
