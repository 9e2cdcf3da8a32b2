#include "base/hint.h"
#include "base/names.h"
#include "base/random.h"
#include "test.h"

#include <stdio.h>
#include <string.h>

static tino_status add_many_names(tino_allocator allocator) {
    tino_names names = { .arena.allocator = allocator };
    tino_status status = TINO_OK;
    for (int32_t i = 0; i < 300 && status == TINO_OK; i++) {
        char name[16];
        size_t length = (size_t)snprintf(name, sizeof name, "name%d", i);
        int32_t number = tino_names_add(&names, name, length);
        if (number == TINO_NO_NAME)
            status = TINO_NO_MEMORY;
        else
            CHECK(number == i && tino_names_find(&names, name, length) == i && tino_names_add(&names, "name0", 5) == 0);
    }
    CHECK(tino_names_find(&names, "other", 5) == TINO_NO_NAME);
    tino_names_free(&names);
    return status;
}

TEST(names_are_numbered_in_order) {
    test_each_allocation(add_many_names);
}

static tino_status write_text(tino_allocator allocator) {
    tino_text text = { .allocator = allocator };
    tino_text_add(&text, "lap ", 4);
    tino_text_format(&text, "%d of %s", 3, "ten");
    bool failed = text.failed;
    CHECK(failed || strcmp(text.data, "lap 3 of ten") == 0);
    tino_text_free(&text);
    return failed ? TINO_NO_MEMORY : TINO_OK;
}

TEST(text_grows) {
    test_each_allocation(write_text);
}

TEST(an_overflowing_size_is_refused) {
    tino_allocator allocator = { 0 };
    CHECK(tino_alloc(&allocator, SIZE_MAX / 4, 8) == NULL);
}

TEST(a_hint_names_the_nearest) {
    tino_hint hint = { .wrong = "serach" };
    CHECK(strcmp(tino_hint_text(&hint), "") == 0);
    tino_hint_offer(&hint, "attack");
    CHECK(strcmp(tino_hint_text(&hint), "; the nearest name is 'attack'") == 0);
    tino_hint_offer(&hint, "search");
    CHECK(strcmp(tino_hint_text(&hint), "; did you mean 'search'?") == 0);
}

TEST(random_numbers_cover_their_range_evenly) {
    tino_random random = tino_random_seeded(1);
    int counts[6] = { 0 };
    for (int i = 0; i < 6000; i++)
        counts[tino_random_up_to(&random, 5)]++;
    for (int face = 0; face < 6; face++)
        CHECK(counts[face] > 900 && counts[face] < 1100);
}
