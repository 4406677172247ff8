// cmocka, with the headers that it needs first.
#pragma once

#include "base/failure.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // ours, not cmocka's

#include <math.h>
#include <string.h>

#define assert_near(actual, expected, tolerance)                                                             \
    do {                                                                                                     \
        assert_false(isnan(actual));                                                                         \
        assert_float_equal((actual), (expected), (tolerance));                                               \
    } while (0)

// The pending failure is bad input, and its message has `part` in it.
static inline void assert_refused(const char *part) {
    Failure failure = failure_take();
    assert_int_equal(failure.status, STATUS_BAD_INPUT);
    assert_string_equal(strstr(failure.message, part) ? part : failure.message, part);
    g_free(failure.message);
}
