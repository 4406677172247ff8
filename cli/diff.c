#include "commands.h"

#include "base/failure.h"

bool command_diff(const Options *options G_GNUC_UNUSED) {
    return fail(STATUS_BAD_INPUT, "--diff: not built yet");
}
