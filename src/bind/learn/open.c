#include "bind/learn/learn.h"
#include "bind/module.h"
#include "tino/learn_formats.h"

// Takes the text, and the name of its source for errors.
static int l_restore(lua_State *L) {
    const char *text = tino_lua_string(L, 1, "the text"), *source = lua_tostring(L, 2);
    void **learner = tino_lua_new_object(L, &tino_lua_learner_class);
    void **tree = tino_lua_new_object(L, &tino_lua_tree_class);
    tino_allocator allocator = tino_lua_allocator(L);
    tino_learn_restored restored;
    tino_error error;
    if (tino_learn_restore(&allocator, text, lua_rawlen(L, 1), &restored, &error) != TINO_OK)
        return tino_lua_failure(L, &error, source);
    *learner = restored.learner;
    *tree = restored.tree;
    if (restored.tree)
        return tino_lua_return_tree(L, restored.tree);
    lua_pop(L, 1);
    tino_lua_count_bytes(L, lua_rawlen(L, 1));
    return 1;
}

void tino_lua_open_learn(lua_State *L) {
    lua_newtable(L);
    tino_lua_add_tree_functions(L);
    tino_lua_add_learner_functions(L);
    tino_lua_add_example_functions(L);
    lua_pushcfunction(L, l_restore);
    lua_setfield(L, -2, "restore");
}
