// Symbols and the values of variables.
#include "world/save/save.h"

static void put_symbol_text(tino_saver *saver, tino_symbol symbol) {
    const tino_symbol_entry *entry = &saver->world->symbols.entries.items[symbol];
    tino_put_bytes(&saver->out, entry->text, entry->length);
}

void tino_save_symbol(tino_saver *saver, tino_symbol symbol) {
    bool is_new = symbol != 0 && saver->symbol_numbers[symbol] == 0;
    if (is_new)
        saver->symbol_numbers[symbol] = ++saver->symbol_count;
    tino_put_unsigned(&saver->out, saver->symbol_numbers[symbol]);
    if (is_new)
        put_symbol_text(saver, symbol);
}

tino_symbol tino_load_symbol(tino_loader *loader) {
    uint64_t number = tino_take_up_to(&loader->in, loader->symbols.count + UINT64_C(1), "a name's number");
    if (number <= loader->symbols.count)
        return number != 0 ? loader->symbols.items[number - 1] : 0;
    size_t length = 0;
    const char *text = tino_take_bytes(&loader->in, &length);
    tino_symbol symbol = tino_symbols_add(&loader->world->symbols, text, length);
    return tino_input_allocated(&loader->in, symbol != 0) && TINO_LOADER_PUSH(loader, &loader->symbols, symbol) ? symbol
                                                                                                                : 0;
}

void tino_save_typed(tino_saver *saver, tino_type type, double packed) {
    tino_put_unsigned(&saver->out, type);
    if (type == TINO_STRING)
        put_symbol_text(saver, (tino_symbol)packed);
    else if (type != TINO_REF)
        tino_put_double(&saver->out, packed);
}

tino_value tino_load_typed(tino_loader *loader) {
    tino_value value = { .type = (tino_type)tino_take_up_to(&loader->in, TINO_REF, "a type") };
    if (value.type == TINO_STRING)
        value.string = tino_take_bytes(&loader->in, &value.length);
    else if (value.type != TINO_REF)
        value.number = tino_take_double(&loader->in);
    value.boolean = value.number != 0;
    return value;
}

void tino_save_variable(tino_saver *saver, tino_type type, double packed) {
    const tino_world *world = saver->world;
    if (type == TINO_REF)
        tino_save_living(saver, tino_slot_handle(world, world->links.items[(uint32_t)packed].target));
    else if (type == TINO_STRING)
        tino_save_symbol(saver, (tino_symbol)packed);
    else
        tino_put_double(&saver->out, packed);
}

// It wakes nobody: the agent may have no state yet.
void tino_load_variable(tino_loader *loader, tino_record *record, uint32_t variable, tino_type type) {
    tino_world *world = loader->world;
    double packed = 0;
    if (type == TINO_REF) {
        tino_agent target = tino_load_living(loader);
        tino_input_allocated(&loader->in, tino_ref_link(world, record ? record->slot : 0, variable, target, &packed));
    } else if (type == TINO_STRING) {
        packed = tino_symbols_retain(&world->symbols, tino_load_symbol(loader));
        tino_input_expect(&loader->in, packed != 0, "a string");
    } else {
        packed = tino_take_double(&loader->in);
        tino_input_expect(&loader->in, type == TINO_NUMBER || packed == 0 || packed == 1, "a boolean");
    }
    double *stored = record ? &record->values[variable] : &world->values[variable];
    tino_packed_release(world, type, *stored);
    *stored = packed;
}

void tino_skip_variable(tino_loader *loader, tino_type type) {
    if (type == TINO_REF)
        tino_load_living(loader);
    else if (type == TINO_STRING)
        tino_load_symbol(loader);
    else
        tino_take_double(&loader->in);
}
