/// Agents that live in a place: bodies, sight, neighbours, senses and walking.
///
/// Distances are in cells, whose centres are whole numbers, and angles in radians from +x towards +y. A body's `x`,
/// `y`, `heading` and `speed` are ordinary variables, which the game may write at any time. Results depend on positions
/// and ids alone. Giving an agent that has no body, or a stale handle, is TINO_MISUSE.
#ifndef TINO_PLACES_H
#define TINO_PLACES_H

#include "tino/agent.h"
#include "tino/path.h"

#ifdef __cplusplus
extern "C" {
#endif

// Bodies --------------------------------------------------------------------------------------------------------------

/// Keeps four variables: the ref NAME is the nearest agent in sight, NAME_dist its distance (infinity if there is
/// none), and NAME_x and NAME_y where one was last seen. The quantities can't be hooks.
typedef struct {
    const char *name;
    const char *kind;    ///< a behaviour, with its variants; NULL means any
    tino_quantity range; ///< all zeros means no limit
    tino_quantity angle; ///< the whole cone; all zeros means all round
    tino_quantity every; ///< seconds; all zeros means each step
} tino_sense_desc;

/// The `body` of a root's `tino_node_desc`. The builder copies everything.
typedef struct tino_body_desc {
    double speed; ///< the variable's default, in cells a second
    const tino_sense_desc *senses;
    size_t sense_count;
} tino_body_desc;

/// Whether the agent's behaviour has a `body`.
TINO_API bool tino_agent_has_body(const tino_world *world, tino_agent agent);

/// Sets the grid that blocks sight and movement, of which the world becomes an owner; NULL for none.
TINO_API tino_status tino_world_set_grid(tino_world *world, tino_grid *grid, tino_error *error);

/// Borrowed; NULL if there is none.
TINO_API tino_grid *tino_world_grid(const tino_world *world);

// Looking -------------------------------------------------------------------------------------------------------------

/// Where `agent` is or, if that is none, the point.
typedef struct {
    tino_agent agent;
    tino_point point;
} tino_place;

/// The distance to a place, in a straight line.
TINO_API tino_status tino_agent_distance(const tino_world *world, tino_agent agent, tino_place place, double *distance,
                                         tino_error *error);

/// Both may be infinite, and both include their edges.
typedef struct {
    double range;
    double angle; ///< the whole cone, around the heading
} tino_view;

/// Whether the place is in view, with no blocked cell on the line to it. A NULL `view` has no limits.
TINO_API tino_status tino_agent_can_see(const tino_world *world, tino_agent agent, tino_place place,
                                        const tino_view *view, bool *seen, tino_error *error);

/// The living bodies within `radius` of a place, its edge included. Walls don't count.
typedef struct {
    tino_place centre;
    double radius;    ///< may be infinite
    const char *kind; ///< a behaviour, with its variants; NULL means any
} tino_area;

/// Lists the agents in an area but its centre, nearest first and ties by id: at most `limit`, which may be SIZE_MAX.
/// `*count` says how many there are, which may be more than `capacity`.
TINO_API tino_status tino_world_near(tino_world *world, const tino_area *area, size_t limit, tino_agent *agents,
                                     size_t capacity, size_t *count, tino_error *error);

/// As `tino_world_broadcast`, to those that are in the area now.
TINO_API tino_status tino_world_broadcast_near(tino_world *world, const tino_area *area, const tino_message *message,
                                               tino_message_id *id, tino_error *error);

// Walking -------------------------------------------------------------------------------------------------------------

/// Says where a place of the game's is, or returns false if it is gone. It is one of the world's callbacks, and is
/// given their context. The calls of one step come in no fixed order.
typedef bool tino_locator(void *context, tino_token place, tino_point *point);

/// Where to walk. The call copies it, and takes `token`.
typedef struct {
    tino_place place; ///< an agent is followed as it moves
    double within;    ///< how near counts as there
    /// To follow something of the game's: `place.point` is where it is now, and `locate` is asked ten times a second,
    /// or in each step once it has moved or is near.
    tino_locator *locate;
    tino_token token; ///< for `locate`
} tino_destination;

/// Ends the agent's walk and starts another, which goes on after each act phase. With no way there it gives
/// TINO_NOT_FOUND and the reason. If the way is closed later, the agent stands until it opens.
TINO_API tino_status tino_agent_move_to(tino_world *world, tino_agent agent, const tino_destination *destination,
                                        tino_error *error);

/// From the agent's own `run`: walks, and waits as `tino_agent_wait` does. The run is called again, in a later step,
/// with a cause from TINO_RUN_ARRIVED on. The walk stands still while the run is covered, and ends if it is closed.
TINO_API tino_status tino_agent_travel_to(tino_world *world, tino_agent agent, const tino_destination *destination,
                                          tino_error *error);

/// Ends the agent's walk, if it has one.
TINO_API tino_status tino_agent_halt(tino_world *world, tino_agent agent, tino_error *error);

/// Lists the points that the agent will walk through, as last planned, and returns how many there are, which may be
/// more than `capacity`. It is 0 if the agent is not walking, or has no way for now.
TINO_API size_t tino_agent_route(const tino_world *world, tino_agent agent, tino_point *points, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
