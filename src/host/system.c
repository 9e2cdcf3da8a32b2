// The clock, the terminal, signals and timers.
#include "host/host.h"

#include <math.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static const double NANOSECONDS = 1e9, LONGEST_SLEEP = 3600;

enum {
    THOUSAND = 1000,
    USUAL_COLUMNS = 80,
    USUAL_ROWS = 24,
};

void tino_host_handle_signal(int number, void (*handler)(int), bool restart) {
    struct sigaction action = { .sa_handler = handler, .sa_flags = restart ? SA_RESTART : 0 };
    sigfillset(&action.sa_mask); // the handlers share the hook
    sigaction(number, &action, NULL);
}

void tino_host_set_timer(int timer, long milliseconds) {
    struct timeval period = { .tv_sec = milliseconds / THOUSAND, .tv_usec = milliseconds % THOUSAND * THOUSAND };
    setitimer(timer, &(struct itimerval){ .it_interval = period, .it_value = period }, NULL);
}

static int l_now(lua_State *L) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS);
    return 1;
}

static int l_sleep(lua_State *L) {
    double seconds = fmin(fmax(tino_lua_number(L, 1, "seconds"), 0), LONGEST_SLEEP);
    struct timespec span = { .tv_sec = (time_t)seconds, .tv_nsec = (long)(fmod(seconds, 1) * NANOSECONDS) };
    nanosleep(&span, NULL);
    return 0;
}

static int l_terminal_size(lua_State *L) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
        return 0;
    lua_pushinteger(L, size.ws_col ? size.ws_col : USUAL_COLUMNS);
    lua_pushinteger(L, size.ws_row ? size.ws_row : USUAL_ROWS);
    return 2;
}

void tino_host_add_system(lua_State *L) {
    static const luaL_Reg functions[] = {
        { "now", l_now },
        { "sleep", l_sleep },
        { "terminal_size", l_terminal_size },
        { NULL, NULL },
    };
    luaL_setfuncs(L, functions, 0);
}
