// Replacing definitions. Everything that can fail happens before anything changes.
#include "behaviour/migrate.h"
#include "world/places.h"

typedef struct {
    tino_world *world;
    uint32_t family_count; ///< before the reload
    TINO_ARRAY(tino_migration) migrations;
    TINO_ARRAY(tino_token) old_tokens; ///< old exits need them, so they go last
} reload;

// Preparing -----------------------------------------------------------------------------------------------------------

static uint32_t variant_depth(const tino_behaviour *behaviour) {
    uint32_t depth = 0;
    for (; behaviour->base; behaviour = behaviour->base)
        depth++;
    return depth;
}

static tino_status check_replacement(const tino_family *family, const tino_behaviour *fresh, tino_error *error) {
    if (family->incoming && family->incoming->behaviour != fresh)
        return tino_fail(error, TINO_BAD_DEF, "there are two new behaviours named '%s'", fresh->name);
    if (!family->breed)
        return TINO_OK;
    const tino_behaviour *old = family->breed->behaviour;
    const char *old_base = old->base ? old->base->name : "";
    if (strcmp(old_base, fresh->base ? fresh->base->name : "") != 0)
        return tino_fail(error, TINO_BAD_DEF, "a reload can't change what '%s' is a variant of", fresh->name);
    tino_node_kind old_kind = tino_behaviour_about(old).kind;
    tino_node_kind kind = tino_behaviour_about(fresh).kind;
    if (kind != old_kind)
        return tino_fail(error, TINO_BAD_DEF, "a reload can't change the kind of '%s', from a %s to a %s", fresh->name,
                         tino_node_kind_name(old_kind), tino_node_kind_name(kind));
    return TINO_OK;
}

// Bases go first, so that a new variant finds a new base.
static tino_status assign_to_families(tino_world *world, const tino_definition *definitions, size_t count,
                                      tino_error *error) {
    for (uint32_t depth = 0; depth <= TINO_MAX_NESTING; depth++) {
        for (size_t i = 0; i < count; i++) {
            const tino_behaviour *fresh = definitions[i].behaviour;
            if (variant_depth(fresh) != depth)
                continue;
            tino_family *family = tino_family_named(world, fresh->name);
            if (!family)
                TINO_TRY(tino_family_create(world, fresh, &family, error));
            TINO_TRY(tino_error_locate(error, check_replacement(family, fresh, error), fresh->source, NULL));
            family->incoming = &definitions[i];
        }
    }
    return TINO_OK;
}

static tino_status breed_anew(tino_world *world, tino_family *family, tino_error *error) {
    const tino_breed *base = NULL;
    if (family->base)
        base = family->base->next ? family->base->next : family->base->breed;
    if (!family->incoming && !(family->base && family->base->next))
        return TINO_OK;
    tino_definition fresh = family->incoming ? *family->incoming : (tino_definition){ family->breed->behaviour, 0 };
    TINO_TRY(tino_breed_create(world, family, fresh.behaviour, base, fresh.token, &family->next, error));
    if (family->next->origin->body && !tino_places_reserve(world, family))
        return tino_no_memory(error);
    if (!family->breed)
        return TINO_OK;
    const tino_behaviour *before = family->breed->origin;
    family->successors = tino_alloc(&world->allocator, before->nodes.count, sizeof *family->successors);
    if (!family->successors)
        return tino_no_memory(error);
    tino_behaviour_match(before, family->next->origin, family->successors);
    return TINO_OK;
}

static bool plan_migration(reload *r, tino_record *record) {
    const tino_family *family = record->breed->family;
    if (!TINO_RESERVE(&r->world->allocator, &r->migrations, r->migrations.count + 1))
        return false;
    tino_record *fresh = tino_record_create(r->world, family->next);
    if (!fresh)
        return false;
    r->migrations.items[r->migrations.count++] = (tino_migration){ record, fresh, family->successors };
    for (uint32_t depth = 0; record->extra && depth < record->extra->frames.count; depth++) {
        tino_frame *frame = &record->extra->frames.items[depth];
        if (frame->covered && !(frame->next = tino_pool_take(family->next->frames)))
            return false;
    }
    return true;
}

static tino_status prepare(reload *r, const tino_definition *definitions, size_t count, tino_error *error) {
    tino_world *world = r->world;
    TINO_TRY(assign_to_families(world, definitions, count, error));
    for (uint32_t i = 0; i < world->families.count; i++)
        TINO_TRY(breed_anew(world, world->families.items[i], error));
    for (uint32_t position = 0; position < world->order.count; position++) {
        tino_record *record = world->order.items[position];
        if (!(record->flags & TINO_FLAG_GONE) && record->breed->family->next && !plan_migration(r, record))
            return tino_no_memory(error);
    }
    return TINO_RESERVE(&world->allocator, &r->old_tokens, count) ? TINO_OK : tino_no_memory(error);
}

static void abandon(reload *r) {
    for (uint32_t i = 0; i < r->migrations.count; i++) {
        const tino_migration *migration = &r->migrations.items[i];
        tino_extra *extra = migration->old->extra;
        for (uint32_t depth = 0; extra && depth < extra->frames.count; depth++) {
            tino_pool_give(migration->fresh->breed->frames, extra->frames.items[depth].next);
            extra->frames.items[depth].next = NULL;
        }
        tino_record_destroy(r->world, migration->fresh);
    }
}

// Committing ----------------------------------------------------------------------------------------------------------

static void install(reload *r, const tino_definition *definitions, size_t count) {
    tino_world *world = r->world;
    for (size_t i = 0; i < count; i++) {
        tino_family *family = tino_family_named(world, definitions[i].behaviour->name);
        bool repeated = family->incoming != &definitions[i];
        r->old_tokens.items[r->old_tokens.count++] = repeated ? definitions[i].token : family->token;
        family->token = repeated ? family->token : definitions[i].token;
        family->reloaded = true;
        if (definitions[i].behaviour->serial > family->newest)
            family->newest = definitions[i].behaviour->serial;
    }
    for (uint32_t i = 0; i < world->families.count; i++) {
        tino_family *family = world->families.items[i];
        if (family->next) {
            tino_breed_release(world, family->breed);
            family->breed = family->next;
            family->next = NULL;
        }
    }
}

static void migrate(reload *r) {
    tino_world *world = r->world;
    const tino_migration *migrations = r->migrations.items;
    uint32_t count = r->migrations.count;
    for (uint32_t i = 0; i < count; i++) {
        tino_agent_resume(world, tino_record_handle(migrations[i].old));
        migrations[i].old->flags |= TINO_FLAG_RELOADING;
    }
    for (uint32_t i = 0; i < count; i++)
        tino_migration_leave(world, &migrations[i]);
    for (uint32_t i = 0; i < count; i++)
        tino_migration_swap(world, &migrations[i]);
    for (uint32_t i = 0; world->places && i < count; i++)
        tino_places_migrate(world, migrations[i].fresh);
    for (uint32_t i = 0; i < count; i++)
        tino_migration_arrive(world, &migrations[i]);
    tino_wheel_sweep(&world->wheel, tino_migration_renumber, world);
    for (uint32_t i = 0; i < count; i++)
        migrations[i].fresh->flags &= ~TINO_FLAG_RELOADING;
    // Those that a hook despawned meanwhile exit now.
    for (uint32_t i = 0; i < count; i++) {
        if (migrations[i].fresh->flags & TINO_FLAG_DEAD) {
            tino_turn turn;
            tino_turn_begin(&turn, world, migrations[i].fresh);
            tino_turn_end(&turn);
        }
    }
}

static void clean_up(reload *r) {
    tino_world *world = r->world;
    for (uint32_t i = 0; i < world->families.count; i++) {
        tino_family *family = world->families.items[i];
        tino_breed_release(world, family->next);
        tino_free(&world->allocator, family->successors);
        family->incoming = NULL;
        family->next = NULL;
        family->successors = NULL;
    }
    for (uint32_t i = 0; i < r->old_tokens.count; i++)
        tino_world_release_token(world, r->old_tokens.items[i]);
    tino_free(&world->allocator, r->migrations.items);
    tino_free(&world->allocator, r->old_tokens.items);
}

static tino_status replace(tino_world *world, const tino_definition *definitions, size_t count, tino_error *error) {
    reload r = { .world = world, .family_count = world->families.count };
    tino_status status = prepare(&r, definitions, count, error);
    if (status == TINO_OK) {
        world->phase = TINO_PHASE_RELOAD;
        install(&r, definitions, count);
        migrate(&r);
        world->phase = TINO_PHASE_IDLE;
    } else {
        abandon(&r);
    }
    clean_up(&r);
    if (status != TINO_OK)
        tino_families_truncate(world, r.family_count);
    return status;
}

tino_status tino_world_reload(tino_world *world, const tino_definition *definitions, size_t count, tino_error *error) {
    tino_status status = tino_world_busy(world)
                             ? tino_fail(error, TINO_MISUSE, "the world can't reload from inside a hook")
                             : replace(world, definitions, count, error);
    for (size_t i = 0; status != TINO_OK && i < count; i++)
        tino_world_release_token(world, definitions[i].token);
    return status;
}
