// An order for a table's keys, since that of `pairs` changes from run to run and a hash may not.
#include "bind/world/save.h"

#include <stdlib.h>

enum {
    RANK_BOOLEAN,
    RANK_NUMBER,
    RANK_STRING,
    RANK_AGENT,
    RANK_OTHER, // and up, by Lua's type
};

bool tino_lua_rank_key(lua_State *L, int index, tino_lua_key *key) {
    int type = lua_type(L, index);
    const tino_lua_agent *agent = type == LUA_TUSERDATA ? tino_lua_to_agent(L, index) : NULL;
    size_t length = 0;
    *key = (tino_lua_key){ .rank = RANK_OTHER + type };
    if (type == LUA_TSTRING) {
        *key = (tino_lua_key){ .rank = RANK_STRING, .string = lua_tolstring(L, index, &length) };
        key->integer = (int64_t)length;
    } else if (type == LUA_TNUMBER) {
        *key = (tino_lua_key){ RANK_NUMBER, .number = lua_tonumber(L, index),
                               .integer = lua_tointegerx(L, index, &(int){ 0 }) };
    } else if (type == LUA_TBOOLEAN) {
        *key = (tino_lua_key){ RANK_BOOLEAN, .integer = lua_toboolean(L, index) };
    } else if (agent) {
        *key = (tino_lua_key){ RANK_AGENT, .integer = (int64_t)tino_agent_id(agent->owner->world, agent->handle) };
    }
    return key->rank < RANK_OTHER;
}

static int compare_keys(const void *first, const void *second) {
    const tino_lua_key *a = first;
    const tino_lua_key *b = second;
    if (a->rank != b->rank)
        return a->rank - b->rank;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    if (a->integer != b->integer)
        return a->integer < b->integer ? -1 : 1;
    return a->string ? memcmp(a->string, b->string, (size_t)a->integer) : 0;
}

void tino_lua_sort_keys(tino_lua_key *keys, size_t count) {
    if (count > 1)
        qsort(keys, count, sizeof *keys, compare_keys);
}

// Digests -------------------------------------------------------------------------------------------------------------

// Anything that has no order counts by its type alone.
static uint64_t digest_plain(lua_State *L, int index) {
    tino_lua_key key;
    tino_lua_rank_key(L, index, &key);
    uint64_t digest = tino_digest_join((uint64_t)key.rank, (uint64_t)key.integer);
    if (key.string)
        return tino_digest_join(digest, tino_digest(key.string, (size_t)key.integer));
    return tino_digest_join(digest, tino_double_bits(key.number));
}

static uint64_t digest_shallow(lua_State *L, int index) {
    index = lua_absindex(L, index);
    uint64_t digest = digest_plain(L, index);
    if (!lua_istable(L, index))
        return digest;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        digest += tino_digest_join(digest_plain(L, -2), digest_plain(L, -1));
    return digest;
}

uint64_t tino_lua_digest_entry(lua_State *L) {
    return tino_digest_join(digest_shallow(L, -2), digest_shallow(L, -1));
}
