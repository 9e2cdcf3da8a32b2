// Follows the running coroutine, because a Lua hook belongs to one thread and a loop may be in any.
//
// The linker sends every call of lua_resume here (--wrap), the engine's and the coroutine library's alike, so the
// library needs to know nothing of it.
#include "embed/preload.h"
#include "host/host.h"

#include <stdatomic.h>
#include <string.h>

static tino_host_thread main_thread = { .serial = 1 };
static const tino_host_thread *volatile running = &main_thread;

static volatile struct {
    lua_Hook function;
    int mask, count;
} hook;

// A thread keeps its hook while it is suspended, and gives it to those that it makes.
static void call_hook(lua_State *L, lua_Debug *event) {
    lua_Hook function = hook.function;
    if (function)
        function(L, event);
    else
        lua_sethook(L, NULL, 0, 0);
}

static void hook_running_thread(void) {
    if (hook.function && running->L)
        lua_sethook(running->L, call_hook, hook.mask, hook.count);
}

void tino_host_set_main_thread(lua_State *L) {
    main_thread.L = L;
}

const tino_host_thread *tino_host_running_thread(void) {
    return running;
}

void tino_host_set_hook(lua_Hook function, int mask, int count) {
    hook.mask = mask;
    hook.count = count;
    hook.function = function;
    hook_running_thread();
}

bool tino_host_is_script(lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "Sl", frame);
    return frame->what[0] != 'C' &&
           strncmp(frame->source, TINO_EMBEDDED_CHUNK_PREFIX, strlen(TINO_EMBEDDED_CHUNK_PREFIX)) != 0;
}

#ifdef __ELF__

static void switch_to(const tino_host_thread *thread) {
    atomic_signal_fence(memory_order_seq_cst);
    running = thread;
    hook_running_thread();
}

static void enter(tino_host_thread *thread, lua_State *L) {
    static uint64_t last_serial = 1;
    *thread = (tino_host_thread){ .L = L, .outer = running, .serial = ++last_serial };
    switch_to(thread);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chose these names
int __real_lua_resume(lua_State *L, lua_State *from, int arguments, int *results);
int __wrap_lua_resume(lua_State *L, lua_State *from, int arguments, int *results);

int __wrap_lua_resume(lua_State *L, lua_State *from, int arguments, int *results) {
    tino_host_thread thread;
    enter(&thread, L);
    int status = __real_lua_resume(L, from, arguments, results);
    switch_to(thread.outer);
    return status;
}

// Closing a coroutine runs its `<close>` variables on it.
#if LUA_VERSION_RELEASE_NUM >= 50406
int __real_lua_closethread(lua_State *L, lua_State *from);
int __wrap_lua_closethread(lua_State *L, lua_State *from);

int __wrap_lua_closethread(lua_State *L, lua_State *from) {
    tino_host_thread thread;
    enter(&thread, L);
    int status = __real_lua_closethread(L, from);
    switch_to(thread.outer);
    return status;
}
#else
int __real_lua_resetthread(lua_State *L);
int __wrap_lua_resetthread(lua_State *L);

int __wrap_lua_resetthread(lua_State *L) {
    tino_host_thread thread;
    enter(&thread, L);
    int status = __real_lua_resetthread(L);
    switch_to(thread.outer);
    return status;
}
#endif
// NOLINTEND(bugprone-reserved-identifier)

#endif
