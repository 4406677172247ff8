// What the libFuzzer harnesses share. Each defines fuzz(), and may abort() on a broken promise.
#pragma once

#include "base/failure.h"

#include <stdint.h>
#include <stdlib.h>

// Returns whether the input was accepted.
static bool fuzz(const char *text);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

// Whatever is refused must say why, and whatever is accepted must leave no failure behind.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    notices_mute(true);
    g_autoptr(GString) text = g_string_new_len((const char *)bytes, (gssize)length);
    bool accepted = fuzz(text->str);
    Failure failure = failure_take();
    if (accepted != (failure.status == STATUS_OK)) abort();
    g_free(failure.message);
    return 0;
}
