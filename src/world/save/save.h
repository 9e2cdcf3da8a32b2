// Saving a world, and loading it. Each file here writes one part and reads it back, so the two lie side by side.
//
// The world's own part comes first, and calls nothing of the game's. It lists the tokens that it met, and the game then
// appends their values, so the game's code never runs while the world is half written or half read.
//
// A hash is the digest of the same bytes, less whatever two worlds in step may differ in, and with names in place of
// the numbers of nodes and behaviours. Recordings keep hashes, so they are as much a format as saves are.
#ifndef TINO_WORLD_SAVE_SAVE_H
#define TINO_WORLD_SAVE_SAVE_H

#include "behaviour/turn.h"
#include "tino/save.h"
#include "world/save/bytes.h"

/// Whose values follow the world's own part.
typedef enum {
    TINO_SAVED_BY_C,
    TINO_SAVED_BY_LUA,
} tino_saved_by;

// Saving --------------------------------------------------------------------------------------------------------------

/// A token, and where it was met.
typedef struct {
    tino_token token;
    uint64_t agent;      ///< the id of the agent that it belongs to or is sent to; or 0
    tino_symbol message; ///< or 0
    const char *role;    ///< "data" or "place"
} tino_saved_token;

typedef struct {
    const tino_breed *breed;
    TINO_ARRAY(uint32_t) lasting; ///< the nodes whose slots outlast their exit
} tino_saved_breed;

/// Start from zeros. It borrows the world, which must not change until the saver is freed.
typedef struct {
    const tino_world *world;
    bool hashing;
    tino_text out; ///< any lack of memory fails it
    TINO_ARRAY(tino_saved_token) tokens;
    TINO_ARRAY(tino_agent) agents;       ///< in spawn order, and then the despawned ones as they are met
    TINO_ARRAY(tino_saved_breed) breeds; ///< each family's, and then older ones that only despawned agents have
    uint32_t *agent_numbers;             ///< by slot: a place in `agents` plus one, or 0
    uint32_t *symbol_numbers;            ///< likewise, by symbol
    uint32_t symbol_count;
    uint32_t edits_wanted; ///< how many of the grid's latest edits some walker has yet to look at
} tino_saver;

/// Writes the world's own part. Free the saver whether or not this succeeds.
tino_status tino_saver_begin(tino_saver *saver, const tino_world *world, tino_saved_by by, bool hashing,
                             tino_error *error);

/// Leaves the whole save in `out`; or, if it is hashing, gives the hash.
tino_status tino_saver_finish(tino_saver *saver, uint64_t *hash, tino_error *error);

/// Does not touch the world, which may be gone.
void tino_saver_free(tino_saver *saver);

/// Says where a token was met, such as "message 'hit' to agent 12: data".
void tino_saved_token_describe(const tino_world *world, const tino_saved_token *token, tino_text *text);

#define TINO_SAVER_PUSH(saver, array, ...)                                                                             \
    ((saver)->out.failed |= !TINO_PUSH(&(saver)->out.allocator, array, __VA_ARGS__))

// Loading -------------------------------------------------------------------------------------------------------------

/// Where a token belongs: in a walk, or else in a letter.
typedef struct {
    uint32_t letter;
    struct tino_walk *walk;
} tino_token_place;

typedef struct {
    const char *name;
    tino_breed *breed; ///< NULL for a behaviour that the game did not give, and that nothing has needed so far
} tino_loaded_breed;

/// Start from zeros. It borrows the save's bytes.
typedef struct {
    tino_world *world; ///< the caller's, from the moment that it is not NULL; it has no callbacks but `release`
    tino_allocator allocator;
    tino_input in;
    TINO_ARRAY(tino_token_place) tokens;     ///< in the order of the saver's
    TINO_ARRAY(tino_agent) agents;           ///< likewise
    TINO_ARRAY(tino_loaded_breed) breeds;    ///< likewise
    TINO_ARRAY(tino_symbol) symbols;         ///< each with a reference
    TINO_ARRAY(tino_definition) definitions; ///< the game's; a token is 0 once the world has taken it
    TINO_ARRAY(tino_definition) newer;       ///< those that are to replace stand-ins
    uint64_t allowance;                      ///< bytes that stand-ins and their agents may still take
    bool keep;                               ///< as in `tino_spawn_desc`
} tino_loader;

/// Makes the world and reads its own part. A behaviour that has changed since is stood in for by its saved outline.
/// Free the loader whether or not this succeeds.
tino_status tino_loader_begin(tino_loader *loader, const char *bytes, size_t length, tino_saved_by by,
                              const tino_restore_desc *desc, tino_error *error);

/// Gives the world its token number `index`. `locate` serves if that is a walker's place.
void tino_loader_give_token(tino_loader *loader, uint32_t index, tino_token token, tino_locator *locate);

/// Checks that all was read, and gives the world its callbacks.
tino_status tino_loader_end_reading(tino_loader *loader, const tino_callbacks *callbacks, tino_error *error);

/// Reloads the stand-ins with the game's behaviours, which runs hooks.
tino_status tino_loader_finish(tino_loader *loader, tino_error *error);

/// Does not touch the world, which may be gone, nor release any token.
void tino_loader_free(tino_loader *loader);

/// Says whether the input is still ok.
#define TINO_LOADER_PUSH(loader, array, ...)                                                                           \
    tino_input_allocated(&(loader)->in, TINO_PUSH(&(loader)->allocator, array, __VA_ARGS__))

// Values (values.c) ---------------------------------------------------------------------------------------------------

/// Each text is written once, and by its number from then on. 0 is none. The loader keeps the reference.
void tino_save_symbol(tino_saver *saver, tino_symbol symbol);
tino_symbol tino_load_symbol(tino_loader *loader);

/// A value with its type, for where no behaviour says which it is. A ref is always empty. A string is borrowed.
void tino_save_typed(tino_saver *saver, tino_type type, double packed);
tino_value tino_load_typed(tino_loader *loader);

/// A variable of an agent, or of the world if `record` is NULL.
void tino_save_variable(tino_saver *saver, tino_type type, double packed);
void tino_load_variable(tino_loader *loader, tino_record *record, uint32_t variable, tino_type type);
void tino_skip_variable(tino_loader *loader, tino_type type);

// Outlines (outline.c) and behaviours (breeds.c) ----------------------------------------------------------------------

/// Appends what a reload needs to know of a behaviour. The same definition always gives the same bytes.
void tino_outline_write(const tino_behaviour *behaviour, tino_text *out);

/// Makes a behaviour with the outline's nodes, slots and members, which calls no hook as its agents leave it.
/// It stands in for `newer`, and is a variant of `base` unless that is NULL. The caller owns it; NULL after a failure.
tino_behaviour *tino_outline_build(tino_loader *loader, const tino_behaviour *newer, const tino_behaviour *base,
                                   tino_input outline);

/// Charges bytes that a stand-in needs to the allowance. Says whether the input is still ok.
bool tino_loader_allow(tino_loader *loader, uint64_t bytes);

/// Fails the input if a behaviour did not fit the saved world. That is no misuse, since it depends on the save.
void tino_loader_check_fit(tino_loader *loader, tino_status status, const tino_error *error);

void tino_save_families(tino_saver *saver);
void tino_load_families(tino_loader *loader);

/// An agent's breed. Only one that is `gone` may have another than its family's.
void tino_save_breed(tino_saver *saver, const tino_breed *breed);
const tino_saved_breed *tino_saved_breed_of(const tino_saver *saver, const tino_record *record);

/// Reads a breed, and makes a record of it that has no place in the world yet. NULL if the input has failed.
tino_record *tino_load_record(tino_loader *loader, bool gone);

// Agents (agents.c), their nodes (states.c) and their queues and stacks (extras.c) ------------------------------------

/// Who is there, so that anything after it can refer to any of them.
void tino_save_roster(tino_saver *saver);
void tino_load_roster(tino_loader *loader);

/// All that the agents of the roster hold.
void tino_save_agents(tino_saver *saver);
void tino_load_agents(tino_loader *loader);

/// A reference; NULL is none. A despawned agent is written whole where it is first met, and joins `agents`.
void tino_save_agent(tino_saver *saver, const tino_record *record);
tino_record *tino_load_agent(tino_loader *loader);

/// The same, but an agent that is not alive goes as none.
void tino_save_living(tino_saver *saver, tino_agent agent);
tino_agent tino_load_living(tino_loader *loader);

void tino_save_node(tino_saver *saver, const tino_behaviour *origin, uint32_t node);
uint32_t tino_load_node(tino_loader *loader, const tino_behaviour *origin);

/// The active nodes of the agent's own state, or of a covered frame, with their slots.
void tino_save_state(tino_saver *saver, const tino_record *record, const tino_frame *frame);
void tino_load_state(tino_loader *loader, tino_record *record, const tino_frame *frame);

/// Histories, cooldowns, and the rules that `once` has used up.
void tino_save_lasting_slots(tino_saver *saver, const tino_record *record);
void tino_load_lasting_slots(tino_loader *loader, tino_record *record);

void tino_save_extra(tino_saver *saver, const tino_record *record);
void tino_load_extra(tino_loader *loader, tino_record *record);

// Messages and timers (schedule.c) ------------------------------------------------------------------------------------

/// A letter that `holder` keeps, or the blank one. The caller owns what is loaded, which is 0 after a failure.
void tino_save_letter(tino_saver *saver, uint32_t number, const tino_record *holder);
uint32_t tino_load_letter(tino_loader *loader);

/// What fell due while an agent was paused. Loading needs its state.
void tino_save_parked(tino_saver *saver, const tino_record *record);
void tino_load_parked(tino_loader *loader, tino_record *record);

/// Loading needs every agent's state.
void tino_save_wheel(tino_saver *saver);
void tino_load_wheel(tino_loader *loader);

// Places (places.c) ---------------------------------------------------------------------------------------------------

/// The caller owns the grid that is loaded, which is NULL after a failure.
void tino_save_grid(tino_text *out, const tino_grid *grid);
tino_grid *tino_load_grid(tino_input *in, const tino_allocator *allocator);

/// The world's grid, the bodies' walks, and the edits that those have yet to look at. Loading needs the variables.
void tino_save_places(tino_saver *saver);
void tino_load_places(tino_loader *loader);

#endif
