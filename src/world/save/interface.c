// Saves of a game in C, whose values are the bytes that it gives for each token.
#include "world/save/save.h"

// Saving --------------------------------------------------------------------------------------------------------------

static tino_status blame(const tino_saver *saver, const tino_saved_token *token, const tino_error *cause,
                         tino_error *error) {
    tino_text where = { .allocator = saver->out.allocator };
    tino_saved_token_describe(saver->world, token, &where);
    tino_status status =
        where.failed ? tino_no_memory(error) : tino_fail(error, cause->status, "%s: %s", where.data, cause->message);
    tino_text_free(&where);
    return status;
}

static tino_status pack_token(tino_saver *saver, const tino_save_desc *desc, const tino_saved_token *token,
                              tino_error *error) {
    tino_text bytes = { .allocator = saver->out.allocator };
    tino_error cause = { .message = "the game could not pack it" };
    if (desc && desc->pack)
        cause.status = desc->pack(desc->context, token->token, &bytes, &cause);
    else if (!saver->hashing)
        tino_fail(&cause, TINO_MISUSE, "saving a token needs the game's `pack`");
    saver->out.failed |= bytes.failed;
    tino_put_bytes(&saver->out, bytes.data, bytes.length);
    tino_text_free(&bytes);
    return cause.status == TINO_OK ? TINO_OK : blame(saver, token, &cause, error);
}

// It hashes if `hash` is not NULL.
static tino_status write_all(tino_saver *saver, const tino_world *world, const tino_save_desc *desc, uint64_t *hash,
                             tino_error *error) {
    TINO_TRY(tino_saver_begin(saver, world, TINO_SAVED_BY_C, hash != NULL, error));
    for (uint32_t i = 0; i < saver->tokens.count; i++)
        TINO_TRY(pack_token(saver, desc, &saver->tokens.items[i], error));
    return tino_saver_finish(saver, hash, error);
}

tino_status tino_world_save(const tino_world *world, const tino_save_desc *desc, tino_text *save, tino_error *error) {
    tino_saver saver;
    tino_status status = write_all(&saver, world, desc, NULL, error);
    if (status == TINO_OK)
        tino_text_add(save, saver.out.data, saver.out.length);
    tino_saver_free(&saver);
    return status == TINO_OK && save->failed ? tino_no_memory(error) : status;
}

tino_status tino_world_hash(const tino_world *world, const tino_save_desc *desc, uint64_t *hash, tino_error *error) {
    tino_saver saver;
    tino_status status = write_all(&saver, world, desc, hash, error);
    tino_saver_free(&saver);
    return status;
}

// Restoring -----------------------------------------------------------------------------------------------------------

static tino_status unpack_tokens(tino_loader *loader, const tino_restore_desc *desc, tino_error *error) {
    for (uint32_t i = 0; i < loader->tokens.count; i++) {
        size_t length = 0;
        const char *bytes = tino_take_bytes(&loader->in, &length);
        if (!tino_input_ok(&loader->in))
            break;
        if (!desc->unpack || (loader->tokens.items[i].walk && !desc->locate))
            return tino_fail(error, TINO_MISUSE, "this save needs the game's `%s`", desc->unpack ? "locate" : "unpack");
        tino_token token = 0;
        tino_error cause = { .message = "the game could not unpack a token" };
        tino_status status = desc->unpack(desc->context, bytes, length, &token, &cause);
        if (status != TINO_OK)
            return tino_fail(error, status, "%s", cause.message);
        tino_loader_give_token(loader, i, token, desc->locate);
    }
    return TINO_OK;
}

static tino_status read_all(tino_loader *loader, const char *save, size_t length, const tino_restore_desc *desc,
                            tino_world **world, tino_error *error) {
    const tino_callbacks *callbacks = &desc->world.callbacks;
    TINO_TRY(tino_loader_begin(loader, save, length, TINO_SAVED_BY_C, desc, error));
    TINO_TRY(unpack_tokens(loader, desc, error));
    TINO_TRY(tino_loader_end_reading(loader, callbacks, error));
    *world = loader->world;
    for (uint32_t i = 0; callbacks->spawned && i < loader->agents.count; i++)
        callbacks->spawned(callbacks->context, loader->agents.items[i]);
    return tino_loader_finish(loader, error);
}

static void release_tokens(const tino_callbacks *callbacks, const tino_definition *definitions, uint32_t count) {
    for (uint32_t i = 0; callbacks->release && i < count; i++) {
        if (definitions[i].token != 0)
            callbacks->release(callbacks->context, definitions[i].token);
    }
}

tino_status tino_world_restore(const char *save, size_t length, const tino_restore_desc *desc, tino_world **world,
                               tino_error *error) {
    tino_loader loader;
    *world = NULL;
    tino_status status = read_all(&loader, save, length, desc, world, error);
    if (status != TINO_OK) {
        tino_world_destroy(loader.world);
        *world = NULL;
        release_tokens(&desc->world.callbacks, loader.definitions.items, loader.definitions.count);
        release_tokens(&desc->world.callbacks, loader.newer.items, loader.newer.count);
    }
    tino_loader_free(&loader);
    return status;
}
