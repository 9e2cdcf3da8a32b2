// Ctrl-C. It asks first, then insists, and at last lets the signal end the program.
#include "host/host.h"

#include <signal.h>
#include <sys/time.h>

enum {
    GRACE_MILLISECONDS = 250, // for a step to end, or a script to tidy up
    MOST_GRACES = 4,          // after which the program must be stuck in C
};

static volatile sig_atomic_t received; // the signal's number
static volatile sig_atomic_t answered, graces, between_steps;

bool tino_host_is_interrupting(void) {
    return received && !answered;
}

static void raise_in_script(lua_State *L, lua_Debug *frame) {
    if (!tino_host_is_script(L, frame))
        return;
    if (graces == 0)
        tino_host_set_hook(NULL, 0, 0);
    lua_pushfstring(L, "%s:%d: interrupted", frame->short_src, frame->currentline);
    lua_error(L);
}

static void on_grace_over(int number) {
    (void)number;
    if (++graces < MOST_GRACES) {
        tino_host_set_hook(raise_in_script, LUA_MASKCOUNT, 1);
    } else {
        signal(received, SIG_DFL);
        raise(received);
    }
}

static void on_interrupt(int number) {
    if (tino_host_is_interrupting())
        return;
    received = number;
    answered = false;
    graces = 0;
    if (!between_steps)
        tino_host_set_hook(raise_in_script, LUA_MASKCOUNT, 1);
    tino_host_handle_signal(SIGALRM, on_grace_over, between_steps);
    tino_host_set_timer(ITIMER_REAL, GRACE_MILLISECONDS);
}

static int l_catch_interrupts(lua_State *L) {
    static const char *const moments[] = { "at once", "between steps", NULL };
    between_steps = tino_lua_choice(L, 1, "moment", moments);
    tino_host_handle_signal(SIGINT, on_interrupt, between_steps);
    tino_host_handle_signal(SIGTERM, on_interrupt, between_steps);
    return 0;
}

static int l_interrupted(lua_State *L) {
    if (tino_host_is_interrupting()) {
        tino_host_set_timer(ITIMER_REAL, 0);
        tino_host_set_hook(NULL, 0, 0);
        answered = true;
    }
    lua_pushboolean(L, received);
    return 1;
}

void tino_host_add_interrupts(lua_State *L) {
    static const luaL_Reg functions[] = {
        { "catch_interrupts", l_catch_interrupts },
        { "interrupted", l_interrupted },
        { NULL, NULL },
    };
    luaL_setfuncs(L, functions, 0);
}
