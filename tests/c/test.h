// The C tests. A TEST in any file under this folder registers itself.
#ifndef TINO_TEST_H
#define TINO_TEST_H

#include "tino/base.h"

typedef struct test_case {
    const char *file, *name;
    void (*run)(void);
    bool slow;
    struct test_case *next;
} test_case;

void test_register(test_case *test);

/// Ends the running test as failed.
_Noreturn void test_fail(const char *file, int line, const char *text);

#define DEFINE_TEST(name, slow)                                                                                        \
    static void name(void);                                                                                            \
    __attribute__((constructor)) static void register_##name(void) {                                                   \
        static test_case test = { __FILE__, #name, name, slow, NULL };                                                 \
        test_register(&test);                                                                                          \
    }                                                                                                                  \
    static void name(void)

#define TEST(name) DEFINE_TEST(name, false)

/// Runs in `make test-long` alone.
#define LONG_TEST(name) DEFINE_TEST(name, true)

#define CHECK(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, #condition))

/// Counts allocations, and refuses the one numbered `refuse` (from 1; 0 refuses none).
typedef struct {
    size_t refuse, allocations, live_bytes;
} test_heap;

tino_allocator test_allocator(test_heap *heap);

/// Runs `job` with its first allocation refused, then its second, and so on. It must give TINO_NO_MEMORY or TINO_OK,
/// leak nothing, and give TINO_OK once nothing is refused.
void test_each_allocation(tino_status (*job)(tino_allocator allocator));

#endif
