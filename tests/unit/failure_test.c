#include "base/failure.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#undef fail // cmocka's

static void *fail_and_hand_back(void *failure) {
    fail_at("a.glsl", 3, "theirs");
    *(Failure *)failure = failure_take();
    return NULL;
}

static Failure failure_of_another_thread(void) {
    Failure failure;
    g_thread_join(g_thread_new("other", fail_and_hand_back, &failure));
    return failure;
}

static void assert_pending(Status status, const char *message) {
    Failure failure = failure_take();
    assert_int_equal(failure.status, status);
    assert_string_equal(failure.message, message);
    g_free(failure.message);
}

static void each_thread_keeps_its_own_failure(void **state G_GNUC_UNUSED) {
    fail(STATUS_SYSTEM, "ours");
    Failure theirs = failure_of_another_thread();
    assert_string_equal(theirs.message, "a.glsl:3: theirs");
    failure_adopt(&theirs);
    assert_pending(STATUS_SYSTEM, "ours");
}

static void an_adopted_failure_keeps_its_place(void **state G_GNUC_UNUSED) {
    Failure theirs = failure_of_another_thread();
    assert_int_equal(failure_take().status, STATUS_OK);
    failure_adopt(&theirs);
    failure_locate("manifest.txt", 1);
    assert_pending(STATUS_BAD_INPUT, "a.glsl:3: theirs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_thread_keeps_its_own_failure),
        cmocka_unit_test(an_adopted_failure_keeps_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
