// Stops a script that never returns.
//
// A timer counts processor time, and sets a Lua hook only once the guarded call is late. A late step may just have
// many agents, so the hook looks for a single call of a script's function that stays on the stack for a whole limit,
// and raises an error there.
#include "host/host.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>

enum {
    TICK_MILLISECONDS = 10,
    TICKS_A_SECOND = 100,
    LATE_TICKS = 10,       // before the hook is set
    MOST_TICKS = 8640000,  // a day
    PARDONED_LIMITS = 5,   // after so many limits in one guarded call, a stopped hook takes its callers with it
    SAMPLE_PERIOD = 1000,  // instructions
    OFFENDER_SAMPLES = 50, // what a function that was stopped before may take in a late step
    MOST_DEPTH = 200,      // frames that are told apart; deeper ones count as the last
    CATCHER_COUNT = 5,
    MESSAGE_SIZE = 2 * LUA_IDSIZE + 100,
};

// In the registry: the functions that were stopped, as weak keys. A thousand agents may share one.
static const char OFFENDERS_KEY[] = "tino.offenders";

/// The frames that have been on the stack ever since some moment. All zeros is none.
typedef struct {
    uint64_t thread; ///< the serial of the innermost thread that has any
    int depth;       ///< how many it has
} survivors;

static volatile sig_atomic_t ticks, limit; // of the guarded call; no limit between calls
static volatile sig_atomic_t late;

static struct {
    survivors young;   ///< since `young_since`
    survivors overdue; ///< for more than the limit
    int young_since;
    bool unwinding; ///< `message` was raised, and `overdue` holds the frames that it may pass
    uint64_t sampled_thread;
    int offender_samples;
} watch;

static char message[MESSAGE_SIZE];
static lua_CFunction catchers[CATCHER_COUNT]; // the functions with which a script can swallow an error

// Frames ------------------------------------------------------------------------------------------------------------

static bool has_depth(lua_State *L, int depth) {
    lua_Debug frame;
    return lua_getstack(L, depth - 1, &frame);
}

// Forgets the frames that have gone. `newcomers` are those on top of the running thread that were just called.
static void update(survivors *frames, int newcomers) {
    if (!frames->thread)
        return;
    const tino_host_thread *thread = tino_host_running_thread();
    for (; thread->serial > frames->thread; thread = thread->outer)
        newcomers = 0;
    if (thread->serial != frames->thread)
        *frames = (survivors){ .thread = thread->serial, .depth = MOST_DEPTH };
    while (frames->depth > 0 && !has_depth(thread->L, frames->depth + newcomers))
        frames->depth--;
}

static survivors present_frames(int newcomers) {
    survivors frames = { .thread = tino_host_running_thread()->serial, .depth = MOST_DEPTH };
    update(&frames, newcomers);
    return frames;
}

static bool is_overdue(lua_State *L, int level) {
    return watch.overdue.thread == tino_host_running_thread()->serial &&
           (watch.overdue.depth == MOST_DEPTH || !has_depth(L, watch.overdue.depth + level + 1));
}

static void start_period(int newcomers) {
    watch.young = present_frames(newcomers);
    watch.young_since = ticks;
}

// Offenders ---------------------------------------------------------------------------------------------------------

static bool is_offender(lua_State *L, lua_Debug *frame) {
    lua_getfield(L, LUA_REGISTRYINDEX, OFFENDERS_KEY);
    lua_getinfo(L, "f", frame);
    bool found = lua_rawget(L, -2) != LUA_TNIL;
    lua_pop(L, 2);
    return found;
}

static void add_offender(lua_State *L, lua_Debug *frame) {
    lua_getfield(L, LUA_REGISTRYINDEX, OFFENDERS_KEY);
    lua_getinfo(L, "f", frame);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

// Counts the samples that fall in an offender since one was called or resumed.
static bool offends_again(lua_State *L, lua_Debug *event) {
    if ((event->event != LUA_HOOKCOUNT && watch.offender_samples == 0) || !is_offender(L, event))
        return false;
    uint64_t thread = tino_host_running_thread()->serial;
    if (event->event == LUA_HOOKCALL || thread != watch.sampled_thread)
        watch.offender_samples = 0;
    watch.sampled_thread = thread;
    return event->event == LUA_HOOKCOUNT && ++watch.offender_samples > OFFENDER_SAMPLES;
}

// The hook ----------------------------------------------------------------------------------------------------------

static void stop_if_script(lua_State *L, int level, bool first_frame) {
    lua_Debug frame;
    if (!lua_getstack(L, level, &frame) || !tino_host_is_script(L, &frame))
        return;
    if (first_frame) {
        snprintf(message, sizeof message, "%s:%d: stopped by the watchdog: this ran for over %g s without returning",
                 frame.short_src, frame.currentline, (double)limit / TICKS_A_SECOND);
        add_offender(L, &frame);
    }
    start_period(0);
    watch.overdue = watch.young;
    watch.unwinding = true;
    watch.offender_samples = 0;
    lua_pushstring(L, message);
    lua_error(L);
}

static bool is_catcher(lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "f", frame);
    lua_CFunction function = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    for (int i = 0; i < CATCHER_COUNT; i++) {
        if (catchers[i] == function)
            return true;
    }
    return false;
}

// The first overdue frame to return is the one that caught the error. If it is the script's own pcall, the error is
// raised again. If it is tino, an agent has faulted, and whoever called that agent is not to blame.
static void on_caught(lua_State *L, lua_Debug *event) {
    if (is_catcher(L, event)) {
        stop_if_script(L, 1, false);
    } else if (ticks <= PARDONED_LIMITS * limit) {
        watch.overdue = (survivors){ 0 };
        watch.unwinding = false;
    }
}

static void watch_event(lua_State *L, lua_Debug *event) {
    int newcomers = event->event == LUA_HOOKCALL ? 1 : 0;
    if (!watch.young.thread || ticks - watch.young_since >= limit) {
        watch.overdue = watch.young;
        watch.unwinding = false;
        start_period(newcomers);
    }
    update(&watch.young, newcomers);
    update(&watch.overdue, newcomers);
    if (event->event == LUA_HOOKRET) {
        if (watch.unwinding && is_overdue(L, 0))
            on_caught(L, event);
    } else if (is_overdue(L, newcomers)) {
        stop_if_script(L, newcomers, !watch.unwinding);
    } else if (offends_again(L, event)) {
        stop_if_script(L, 0, true);
    }
}

static void on_tick(int number) {
    (void)number;
    if (limit == 0 || (++ticks < LATE_TICKS && ticks < limit) || late || tino_host_is_interrupting())
        return;
    late = true;
    tino_host_set_hook(watch_event, LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT, SAMPLE_PERIOD);
}

// Lua ---------------------------------------------------------------------------------------------------------------

static void start_timer_once(void) {
    static bool started;
    if (started)
        return;
    started = true;
    tino_host_handle_signal(SIGPROF, on_tick, true);
    tino_host_set_timer(ITIMER_PROF, TICK_MILLISECONDS);
}

// It is called twice for each step, so it makes no system call.
static int l_watchdog(lua_State *L) {
    double seconds = tino_lua_number(L, 1, "seconds");
    limit = 0;
    ticks = 0;
    if (late) {
        late = false;
        watch.young = watch.overdue = (survivors){ 0 };
        watch.offender_samples = 0;
        if (!tino_host_is_interrupting())
            tino_host_set_hook(NULL, 0, 0);
    }
    if (seconds > 0) {
        start_timer_once();
        limit = (sig_atomic_t)fmin(ceil(seconds * TICKS_A_SECOND), MOST_TICKS);
    }
    return 0;
}

static lua_CFunction standard_function(lua_State *L, const char *library, const char *name) {
    lua_getglobal(L, library);
    lua_getfield(L, -1, name);
    lua_CFunction function = lua_tocfunction(L, -1);
    lua_pop(L, 2);
    return function;
}

void tino_host_add_watchdog(lua_State *L) {
    static const char *const names[CATCHER_COUNT][2] = {
        { "_G", "pcall" }, { "_G", "xpcall" }, { "_G", "load" }, { "coroutine", "resume" }, { "coroutine", "close" },
    };
    for (int i = 0; i < CATCHER_COUNT; i++)
        catchers[i] = standard_function(L, names[i][0], names[i][1]);

    luaL_getsubtable(L, LUA_REGISTRYINDEX, OFFENDERS_KEY);
    lua_newtable(L);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);

    lua_pushcfunction(L, l_watchdog);
    lua_setfield(L, -2, "watchdog");
}
