// Lists of rows: reading them from CSV, and learning from them.
#include "bind/learn/learn.h"

#include "tino/learn_formats.h"

// Arguments of the functions that learn.
enum {
    ROWS = 1,
    OPTIONS
};

static void destroy_examples(void *examples) {
    tino_examples_destroy(examples);
}

static void destroy_table(void *table) {
    tino_table_destroy(table);
}

static const tino_lua_class EXAMPLES_CLASS = { .name = "tino.examples", .destroy = destroy_examples };
static const tino_lua_class TABLE_CLASS = { .name = "tino.table", .destroy = destroy_table };

// These objects are large and the collector can't see that, so they go as soon as they have served.
static void release(const tino_lua_class *type, void **owned) {
    type->destroy(*owned);
    *owned = NULL;
}

// Reading CSV ---------------------------------------------------------------------------------------------------------

// The list of column names is on top.
static void push_row(lua_State *L, const tino_table *table, uint32_t row) {
    uint32_t columns = tino_table_columns(table);
    lua_createtable(L, 0, (int)columns);
    for (uint32_t column = 0; column < columns; column++) {
        lua_rawgeti(L, -2, (int)column + 1);
        tino_lua_push_datum(L, tino_table_cell(table, row, column));
        lua_rawset(L, -3);
    }
}

// Takes the text, the options, and the name of the source for errors.
static int l_parse_csv(lua_State *L) {
    static const char *const options[] = { "decimal", NULL }, *const marks[] = { ".", ",", NULL };
    const char *text = tino_lua_string(L, 1, "the text"), *source = lua_tostring(L, 3);
    tino_lua_check_options(L, 2, options);
    int mark = tino_lua_choice_option(L, 2, "decimal", -1, marks);
    tino_table_desc desc = { tino_lua_allocator(L), (char)(mark < 0 ? 0 : *marks[mark]) };
    void **owned = tino_lua_new_object(L, &TABLE_CLASS);
    tino_table *table;
    tino_error error;
    if (tino_table_parse(text, lua_rawlen(L, 1), &desc, &table, &error) != TINO_OK)
        return tino_lua_failure(L, &error, source);
    *owned = table;

    lua_createtable(L, (int)tino_table_rows(table), 1);
    lua_createtable(L, (int)tino_table_columns(table), 0);
    for (uint32_t column = 0; column < tino_table_columns(table); column++) {
        lua_pushstring(L, tino_table_name(table, column));
        lua_rawseti(L, -2, (int)column + 1);
    }
    for (uint32_t row = 0; row < tino_table_rows(table); row++) {
        push_row(L, table, row);
        lua_rawseti(L, -3, (int)row + 1);
    }
    lua_setfield(L, -2, "columns");
    release(&TABLE_CLASS, owned);
    return 1;
}

// Learning ------------------------------------------------------------------------------------------------------------

// This is most of the time that a large table takes. The names wait on the stack, and a row's fields are all fetched
// before any is looked at, so that their cache misses overlap.
static void add_rows(lua_State *L, tino_examples *examples, const tino_schema *schema) {
    int count = (int)schema->attribute_count;
    tino_datum *values = tino_lua_push_scratch(L, schema->attribute_count, sizeof *values);
    luaL_checkstack(L, 2 * count + LUA_MINSTACK, "too many attributes");
    int first_name = lua_gettop(L) + 1, row = first_name + count + 1;
    for (int i = 0; i < count; i++)
        lua_pushstring(L, schema->attributes[i].name);
    lua_pushstring(L, schema->target);
    for (size_t place = 1, rows = lua_rawlen(L, ROWS); place <= rows; place++) {
        lua_rawgeti(L, ROWS, (int)place);
        tino_lua_check_example(L, row, "each row");
        for (int name = first_name; name < row; name++) {
            lua_pushvalue(L, name);
            lua_gettable(L, row);
        }
        for (int i = 0; i < count; i++)
            values[i] = tino_lua_datum(L, row + 1 + i, schema->attributes[i].name);
        tino_datum label = tino_lua_datum(L, -1, schema->target);
        tino_error error;
        if (tino_datum_compare(label, (tino_datum){ 0 }) != 0)
            tino_lua_check(L, tino_examples_add(examples, values, label, 1, &error), &error);
        lua_settop(L, row - 1);
    }
    lua_settop(L, first_name - 1);
}

// Pushes an object that owns the rows as examples, and returns where it keeps them.
static void **push_examples(lua_State *L, tino_schema *schema) {
    tino_lua_expect(L, ROWS, LUA_TTABLE, "rows");
    *schema = tino_lua_schema(L, OPTIONS);
    if (!schema->target)
        tino_lua_raise(L, "the option 'target' must name the column to learn");
    void **owned = tino_lua_new_object(L, &EXAMPLES_CLASS);
    tino_allocator allocator = tino_lua_allocator(L);
    tino_examples *examples;
    tino_error error;
    tino_lua_check(L, tino_examples_create(&allocator, schema, &examples, &error), &error);
    *owned = examples;
    add_rows(L, examples, schema);
    return owned;
}

static int l_learn(lua_State *L) {
    tino_learn_method method = tino_lua_method(L, OPTIONS);
    tino_schema schema;
    void **examples = push_examples(L, &schema);
    void **owned = tino_lua_new_object(L, &tino_lua_tree_class);
    tino_tree *tree;
    tino_error error;
    tino_lua_check(L, tino_tree_learn(*examples, method, &tree, &error), &error);
    *owned = tree;
    release(&EXAMPLES_CLASS, examples);
    return tino_lua_return_tree(L, tree);
}

static int l_gains(lua_State *L) {
    tino_schema schema;
    void **examples = push_examples(L, &schema);
    double *gains = tino_lua_push_scratch(L, schema.attribute_count, sizeof *gains);
    tino_error error;
    tino_lua_check(L, tino_examples_gains(*examples, gains, &error), &error);
    release(&EXAMPLES_CLASS, examples);
    lua_createtable(L, 0, (int)schema.attribute_count);
    for (uint32_t i = 0; i < schema.attribute_count; i++) {
        lua_pushnumber(L, gains[i]);
        lua_setfield(L, -2, schema.attributes[i].name);
    }
    return 1;
}

// Pushes a table from actual label to predicted label to a count of rows, without the counts of 0.
static void push_confusion(lua_State *L, const tino_datum *labels, size_t count, const uint32_t *confusion) {
    lua_newtable(L);
    for (size_t actual = 0; actual < count; actual++) {
        tino_lua_push_datum(L, labels[actual]);
        lua_newtable(L);
        for (size_t predicted = 0; predicted < count; predicted++) {
            if (confusion[actual * count + predicted] == 0)
                continue;
            tino_lua_push_datum(L, labels[predicted]);
            lua_pushinteger(L, confusion[actual * count + predicted]);
            lua_rawset(L, -3);
        }
        lua_rawset(L, -3);
    }
}

// Returns the labels and the confusion table.
static int l_cross_validate(lua_State *L) {
    tino_validation_desc desc = {
        .method = tino_lua_method(L, OPTIONS),
        .folds = (uint32_t)tino_lua_integer_option(L, OPTIONS, "folds", 0, 2, TINO_LEARN_MAX_ROWS),
        .seed = (uint64_t)tino_lua_integer_option(L, OPTIONS, "seed", 1, INT64_MIN, INT64_MAX),
    };
    tino_schema schema;
    void **examples = push_examples(L, &schema);
    uint32_t count;
    const tino_datum *labels = tino_examples_labels(*examples, &count);
    uint32_t *confusion = tino_lua_push_scratch(L, (size_t)count * count, sizeof *confusion);
    tino_error error;
    tino_lua_check(L, tino_examples_cross_validate(*examples, &desc, confusion, &error), &error);
    tino_lua_push_data(L, labels, count);
    push_confusion(L, labels, count, confusion);
    release(&EXAMPLES_CLASS, examples);
    return 2;
}

void tino_lua_add_example_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        { "parse_csv", l_parse_csv },           { "learn", l_learn }, { "gains", l_gains },
        { "cross_validate", l_cross_validate }, { NULL, NULL },
    };
    luaL_setfuncs(L, functions, 0);
    tino_lua_define_class(L, &EXAMPLES_CLASS);
    tino_lua_define_class(L, &TABLE_CLASS);
    lua_pop(L, 2);
}
