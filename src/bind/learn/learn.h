// What the bindings of decision trees share. lua/tino/learn/ checks the options, and hands these files plain lists.
#ifndef TINO_BIND_LEARN_H
#define TINO_BIND_LEARN_H

#include "bind/support.h"
#include "tino/learn.h"

extern const tino_lua_class tino_lua_tree_class, tino_lua_learner_class;

/// Each adds its functions to the table on top.
void tino_lua_add_tree_functions(lua_State *L);
void tino_lua_add_learner_functions(lua_State *L);
void tino_lua_add_example_functions(lua_State *L);

/// The value at `index`, whose string is borrowed. Raises, naming `what`, if it can't be an attribute's or a label.
tino_datum tino_lua_datum(lua_State *L, int index, const char *what);

void tino_lua_push_datum(lua_State *L, tino_datum datum);

/// Each pushes a list.
void tino_lua_push_data(lua_State *L, const tino_datum *data, uint32_t count);
void tino_lua_push_attribute_names(lua_State *L, const tino_schema *schema);

/// Pushes the label and its share, and returns 2.
int tino_lua_push_prediction(lua_State *L, tino_prediction prediction);

/// Pushes a block that the collector frees.
void *tino_lua_push_scratch(lua_State *L, size_t count, size_t item_size);

/// Reads `{ attributes = names, categorical = set of names, target = name }`, and pushes the block that the result
/// borrows.
tino_schema tino_lua_schema(lua_State *L, int index);

/// The option `method` of the table at `index`.
tino_learn_method tino_lua_method(lua_State *L, int index);

/// Raises unless the value at `index` has fields, as a table or an agent has.
void tino_lua_check_example(lua_State *L, int index, const char *what);

/// Tells the collector of the new tree on top, and returns 1.
int tino_lua_return_tree(lua_State *L, const tino_tree *tree);

/// The same, once it has made the tree for `owned`, the empty object on top.
int tino_lua_return_new_tree(lua_State *L, void **owned, const tino_tree_desc *desc);

#endif
