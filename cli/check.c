#include "commands.h"

#include "base/failure.h"

bool command_check(const Options *options G_GNUC_UNUSED) {
    return fail(STATUS_BAD_INPUT, "--check: not built yet");
}
