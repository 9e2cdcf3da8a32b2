// Agents' walks, and the runs that wait for them. An agent has one walk under way, and one for each covered run that
// was travelling. A run knows its walk by a ticket, which it forgets when it is closed; such a walk is then dropped.
#include "behaviour/turn.h"
#include "world/walk.h"

// Most of the game's places stand still, and asking for one costs more than the rest of a walker's step. So until it is
// seen to move, or the walker comes near, it is asked for only this often.
static const double GLANCE_SECONDS = 0.1;

enum {
    FETCH_LEAD = 6 // slots
};

// Runs ----------------------------------------------------------------------------------------------------------------

static inline tino_run *run_waiting_in(const tino_record *record, tino_state *state, const tino_walk *walk) {
    const tino_behaviour *origin = record->breed->origin;
    // After a reload the node is another, or none, but then no run has the ticket.
    if (!state || walk->node >= origin->nodes.count || !tino_bits_has(state, walk->node) ||
        origin->nodes.items[walk->node].run == TINO_NONE)
        return NULL;
    tino_run *run = tino_state_runs(state, origin) + origin->nodes.items[walk->node].run;
    return run->ticket == walk->ticket ? run : NULL;
}

static bool is_active(const tino_record *record, const tino_walk *walk) {
    return walk->ticket == 0 || run_waiting_in(record, tino_record_state(record), walk);
}

static bool is_covered(const tino_record *record, const tino_walk *walk) {
    for (uint32_t depth = 0; walk->ticket != 0 && record->extra && depth < record->extra->frames.count; depth++) {
        if (run_waiting_in(record, record->extra->frames.items[depth].covered, walk))
            return true;
    }
    return false;
}

static void wake_run(tino_world *world, tino_record *record, tino_run *run, tino_run_cause cause) {
    run->ticket = 0;
    run->phase = TINO_RUN_READY;
    run->cause = (uint8_t)cause;
    tino_record_rouse(world, record);
}

// An agent's list -----------------------------------------------------------------------------------------------------

tino_walk *tino_walk_create(tino_world *world) {
    tino_places *places = world->places;
    if (!places->walk_pool)
        places->walk_pool = tino_pool_of(&world->pools, &world->allocator, sizeof(tino_walk));
    return places->walk_pool ? tino_pool_take(places->walk_pool) : NULL;
}

void tino_walk_enlist(tino_world *world, uint32_t slot, tino_walk *walk) {
    walk->older = world->places->walks.items[slot];
    world->places->walks.items[slot] = walk;
    tino_roster_add(&world->places->walking, slot);
    tino_roster_add(&world->places->following, slot);
}

static void free_walk(tino_world *world, tino_walk *walk) {
    tino_world_release_token(world, walk->token);
    tino_free(&world->allocator, walk->way.cells.items);
    tino_pool_give(world->places->walk_pool, walk);
}

static void drop_walk(tino_world *world, uint32_t slot, tino_walk *walk) {
    tino_walk **link = &world->places->walks.items[slot];
    while (*link != walk)
        link = &(*link)->older;
    *link = walk->older;
    free_walk(world, walk);
    if (!world->places->walks.items[slot])
        tino_roster_remove(&world->places->walking, slot);
}

static void end_walk(tino_world *world, tino_record *record, tino_walk *walk, tino_run_cause cause) {
    tino_run *run = walk->ticket != 0 ? run_waiting_in(record, tino_record_state(record), walk) : NULL;
    if (run)
        wake_run(world, record, run, cause);
    drop_walk(world, record->slot, walk);
}

void tino_walks_discard(tino_world *world, uint32_t slot) {
    while (world->places->walks.items[slot])
        drop_walk(world, slot, world->places->walks.items[slot]);
}

static tino_walk *newest_walk(const tino_world *world, const tino_record *record) {
    return world->places && record->slot < world->places->walks.count ? world->places->walks.items[record->slot] : NULL;
}

// Two are active only when the older has been uncovered, and then that one takes over.
static inline tino_walk *current_walk(const tino_world *world, const tino_record *record) {
    tino_walk *current = NULL;
    for (tino_walk *walk = newest_walk(world, record); walk; walk = walk->older) {
        if (is_active(record, walk))
            current = walk;
    }
    return current;
}

// Ends all but those that are covered, and `kept`, which may be NULL.
static void end_others(tino_world *world, tino_record *record, const tino_walk *kept) {
    for (tino_walk *walk = newest_walk(world, record), *older; walk; walk = older) {
        older = walk->older;
        if (walk != kept && !is_covered(record, walk))
            end_walk(world, record, walk, TINO_RUN_HALTED);
    }
}

// Starting and stopping -----------------------------------------------------------------------------------------------

static tino_status check_destination(const tino_world *world, const tino_destination *destination, tino_point *goal,
                                     tino_error *error) {
    if (!(destination->within >= 0))
        return tino_fail(error, TINO_MISUSE, "within must be zero or more, got %g", destination->within);
    return tino_place_locate(world, destination->place, goal, error);
}

// The walk takes the destination's token. It is in no list yet.
static tino_status create_walk(tino_world *world, tino_agent agent, const tino_destination *destination,
                               tino_walk **walk, tino_error *error) {
    tino_record *record = NULL;
    tino_point goal;
    TINO_TRY(tino_record_expect(world, agent, &record, error));
    TINO_TRY(tino_body_expect(world, agent, &record, error));
    TINO_TRY(check_destination(world, destination, &goal, error));
    *walk = tino_walk_create(world);
    if (!*walk)
        return tino_no_memory(error);
    **walk = (tino_walk){
        .quarry = destination->place.agent,
        .locate = destination->locate,
        .token = destination->token,
        .lost = destination->place.agent.slot != 0 && !tino_agent_alive(world, destination->place.agent),
        .way = { .goal = goal, .within = destination->within },
    };
    return TINO_OK;
}

// TINO_OK if there is nowhere to go, and TINO_PENDING if there is a way.
static tino_status set_out(tino_world *world, const tino_record *record, tino_walk *walk, tino_error *error) {
    if (walk->lost || (record->flags & TINO_FLAG_DEAD))
        return tino_fail(error, TINO_NOT_FOUND, "%s", walk->lost ? "the place is gone" : "the agent was despawned");
    if (tino_way_reached(&walk->way, tino_record_point(record)))
        return TINO_OK;
    TINO_TRY(tino_way_plan(world, &walk->way, tino_record_point(record), error));
    return TINO_PENDING;
}

// Gives what `set_out` does. After TINO_PENDING, the walk is the agent's newest.
static tino_status start_walk(tino_world *world, tino_agent agent, const tino_destination *destination,
                              tino_error *error) {
    tino_walk *walk = NULL;
    tino_status status = create_walk(world, agent, destination, &walk, error);
    if (status != TINO_OK || !walk) {
        tino_world_release_token(world, destination->token);
        return status;
    }
    tino_record *record = tino_record_of(world, agent);
    status = set_out(world, record, walk, error);
    if (status != TINO_NO_MEMORY)
        end_others(world, record, NULL);
    if (status != TINO_PENDING) {
        free_walk(world, walk);
        return status;
    }
    tino_walk_enlist(world, record->slot, walk);
    return status;
}

tino_status tino_agent_move_to(tino_world *world, tino_agent agent, const tino_destination *destination,
                               tino_error *error) {
    tino_status status = start_walk(world, agent, destination, error);
    return status == TINO_PENDING ? TINO_OK : status;
}

static bool ticket_is_taken(const tino_walk *walk, uint16_t ticket) {
    while (walk && walk->ticket != ticket)
        walk = walk->older;
    return walk != NULL;
}

// The older walks are all covered, so there are no more of them than a stack has actions.
static void hand_ticket(tino_walk *walk, uint32_t node, tino_run *run) {
    uint16_t ticket = 1;
    while (ticket_is_taken(walk->older, ticket))
        ticket++;
    walk->node = node;
    run->ticket = walk->ticket = ticket;
}

tino_status tino_agent_travel_to(tino_world *world, tino_agent agent, const tino_destination *destination,
                                 tino_error *error) {
    tino_status status = tino_agent_wait(world, agent, INFINITY, error);
    if (status != TINO_OK) {
        tino_world_release_token(world, destination->token);
        return status;
    }
    tino_turn *turn = world->turn;
    tino_run *run = tino_run_of(turn, &turn->nodes[turn->hook_node]);
    tino_error cause;
    status = start_walk(world, agent, destination, &cause);
    if (status == TINO_PENDING) {
        hand_ticket(newest_walk(world, turn->record), turn->hook_node, run);
    } else if (status == TINO_OK) {
        wake_run(world, turn->record, run, TINO_RUN_ARRIVED);
    } else if (status == TINO_NOT_FOUND) {
        bool lost = destination->place.agent.slot != 0 && !tino_agent_alive(world, destination->place.agent);
        wake_run(world, turn->record, run, lost ? TINO_RUN_LOST : TINO_RUN_NO_WAY);
    } else {
        wake_run(world, turn->record, run, TINO_RUN_GO_ON);
        return tino_fail(error, status, "%s", cause.message);
    }
    return TINO_OK;
}

tino_status tino_agent_halt(tino_world *world, tino_agent agent, tino_error *error) {
    tino_record *record = NULL;
    TINO_TRY(tino_body_expect(world, agent, &record, error));
    end_others(world, record, NULL);
    return TINO_OK;
}

size_t tino_agent_route(const tino_world *world, tino_agent agent, tino_point *points, size_t capacity) {
    const tino_record *record = tino_record_of(world, agent);
    const tino_walk *walk = record ? current_walk(world, record) : NULL;
    return walk ? tino_way_list(&walk->way, points, capacity) : 0;
}

// A step --------------------------------------------------------------------------------------------------------------

static void follow_quarry(const tino_world *world, tino_walk *walk) {
    walk->lost = !tino_agent_alive(world, walk->quarry) || !tino_agent_has_body(world, walk->quarry);
    if (!walk->lost)
        tino_way_set_goal(&walk->way, tino_record_point(tino_record_of(world, walk->quarry)));
}

// The game may do anything meanwhile, so the walk is looked up again.
static void ask_the_game(tino_world *world, uint32_t slot, const tino_walk *asking) {
    tino_token token = asking->token;
    tino_point point = asking->way.goal;
    bool found = asking->locate(world->callbacks.context, token, &point);
    tino_walk *walk = world->places->walks.items[slot];
    while (walk && !(walk->locate && walk->token == token))
        walk = walk->older;
    if (!walk)
        return;
    walk->lost = !found;
    walk->restless |= tino_way_set_goal(&walk->way, point);
}

static void update_goal(tino_world *world, tino_record *record) {
    tino_walk *walk = record->flags & TINO_FLAGS_STOPPED ? NULL : current_walk(world, record);
    if (walk && walk->quarry.slot != 0)
        follow_quarry(world, walk);
    else if (walk && walk->locate)
        ask_the_game(world, record->slot, walk);
}

static void move_along(tino_world *world, tino_record *record, tino_way *way) {
    tino_point at = tino_way_follow(world, way, record->values[TINO_BODY_SPEED] * world->dt);
    if (at.x == record->values[TINO_BODY_X] && at.y == record->values[TINO_BODY_Y])
        return;
    record->flags &= ~TINO_FLAG_PINNED; // its pin is moved below, so it need not be listed as displaced
    tino_record_store(world, record, TINO_BODY_X, at.x);
    tino_record_store(world, record, TINO_BODY_Y, at.y);
    if (record->values[TINO_BODY_HEADING] != way->heading)
        tino_record_store(world, record, TINO_BODY_HEADING, way->heading);
    tino_index_update(world, record);
}

static bool must_follow(const tino_world *world, const tino_record *record, const tino_walk *walk, double left) {
    bool is_near = left <= record->values[TINO_BODY_SPEED] * (GLANCE_SECONDS + world->dt);
    return walk->quarry.slot != 0 || (walk->locate && (walk->restless || is_near));
}

// Says whether the goal must be read in the next step. With no memory to plan, the walker stands for this one.
static bool advance(tino_world *world, tino_record *record, tino_walk *walk, uint64_t revision) {
    tino_way *way = &walk->way;
    tino_point from = tino_record_point(record);
    tino_status status = TINO_OK;
    bool goes_on = !walk->lost && tino_way_is_current(world->places, revision, way, from);
    if (!goes_on && !walk->lost && !tino_way_reached(way, from)) {
        status = tino_way_repair(world, way, from);
        goes_on = status == TINO_OK;
    }
    if (goes_on)
        move_along(world, record, way);
    double distance = tino_point_distance(tino_record_point(record), way->goal);
    if (walk->lost)
        end_walk(world, record, walk, TINO_RUN_LOST);
    else if (distance <= way->within)
        end_walk(world, record, walk, TINO_RUN_ARRIVED);
    else if (status == TINO_NOT_FOUND && walk->ticket != 0)
        end_walk(world, record, walk, TINO_RUN_NO_WAY);
    else
        return must_follow(world, record, walk, distance - way->within);
    return true;
}

static void take_step(tino_world *world, tino_record *record, uint32_t end, uint64_t revision) {
    tino_walk *walk = record->flags & TINO_FLAG_FINISHED ? NULL : current_walk(world, record);
    if (!walk || walk->older || walk != world->places->walks.items[record->slot])
        end_others(world, record, walk);
    bool may_go = walk && record->position < end && !(record->flags & TINO_FLAGS_STOPPED);
    bool follows = !may_go || advance(world, record, walk, revision);
    tino_roster *following = &world->places->following;
    if (follows)
        tino_roster_add(following, record->slot);
    else if (tino_bits_has(following->words, record->slot))
        tino_roster_remove(following, record->slot);
}

__attribute__((always_inline)) static inline void fetch_walker(const tino_world *world, uint32_t slot) {
    if (slot < world->places->walks.count && world->places->walks.items[slot]) {
        tino_fetch_early(world->places->walks.items[slot], sizeof(tino_walk));
        tino_fetch_early(world->slots.items[slot], TINO_BODY_BYTES);
    }
}

// The next walker whose goal is to be read; 0 if there is none.
static uint32_t next_follower(const tino_world *world, uint32_t slot, uint32_t period) {
    const tino_places *places = world->places;
    while ((slot = tino_next_slot(places, &places->walking, slot)) != 0) {
        if (tino_has_turn(world, slot, period) || tino_bits_has(places->following.words, slot))
            break;
    }
    return slot;
}

// Every goal is read before anybody moves, so the order of the walkers does not matter.
void tino_places_walk(tino_world *world, uint32_t end) {
    tino_places *places = world->places;
    uint32_t period = tino_world_ticks(world, GLANCE_SECONDS);
    for (uint32_t slot = 0; (slot = next_follower(world, slot, period)) != 0;) {
        fetch_walker(world, slot + 2 * period); // slots mostly go by id, so that one has the same turn
        update_goal(world, world->slots.items[slot]);
    }
    uint64_t revision = places->grid ? tino_grid_revision(places->grid) : 0;
    for (uint32_t slot = 0; (slot = tino_next_slot(places, &places->walking, slot)) != 0;) {
        fetch_walker(world, slot + FETCH_LEAD);
        take_step(world, world->slots.items[slot], end, revision);
    }
}
