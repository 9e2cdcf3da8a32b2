// The part of a behaviour that gives its agents a place: the variables of a body, and its senses.
#ifndef TINO_BEHAVIOUR_BODY_H
#define TINO_BEHAVIOUR_BODY_H

#include "behaviour/definition.h"
#include "tino/places.h"

/// A body's variables come first, and those of its senses next.
enum {
    TINO_BODY_X,
    TINO_BODY_Y,
    TINO_BODY_HEADING,
    TINO_BODY_SPEED,
    TINO_BODY_VARIABLES,
};

/// A sense's variables, counted from its first.
enum {
    TINO_SENSE_AGENT,
    TINO_SENSE_DISTANCE,
    TINO_SENSE_X,
    TINO_SENSE_Y,
    TINO_SENSE_VARIABLES,
};

typedef struct {
    uint32_t variable;            ///< its first
    uint32_t range, angle, every; ///< formulas
    tino_sense_desc desc;         ///< as written
} tino_sense;

typedef struct tino_body {
    tino_sense *senses;
    uint32_t sense_count;
} tino_body;

/// Gives the behaviour the root's body, and declares its variables and then the root's own.
tino_status tino_body_declare(tino_behaviour *behaviour, const tino_node_desc *root, tino_error *error);

/// Adds the senses' formulas to those that are yet to be parsed.
tino_status tino_body_list_formulas(tino_behaviour *behaviour, tino_error *error);

/// The sense whose ref is this variable, or NULL. `body` may be NULL.
static inline const tino_sense *tino_body_sense_of(const tino_body *body, uint32_t variable) {
    if (!body || variable < TINO_BODY_VARIABLES)
        return NULL;
    uint32_t index = (variable - TINO_BODY_VARIABLES) / TINO_SENSE_VARIABLES;
    return index < body->sense_count && body->senses[index].variable == variable ? &body->senses[index] : NULL;
}

#endif
