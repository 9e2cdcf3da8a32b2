// Letters: the shared, counted form of a message or of a transition's data.
#include "behaviour/turn.h"

#include <string.h>

static bool ensure_free_letter(tino_world *world) {
    if (world->free_letter != 0)
        return true;
    if (!TINO_PUSH(&world->allocator, &world->letters, (tino_letter){ 0 }))
        return false;
    world->free_letter = world->letters.count - 1;
    return true;
}

uint32_t tino_letter_create(tino_world *world, tino_symbol name, tino_token data, uint32_t sender) {
    if (!ensure_free_letter(world)) {
        tino_symbols_release(&world->symbols, name);
        tino_world_release_token(world, data);
        return 0;
    }
    uint32_t number = world->free_letter;
    tino_letter *letter = &world->letters.items[number];
    world->free_letter = letter->origin;
    *letter = (tino_letter){
        .references = 1,
        .name = name,
        .sender = sender,
        .data = data,
        .sent = world->tick,
        .due = world->tick,
    };
    if (sender != 0 && world->slots.items[sender]->holds++ == 0 && world->callbacks.recalled)
        world->callbacks.recalled(world->callbacks.context, tino_slot_handle(world, sender));
    return number;
}

void tino_letter_destroy(tino_world *world, uint32_t number) {
    tino_letter *letter = &world->letters.items[number];
    uint32_t origin = letter->origin;
    letter->origin = world->free_letter;
    world->free_letter = number;
    tino_symbols_release(&world->symbols, letter->name);
    tino_symbols_release(&world->symbols, letter->kind);
    if (letter->broadcast)
        tino_free(&world->allocator, letter->audience);
    if (origin != 0)
        tino_letter_release(world, origin);
    else
        tino_world_release_token(world, letter->data);
    if (letter->sender != 0)
        tino_record_let_go(world, world->slots.items[letter->sender]);
}

static tino_status name_message(tino_world *world, const tino_message *message, tino_symbol *name, tino_error *error) {
    tino_symbols *symbols = &world->symbols;
    size_t length = 0;
    if (message->symbol != 0)
        length = message->symbol < symbols->entries.count ? symbols->entries.items[message->symbol].length : 0;
    else if (message->name)
        length = strlen(message->name);
    TINO_TRY(tino_check_message_length(length, error));
    *name = message->symbol ? tino_symbols_retain(symbols, message->symbol)
                            : tino_symbols_add(symbols, message->name, length);
    return *name != 0 ? TINO_OK : tino_no_memory(error);
}

tino_status tino_letter_write(tino_world *world, const tino_message *message, uint32_t *letter, tino_error *error) {
    tino_symbol name = 0;
    tino_status status = name_message(world, message, &name, error);
    if (status != TINO_OK) {
        tino_world_release_token(world, message->data);
        return status;
    }
    uint32_t sender = tino_running_agent(world);
    if (message->from.slot != 0)
        sender = tino_record_of(world, message->from) ? message->from.slot : 0;
    *letter = tino_letter_create(world, name, message->data, sender);
    return *letter != 0 ? TINO_OK : tino_no_memory(error);
}

tino_status tino_letter_wrap(tino_world *world, tino_token data, uint32_t sender, uint32_t *letter, tino_error *error) {
    bool blank = data == 0 && sender == 0;
    *letter = blank ? 0 : tino_letter_create(world, 0, data, sender);
    return blank || *letter != 0 ? TINO_OK : tino_no_memory(error);
}
