// Letters, and the order in which messages and timers are to go out.
#include "world/places.h"
#include "world/save/save.h"

#include <stdlib.h>

typedef enum {
    ENTRY_END, // of a list
    ENTRY_TIMER,
    ENTRY_TO_ONE,
    ENTRY_TO_ALL,
    ENTRY_TO_AUDIENCE,
} entry_kind;

// Letters: one that is shared is written for each of its holders ------------------------------------------------------

static void save_contents(tino_saver *saver, const tino_letter *letter, uint64_t agent) {
    tino_save_symbol(saver, letter->name);
    tino_save_agent(saver, saver->world->slots.items[letter->sender]);
    tino_put_signed(&saver->out, saver->world->tick - letter->sent);
    tino_put_signed(&saver->out, letter->due - letter->sent);
    tino_put_unsigned(&saver->out, letter->data != 0);
    if (letter->data != 0)
        TINO_SAVER_PUSH(saver, &saver->tokens, (tino_saved_token){ letter->data, agent, letter->name, "data" });
}

static int64_t load_ticks(tino_loader *loader, int64_t most) {
    int64_t ticks = tino_take_signed(&loader->in);
    return tino_input_expect(&loader->in, ticks >= 0 && ticks <= most, "a message's time") ? ticks : 0;
}

// 0 if the input has failed.
static uint32_t load_contents(tino_loader *loader) {
    tino_world *world = loader->world;
    tino_symbol name = tino_load_symbol(loader);
    const tino_record *sender = tino_load_agent(loader);
    int64_t sent = world->tick - load_ticks(loader, world->tick);
    int64_t due = sent + load_ticks(loader, INT32_MAX);
    bool has_data = tino_take_flag(&loader->in);
    if (!tino_input_expect(&loader->in, name == 0 || tino_is_message_length(world->symbols.entries.items[name].length),
                           "a message's name") ||
        !tino_input_allocated(&loader->in, TINO_RESERVE(&loader->allocator, &loader->tokens, loader->tokens.count + 1)))
        return 0;
    uint32_t number =
        tino_letter_create(world, tino_symbols_retain(&world->symbols, name), 0, sender ? sender->slot : 0);
    if (!tino_input_allocated(&loader->in, number != 0))
        return 0;
    world->letters.items[number].sent = sent;
    world->letters.items[number].due = due;
    if (has_data)
        loader->tokens.items[loader->tokens.count++] = (tino_token_place){ .letter = number };
    return number;
}

void tino_save_letter(tino_saver *saver, uint32_t number, const tino_record *holder) {
    tino_put_unsigned(&saver->out, number != 0);
    if (number != 0)
        save_contents(saver, &saver->world->letters.items[number], holder->id);
}

uint32_t tino_load_letter(tino_loader *loader) {
    return tino_take_flag(&loader->in) ? load_contents(loader) : 0;
}

// Messages under way --------------------------------------------------------------------------------------------------

// The sender is passed over at delivery, alive or not, and anyone else who is not alive counts as dropped.
static void save_audience(tino_saver *saver, const tino_letter *letter) {
    const tino_audience *audience = letter->audience;
    const tino_record *sender = saver->world->slots.items[letter->sender];
    uint32_t count = 0;
    for (uint32_t i = 0; i < audience->count; i++)
        count += !sender || tino_record_of(saver->world, audience->agents[i]) != sender;
    tino_put_unsigned(&saver->out, count);
    for (uint32_t i = 0; i < audience->count; i++) {
        if (!sender || tino_record_of(saver->world, audience->agents[i]) != sender)
            tino_save_living(saver, audience->agents[i]);
    }
}

static tino_audience *load_audience(tino_loader *loader) {
    uint32_t count = tino_take_count(&loader->in, TINO_MAX_AGENTS, "an audience");
    tino_audience *audience = tino_alloc(&loader->world->allocator, 1, sizeof *audience + count * sizeof(tino_agent));
    tino_input_allocated(&loader->in, audience != NULL);
    while (audience && audience->count < count)
        audience->agents[audience->count++] = tino_load_living(loader);
    return audience;
}

static void save_message(tino_saver *saver, const tino_letter *letter) {
    const tino_world *world = saver->world;
    entry_kind kind = !letter->broadcast ? ENTRY_TO_ONE : letter->audience ? ENTRY_TO_AUDIENCE : ENTRY_TO_ALL;
    bool has_reader = kind == ENTRY_TO_ONE && tino_agent_alive(world, letter->to);
    tino_put_unsigned(&saver->out, kind);
    tino_put_unsigned(&saver->out, world->last_message - letter->id);
    save_contents(saver, letter, has_reader ? tino_agent_id(world, letter->to) : 0);
    if (kind == ENTRY_TO_ONE)
        tino_save_living(saver, letter->to);
    else if (kind == ENTRY_TO_ALL)
        tino_save_symbol(saver, letter->kind);
    else
        save_audience(saver, letter);
}

// The letter is under way even if the input fails, so that the world frees it.
static tino_entry load_message(tino_loader *loader, entry_kind kind) {
    tino_world *world = loader->world;
    tino_message_id id = world->last_message - tino_take_up_to(&loader->in, world->last_message, "a message's id");
    uint32_t number = load_contents(loader);
    if (number == 0)
        return (tino_entry){ 0 };
    tino_letter *letter = &world->letters.items[number];
    tino_input_expect(&loader->in, letter->name != 0, "a message's name");
    letter->id = id;
    letter->broadcast = kind != ENTRY_TO_ONE;
    if (kind == ENTRY_TO_ONE)
        letter->to = tino_load_living(loader);
    else if (kind == ENTRY_TO_ALL)
        letter->kind = tino_symbols_retain(&world->symbols, tino_load_symbol(loader));
    else
        letter->audience = load_audience(loader);
    return tino_letter_mark_pending(world, number);
}

// Timers: the agent's state has each one's time, so an entry only says whose turn it is -------------------------------

static void save_timer_entry(tino_saver *saver, const tino_entry *entry) {
    const tino_record *record = saver->world->slots.items[entry->owner];
    const tino_behaviour *origin = record->breed->origin;
    const tino_timer_def *timer = &origin->timers.items[entry->timer];
    const tino_node *node = &origin->nodes.items[timer->node];
    tino_put_unsigned(&saver->out, ENTRY_TIMER);
    tino_save_agent(saver, record);
    tino_save_node(saver, origin, timer->node);
    tino_put_unsigned(&saver->out, timer->kind == TINO_TIMER_COOLDOWN ? 0 : 1 + timer->slot - node->timers.first);
}

// `ordinal` counts the node's timed transitions from 1; 0 is its cooldown. TINO_NONE if there is no such timer.
static uint32_t timer_of_node(const tino_node *node, uint64_t ordinal) {
    if (ordinal == 0)
        return node->cooldown_timer;
    for (const tino_transition **listed = node->lists[0]; listed < node->lists[TINO_LIST_COUNT]; listed++) {
        if ((*listed)->timer != TINO_NONE && --ordinal == 0)
            return (*listed)->timer;
    }
    return TINO_NONE;
}

static tino_entry load_timer_entry(tino_loader *loader) {
    const tino_record *record = tino_record_of(loader->world, tino_load_living(loader));
    if (!record) {
        tino_input_expect(&loader->in, false, "a timer's agent");
        return (tino_entry){ 0 };
    }
    const tino_behaviour *origin = record->breed->origin;
    tino_state *state = tino_record_state(record);
    uint32_t node = tino_load_node(loader, origin);
    uint64_t ordinal = tino_take_unsigned(&loader->in);
    uint32_t timer =
        ordinal == 0 || tino_bits_has(state, node) ? timer_of_node(&origin->nodes.items[node], ordinal) : TINO_NONE;
    uint32_t stamp = timer != TINO_NONE ? tino_state_timers(state, origin)[origin->timers.items[timer].slot].stamp : 0;
    tino_input_expect(&loader->in, stamp != 0, "a timer");
    return (tino_entry){ .owner = record->slot, .stamp = stamp, .timer = timer };
}

// Entries -------------------------------------------------------------------------------------------------------------

// Neither cancelled, nor the timer of a wait.
static bool is_saved(const tino_world *world, const tino_entry *entry) {
    if (entry->timer == TINO_NONE)
        return tino_entry_has_letter(world, entry);
    return tino_entry_timer(world, entry) &&
           world->slots.items[entry->owner]->breed->origin->timers.items[entry->timer].kind != TINO_TIMER_WAIT;
}

// How many ticks it lies ahead or, if it is `late`, behind.
static uint32_t distance_of(const tino_world *world, const tino_entry *entry, bool late) {
    return late ? (uint32_t)world->tick - entry->due : entry->due - (uint32_t)world->tick;
}

static void save_entry(tino_saver *saver, const tino_entry *entry, bool late) {
    if (!is_saved(saver->world, entry))
        return;
    if (entry->timer == TINO_NONE)
        save_message(saver, &saver->world->letters.items[entry->owner]);
    else
        save_timer_entry(saver, entry);
    tino_put_unsigned(&saver->out, distance_of(saver->world, entry, late));
}

// False at the end of a list, and after a failure.
static bool load_entry(tino_loader *loader, tino_entry *entry, bool late) {
    entry_kind kind = (entry_kind)tino_take_up_to(&loader->in, ENTRY_TO_AUDIENCE, "a message");
    if (kind == ENTRY_END)
        return false;
    *entry = kind == ENTRY_TIMER ? load_timer_entry(loader) : load_message(loader, kind);
    uint32_t distance = (uint32_t)tino_take_up_to(&loader->in, late ? UINT32_MAX : INT32_MAX, "a message's time");
    entry->due = late ? (uint32_t)loader->world->tick - distance : (uint32_t)loader->world->tick + distance;
    return tino_input_expect(&loader->in, late || distance > 0, "a message's time");
}

void tino_save_parked(tino_saver *saver, const tino_record *record) {
    for (uint32_t i = 0; record->extra && i < record->extra->parked.count; i++)
        save_entry(saver, &record->extra->parked.items[i], true);
    tino_put_unsigned(&saver->out, ENTRY_END);
}

void tino_load_parked(tino_loader *loader, tino_record *record) {
    tino_world *world = loader->world;
    for (tino_entry entry; load_entry(loader, &entry, true);) {
        if (tino_input_expect(&loader->in, entry.timer == TINO_NONE || entry.owner == record->slot,
                              "a timer's agent") &&
            tino_input_allocated(&loader->in, TINO_PUSH(&world->allocator, &record->extra->parked, entry)))
            world->parked++;
    }
}

// The wheel -----------------------------------------------------------------------------------------------------------

typedef struct {
    uint64_t key; ///< the ticks ahead, above the place in the list
    const tino_entry *entry;
} ranked_entry;

static int compare_ranks(const void *first, const void *second) {
    uint64_t a = ((const ranked_entry *)first)->key, b = ((const ranked_entry *)second)->key;
    return (a > b) - (a < b);
}

static void save_list(tino_saver *saver, const tino_chunks *list, bool late) {
    for (const tino_chunk *chunk = list->first; chunk; chunk = chunk->next) {
        for (uint32_t i = 0; i < chunk->count; i++)
            save_entry(saver, &chunk->entries[i], late);
    }
}

// The far lists mix their ticks, in an order that a restored world would not share.
static void save_far_lists(tino_saver *saver) {
    const int place_bits = 32;
    const tino_world *world = saver->world;
    TINO_ARRAY(ranked_entry) all = { 0 };
    for (size_t list = TINO_WHEEL_NEAR; list < TINO_WHEEL_OVERDUE; list++) {
        for (const tino_chunk *chunk = world->wheel.lists[list].first; chunk; chunk = chunk->next) {
            for (const tino_entry *entry = chunk->entries; entry < chunk->entries + chunk->count; entry++) {
                uint64_t key = (uint64_t)distance_of(world, entry, false) << place_bits | all.count;
                TINO_SAVER_PUSH(saver, &all, (ranked_entry){ key, entry });
            }
        }
    }
    if (all.items)
        qsort(all.items, all.count, sizeof *all.items, compare_ranks);
    for (uint32_t i = 0; i < all.count; i++)
        save_entry(saver, all.items[i].entry, false);
    tino_free(&saver->out.allocator, all.items);
}

// The overdue entries, and then the rest by their ticks.
void tino_save_wheel(tino_saver *saver) {
    const tino_world *world = saver->world;
    save_list(saver, &world->wheel.lists[TINO_WHEEL_OVERDUE], true);
    tino_put_unsigned(&saver->out, ENTRY_END);
    for (int64_t tick = world->tick + 1; tick <= world->tick + TINO_WHEEL_NEAR; tick++)
        save_list(saver, &world->wheel.lists[tick % TINO_WHEEL_NEAR], false);
    save_far_lists(saver);
    tino_put_unsigned(&saver->out, ENTRY_END);
}

void tino_load_wheel(tino_loader *loader) {
    tino_world *world = loader->world;
    tino_wheel *wheel = &world->wheel;
    for (tino_entry entry; load_entry(loader, &entry, true);)
        tino_input_allocated(&loader->in, tino_wheel_append(wheel, &wheel->lists[TINO_WHEEL_OVERDUE], entry));
    for (tino_entry entry; load_entry(loader, &entry, false);) {
        int64_t due = world->tick + distance_of(world, &entry, false);
        tino_input_allocated(&loader->in, tino_wheel_post(wheel, world->tick, due, entry));
    }
    wheel->count_swept = wheel->count;
}
