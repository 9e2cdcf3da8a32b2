// The inside of a world and of its agents.
#ifndef TINO_WORLD_WORLD_H
#define TINO_WORLD_WORLD_H

#include "base/error.h"
#include "base/inline.h"
#include "base/random.h"
#include "behaviour/body.h"
#include "behaviour/state.h"
#include "tino/agent.h"
#include "world/breed.h"
#include "world/roster.h"
#include "world/symbols.h"
#include "world/wheel.h"

// Agents --------------------------------------------------------------------------------------------------------------

enum {
    TINO_FLAG_CHANGED = 1 << 0,   ///< it must settle
    TINO_FLAG_ACTING = 1 << 1,    ///< it may have something to do in the act phase
    TINO_FLAG_LISTENING = 1 << 2, ///< it reads variables of the world
    TINO_FLAG_WATCHFUL = 1 << 3,  ///< any change gives it something to look at in the act phase
    TINO_FLAG_BUSY = 1 << 4,      ///< one of its turns is under way
    TINO_FLAG_RELOADING = 1 << 5,
    TINO_FLAG_PAUSED = 1 << 6,
    TINO_FLAG_FINISHED = 1 << 7, ///< it is in a final state at the top level
    TINO_FLAG_DEAD = 1 << 8,     ///< it was despawned
    TINO_FLAG_GONE = 1 << 9,     ///< and its exits have run
    TINO_FLAG_KEPT = 1 << 10,    ///< the game may still read it
    TINO_FLAG_PINNED = 1 << 11,  ///< the spatial index knows where it is

    TINO_FLAGS_OCCUPIED = TINO_FLAG_BUSY | TINO_FLAG_RELOADING,
    TINO_FLAGS_STOPPED = TINO_FLAG_PAUSED | TINO_FLAG_FINISHED | TINO_FLAG_DEAD,
};

typedef enum {
    TINO_PENDING_RAISE,
    TINO_PENDING_CALL,
    TINO_PENDING_DONE, ///< of `node`
    TINO_PENDING_GO,   ///< from `node` to `target`
    TINO_PENDING_PUSH, ///< of `target`; also a queued goal
    TINO_PENDING_POP,
} tino_pending_kind;

/// Something that an agent does once the hook and the transition under way have ended.
typedef struct {
    tino_pending_kind kind;
    uint32_t node, target; ///< TINO_NONE where they don't apply
    uint32_t letter;       ///< owned
} tino_pending;

/// First in, first out.
typedef struct {
    TINO_ARRAY(tino_pending) list;
    uint32_t head;
    bool has_nodes; ///< an entry may belong to a node
} tino_backlog;

/// An action on a stack.
typedef struct {
    uint32_t action;
    tino_state *covered; ///< where its nodes' slots are while it is not the active one; else NULL
    tino_state *next;    ///< the same for the new definition, during a reload
    int64_t covered_at;
    tino_backlog dones; ///< those of its nodes that wait until it is resumed
} tino_frame;

/// What most agents never need.
typedef struct {
    tino_backlog queue, calls;
    tino_text fault;
    TINO_ARRAY(tino_entry) parked; ///< what fell due while it was paused

    TINO_ARRAY(tino_frame) frames; ///< base first
    tino_backlog goals;
    TINO_ARRAY(uint32_t) history; ///< done actions, oldest first
    int64_t idle_tick;            ///< a tick in whose act phase the top of the stack changed
} tino_extra;

/// An agent. Its variables follow the header, and its state follows them. It moves only in a reload.
typedef struct {
    tino_breed *breed;
    uint32_t generation;
    uint16_t flags;
    uint16_t leaf; ///< in a simple behaviour, the deepest active node; after a despawn, its last state
    uint32_t slot;
    uint32_t position; ///< in spawn order; TINO_NONE once it is compacted away
    tino_extra *extra;
    uint64_t id;
    uint32_t holds;     ///< letters that name it as their sender, and one until it is buried
    uint32_t referrers; ///< the first link of the refs that hold it
    double values[];
} tino_record;

/// A ref variable's value is the number of one of these, or 0. They form a list for each target.
typedef struct {
    uint32_t holder; ///< a slot; 0 for the world
    uint32_t variable;
    uint32_t target; ///< a slot
    uint32_t previous, next;
} tino_link;

// Messages ------------------------------------------------------------------------------------------------------------

/// A message, or just the data and sender of a transition. Letter 0 is blank, and is never counted.
typedef struct {
    uint32_t references;
    tino_symbol name;
    uint32_t sender; ///< a slot, which it holds; or 0
    uint32_t origin; ///< a letter that owns `data`, if this one does not; among the free, the next
    tino_token data;
    tino_message_id id; ///< from when it is put under way
    union {
        tino_agent to;
        struct tino_audience *audience; ///< of a broadcast in a radius, which owns it; NULL for any other broadcast
    };
    int64_t sent, due;
    tino_symbol kind; ///< whom a broadcast is for
    bool broadcast;
    bool pending; ///< it is under way, and one of its references is the wheel's
} tino_letter;

/// Where a message that may still be under way lies.
typedef struct {
    tino_message_id id;
    uint32_t letter;
} tino_receipt;

// The world -----------------------------------------------------------------------------------------------------------

typedef enum {
    TINO_PHASE_IDLE,
    TINO_PHASE_SETTLE,
    TINO_PHASE_DELIVER,
    TINO_PHASE_ACT,
    TINO_PHASE_RELOAD,
} tino_phase;

struct tino_world {
    TINO_ARRAY(tino_record *) slots; ///< NULL where free; slot 0 is never used
    TINO_ARRAY(tino_record *) order; ///< in spawn order, with the dead until they are compacted away
    tino_roster changed, acting;
    tino_roster
        listening; ///< agents that a write to the world's variables may have to wake; it takes out those that it does
    tino_roster watching;   ///< the same, for those that it has to rouse
    struct tino_turn *turn; ///< the innermost
    uint32_t depth;         ///< turns under way
    tino_phase phase;
    unsigned observed;
    uint32_t last_stamp;
    uint32_t woken_below; ///< no agent at or past this position was woken since the settle phase last looked
    int64_t tick;
    double rate, dt;
    tino_callbacks callbacks;
    tino_stats stats;

    TINO_ARRAY(tino_letter) letters;
    uint32_t free_letter;
    tino_message_id last_message;
    TINO_ARRAY(tino_receipt) receipts; ///< by id; NULL until a message is cancelled, as only that needs them
    tino_symbols symbols;

    TINO_ARRAY(tino_agent) free_slots; ///< each with its last generation
    uint64_t last_id;
    uint32_t gone;   ///< in `order`
    uint32_t parked; ///< entries that paused agents keep
    TINO_ARRAY(tino_link) links;
    uint32_t free_link;
    TINO_ARRAY(tino_family *) families; ///< a base comes before its variants
    TINO_ARRAY(tino_arena) retired;     ///< code that tuning replaced while a frame might be reading it
    tino_pool *pools;

    uint32_t variable_count;
    tino_symbol *variable_names;
    tino_type *variable_types;
    double *values;

    struct tino_places *places; ///< NULL until there is a body or a grid
    tino_roster displaced;      ///< by slot: the bodies that have moved since they were pinned

    tino_random random;
    double owed;                       ///< the part of a step that `advance` has left over
    tino_allocator allocator, backing; ///< the first counts, and passes on to the game's
    tino_wheel wheel;
};

static inline void tino_world_release_token(tino_world *world, tino_token token) {
    if (token != 0 && world->callbacks.release)
        world->callbacks.release(world->callbacks.context, token);
}

/// The part of a step that is put down to rounding, so that 0.1 s at 60 a second is 6 steps, however it was added up.
#define TINO_TICK_TOLERANCE 1e-9

/// The ticks of a delay, from 1; TINO_FOREVER for one that the clock can't count, which is over a year at 60 a second.
static inline uint32_t tino_world_ticks(const tino_world *world, double seconds) {
    double ticks = seconds * world->rate - TINO_TICK_TOLERANCE;
    if (!(ticks <= INT32_MAX))
        return TINO_FOREVER;
    if (ticks <= 1)
        return 1;
    uint32_t whole = (uint32_t)ticks;
    return whole + (whole < ticks);
}

/// Frees what had to wait until no turn was under way.
void tino_world_tidy(tino_world *world);

// Agents (agents.c) ---------------------------------------------------------------------------------------------------

/// NULL for a stale handle.
static inline tino_record *tino_record_of(const tino_world *world, tino_agent agent) {
    tino_record *record = agent.slot < world->slots.count ? world->slots.items[agent.slot] : NULL;
    return record && record->generation == agent.generation ? record : NULL;
}

/// The same, but misuse for an agent whose exits have run.
tino_status tino_record_expect(const tino_world *world, tino_agent agent, tino_record **record, tino_error *error);

static inline tino_agent tino_record_handle(const tino_record *record) {
    return (tino_agent){ record->slot, record->generation };
}

/// The handle of the agent in a slot; none for 0.
static inline tino_agent tino_slot_handle(const tino_world *world, uint32_t slot) {
    return slot == 0 ? (tino_agent){ 0 } : tino_record_handle(world->slots.items[slot]);
}

static inline tino_state *tino_record_state(const tino_record *record) {
    return (tino_state *)(record->values + record->breed->variable_count);
}

/// Runs the `choice` of its leaf's code.
static inline uint32_t tino_record_choose(const tino_record *record, uint32_t choice) {
    const tino_code *code = &record->breed->code;
    return tino_tests_run(code->tests, choice, &code->scope, record->values, tino_record_state(record));
}

/// Makes the agent settle.
static inline void tino_record_wake(tino_world *world, tino_record *record) {
    record->flags |= TINO_FLAG_CHANGED;
    tino_roster_add(&world->changed, record->position);
    if (record->position >= world->woken_below)
        world->woken_below = record->position + 1;
}

/// Gives the agent a turn in the act phase.
static inline void tino_record_rouse(tino_world *world, tino_record *record) {
    record->flags |= TINO_FLAG_ACTING;
    tino_roster_add(&world->acting, record->position);
}

/// Tells the agent of writes to the world's variables.
void tino_record_listen(tino_world *world, tino_record *record);

/// Makes any change rouse the agent, until its next act phase.
void tino_record_watch(tino_world *world, tino_record *record);

/// How many agents the spawn order holds, the dead included: those of a family and its variants, or all if it is NULL.
static inline uint32_t tino_member_count(const tino_world *world, const tino_family *family) {
    return family ? family->positions.count : world->order.count;
}

static inline tino_record *tino_member_at(const tino_world *world, const tino_family *family, uint32_t index) {
    return world->order.items[family ? family->positions.items[index] : index];
}

/// A record with default variables and no place in the world yet; NULL if there is no memory.
tino_record *tino_record_create(tino_world *world, tino_breed *breed);

/// Frees a record, and whatever its variables and state hold.
void tino_record_destroy(tino_world *world, tino_record *record);

/// Gives a new record its slot, id and position. Nothing has changed if it fails.
tino_status tino_record_register(tino_world *world, tino_record *record, tino_error *error);

/// Gives a record only a slot. False, with nothing changed, if there is no memory.
bool tino_record_take_slot(tino_world *world, tino_record *record);

/// Drops one of `holds`.
void tino_record_let_go(tino_world *world, tino_record *record);

/// Closes the gaps in the spawn order, if there are enough of them. No turn may be under way.
void tino_agents_compact(tino_world *world);

/// The agent's extra part, which is made if need be; NULL if there is no memory.
tino_extra *tino_record_extra(tino_world *world, tino_record *record);
void tino_record_drop_extra(tino_world *world, tino_record *record);

static inline uint32_t tino_stack_depth(const tino_record *record) {
    return record->extra ? record->extra->frames.count : 0;
}

/// Takes the entry's letter, even if it fails.
tino_status tino_backlog_add(tino_world *world, tino_backlog *queue, tino_pending pending, tino_error *error);

/// False if it is empty. The caller owns the entry's letter.
bool tino_backlog_take(tino_backlog *queue, tino_pending *pending);

/// Releases its letters too.
void tino_backlog_free(tino_world *world, tino_backlog *queue);

static inline uint32_t tino_backlog_length(const tino_backlog *queue) {
    return queue->list.count - queue->head;
}

// Variables (variables.c) ---------------------------------------------------------------------------------------------

/// Makes the double that stands for a ref, which is empty unless the agent is alive. False if there is no memory.
bool tino_ref_link(tino_world *world, uint32_t holder, uint32_t variable, tino_agent agent, double *packed);

/// Turns anything but a ref into the double that stands for it. The caller owns a string's reference.
bool tino_world_pack(tino_world *world, const tino_value *value, double *packed);

/// Adds a reference if `packed` is a string, and returns it.
static inline double tino_packed_retain(tino_world *world, tino_type type, double packed) {
    return type == TINO_STRING ? tino_symbols_retain(&world->symbols, (tino_symbol)packed) : packed;
}

/// Lets go of a string, or of a ref's link.
void tino_packed_release(tino_world *world, tino_type type, double packed);

/// Wakes an agent one of whose thresholds was crossed, unless it is plain that nothing has become due.
void tino_record_alert(tino_world *world, tino_record *record);

/// Rouses a watchful agent, and tells the spatial index of a body that has moved.
void tino_record_note_write(tino_world *world, tino_record *record, uint32_t variable);

/// Stores a value, and wakes the agent if a condition could notice.
TINO_INLINE void tino_record_store(tino_world *world, tino_record *record, uint32_t variable, double value) {
    double old = record->values[variable];
    record->values[variable] = value;
    if (record->flags & (TINO_FLAG_WATCHFUL | TINO_FLAG_PINNED))
        tino_record_note_write(world, record, variable);
    if (!(record->flags & TINO_FLAG_CHANGED) &&
        tino_watch_crossed(&record->breed->code.leaves[record->leaf].watches[variable], old, value))
        tino_record_alert(world, record);
}

/// Writes a value of the variable's own type. A NULL `record` means the world. False if there is no memory.
bool tino_variable_write(tino_world *world, tino_record *record, uint32_t variable, const tino_value *value);

/// Empties every ref that holds the agent.
void tino_record_clear_referrers(tino_world *world, tino_record *record);

/// The place of the world's variable of that name, or TINO_NONE.
uint32_t tino_world_variable(const tino_world *world, tino_symbol name);

/// Fails with a hint, for a name that is none of the world's variables.
tino_status tino_world_no_variable(const tino_world *world, const char *name, tino_error *error);

// Letters (letters.c) -------------------------------------------------------------------------------------------------

/// A letter with one reference, which takes `name` and `data` and holds `sender`; 0, with those released, if there is
/// no memory.
uint32_t tino_letter_create(tino_world *world, tino_symbol name, tino_token data, uint32_t sender);

/// The same from what the game gave, with the sender filled in if it gave none.
tino_status tino_letter_write(tino_world *world, const tino_message *message, uint32_t *letter, tino_error *error);

/// A letter with no name; the blank one if there is neither data nor sender.
tino_status tino_letter_wrap(tino_world *world, tino_token data, uint32_t sender, uint32_t *letter, tino_error *error);

void tino_letter_destroy(tino_world *world, uint32_t number);

static inline uint32_t tino_letter_retain(tino_world *world, uint32_t letter) {
    world->letters.items[letter].references += letter != 0;
    return letter;
}

static inline void tino_letter_release(tino_world *world, uint32_t letter) {
    if (letter != 0 && --world->letters.items[letter].references == 0)
        tino_letter_destroy(world, letter);
}

// The wheel's entries (schedule.c) ------------------------------------------------------------------------------------

/// Drops the cancelled entries.
void tino_world_sweep(tino_world *world);

/// False if there is no memory.
static inline bool tino_world_post(tino_world *world, int64_t due, tino_entry entry) {
    if (tino_wheel_cluttered(&world->wheel))
        tino_world_sweep(world);
    return tino_wheel_post(&world->wheel, world->tick, due, entry);
}

/// The timer that an entry stands for; NULL if it was cancelled.
static inline tino_timer *tino_entry_timer(const tino_world *world, const tino_entry *entry) {
    const tino_record *record = world->slots.items[entry->owner];
    if (!record || (record->flags & TINO_FLAG_DEAD) || entry->timer >= record->breed->origin->timers.count)
        return NULL;
    const tino_behaviour *origin = record->breed->origin;
    tino_timer *timer = tino_state_timers(tino_record_state(record), origin) + origin->timers.items[entry->timer].slot;
    return timer->stamp == entry->stamp ? timer : NULL;
}

/// Whether an entry stands for a letter that is still under way.
static inline bool tino_entry_has_letter(const tino_world *world, const tino_entry *entry) {
    if (entry->timer != TINO_NONE)
        return false;
    const tino_letter *letter = &world->letters.items[entry->owner];
    return letter->pending && (uint32_t)letter->id == entry->stamp;
}

/// Marks a letter that has its id as under way, and gives the entry that stands for it. The entry takes the caller's
/// reference.
static inline tino_entry tino_letter_mark_pending(tino_world *world, uint32_t number) {
    tino_letter *letter = &world->letters.items[number];
    letter->pending = true;
    world->stats.pending++;
    return (tino_entry){ number, (uint32_t)letter->id, TINO_NONE, (uint32_t)letter->due };
}

/// The same for a new message, which gets the next id.
tino_entry tino_letter_dispatch(tino_world *world, uint32_t letter);

/// Puts a letter under way after `delay` seconds. It takes the caller's reference, even if it fails. `id` may be NULL.
tino_status tino_letter_post(tino_world *world, uint32_t letter, double delay, tino_message_id *id, tino_error *error);

/// Ends a letter's time under way. The caller gets the entry's reference.
static inline void tino_letter_arrive(tino_world *world, uint32_t letter) {
    world->letters.items[letter].pending = false;
    world->stats.pending--;
}

/// Counts the entry's letter as dropped, if it has one.
void tino_entry_drop(tino_world *world, const tino_entry *entry);

/// Keeps an entry until the agent is resumed.
void tino_record_park(tino_world *world, tino_record *record, tino_entry entry);

// Receipts (receipts.c) -----------------------------------------------------------------------------------------------

/// Notes the newest message. Call it only if the world keeps receipts.
void tino_receipts_add(tino_world *world, uint32_t letter);

/// The letter of the message of that id, if it is under way; else 0.
uint32_t tino_receipts_find(tino_world *world, tino_message_id id);

#endif
