// Runs the C tests:  c_tests quick|long [PART_OF_A_FILE_NAME]
#include "test.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static test_case *tests;
static jmp_buf failure;

void test_register(test_case *test) {
    test->next = tests;
    tests = test;
}

void test_fail(const char *file, int line, const char *text) {
    printf("%s:%d: failed: %s\n", file, line, text);
    longjmp(failure, 1);
}

static void *counted_resize(void *context, void *block, size_t old_size, size_t new_size) {
    test_heap *heap = context;
    void *resized = NULL;
    if (new_size == 0)
        free(block);
    else if (++heap->allocations == heap->refuse || !(resized = realloc(block, new_size)))
        return NULL;
    heap->live_bytes += new_size - old_size;
    return resized;
}

tino_allocator test_allocator(test_heap *heap) {
    return (tino_allocator){ counted_resize, heap };
}

void test_each_allocation(tino_status (*job)(tino_allocator allocator)) {
    for (size_t refuse = 1;; refuse++) {
        test_heap heap = { .refuse = refuse };
        tino_status status = job(test_allocator(&heap));
        CHECK(heap.live_bytes == 0);
        if (heap.allocations < refuse) {
            CHECK(status == TINO_OK && refuse > 1);
            return;
        }
        CHECK(status == TINO_OK || status == TINO_NO_MEMORY);
    }
}

static bool passes(const test_case *test) {
    if (setjmp(failure)) {
        printf("FAIL %s\n", test->name);
        return false;
    }
    test->run();
    return true;
}

int main(int count, char **words) {
    bool slow = count > 1 && strcmp(words[1], "long") == 0;
    const char *only = count > 2 ? words[2] : "";
    int passed = 0;
    int failed = 0;
    for (const test_case *test = tests; test; test = test->next) {
        if (test->slow != slow || !strstr(test->file, only))
            continue;
        if (passes(test))
            passed++;
        else
            failed++;
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0;
}
