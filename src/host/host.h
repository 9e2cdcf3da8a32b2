// `tino.host`: what the program gives its commands, and a library may not do to a game: clocks, signals and hooks.
// Signal handlers take no argument, so this is the one layer with state of its own.
#ifndef TINO_HOST_HOST_H
#define TINO_HOST_HOST_H

#include "bind/support.h"

/// Each adds its functions to the table on top of the stack.
void tino_host_add_system(lua_State *L);
void tino_host_add_replace(lua_State *L);
void tino_host_add_starter(lua_State *L);
void tino_host_add_interrupts(lua_State *L);
void tino_host_add_watchdog(lua_State *L);

/// Calls `handler` for a signal. A call that it interrupts goes on if `restart` is set, and fails otherwise.
void tino_host_handle_signal(int number, void (*handler)(int), bool restart);

/// Sets one of `setitimer`'s timers to fire every so many milliseconds; 0 stops it.
void tino_host_set_timer(int timer, long milliseconds);

/// Whether a Ctrl-C has yet to be answered. The hook is then taken.
bool tino_host_is_interrupting(void);

// Threads -----------------------------------------------------------------------------------------------------------

/// The main thread, or a coroutine from its resume to its next yield.
typedef struct tino_host_thread {
    lua_State *L;
    const struct tino_host_thread *outer; ///< the one that resumed it; NULL for the main thread
    uint64_t serial;                      ///< from 1, and larger for each resume
} tino_host_thread;

/// Names the main thread; NULL when it is about to be closed.
void tino_host_set_main_thread(lua_State *L);

const tino_host_thread *tino_host_running_thread(void);

/// Like `lua_sethook`, for whichever thread runs from now on. NULL removes it. A signal handler may call this.
void tino_host_set_hook(lua_Hook function, int mask, int count);

/// Whether a function is a script's, not C or tino's own Lua. Fills in the frame's source and line.
bool tino_host_is_script(lua_State *L, lua_Debug *frame);

#endif
