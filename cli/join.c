#include "commands.h"

#include "base/failure.h"

bool command_join(const Options *options G_GNUC_UNUSED) {
    return fail(STATUS_BAD_INPUT, "--join: not built yet");
}
