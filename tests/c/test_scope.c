// A scope's deadline is in processor time, so that a busy machine cannot make an answer late.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/cancel.h"
#include "base/work_clock.h"
#include "platform/clock.h"
#include "platform/thread.h"

static void stand_still(double seconds) {
    static Mutex mutex;
    static Condition never;
    double until = clock_seconds() + seconds;
    mutex_lock(&mutex);
    while (condition_wait_until(&never, &mutex, until)) continue;
    mutex_unlock(&mutex);
}

static void only_work_counts(void **unused) {
    (void)unused;
    const double allowed = 0.2, before = clock_processor_seconds();
    CancelScope outer = cancel_open_scope(work_clock_seconds() + allowed);
    stand_still(2 * allowed);
    assert_int_equal(cancel_reason(), CANCEL_NONE);
    assert_false(cancel_is_pending());
    while (cancel_reason() == CANCEL_NONE) continue;
    assert_true(clock_processor_seconds() - before > 0.9 * allowed);
    assert_int_equal(cancel_close_scope(outer), CANCEL_TIMEOUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_work_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
