#include "commands.h"
#include "golden/unfinished.h"
#include "guard.h"
#include "progress.h"
#include "watch.h"

#include "base/failure.h"
#include "base/memory.h"
#include "output/atomic_file.h"

#include <errno.h>

static bool (*const commands[])(const Options *) = {
    [COMMAND_RENDER] = command_render,     [COMMAND_CHECK] = command_check,
    [COMMAND_DIFF] = command_diff,         [COMMAND_JOIN] = command_join,
    [COMMAND_LIST] = command_list,         [COMMAND_LIST_DEVICES] = command_list_devices,
    [COMMAND_HELP] = command_help,         [COMMAND_VERSION] = command_version,
    [COMMAND_DESCRIBE] = command_describe,
};

static bool run_command(const Options *options) {
    return commands[options->command](options) &&
           ((fflush(stdout) == 0 && !ferror(stdout)) || fail_to_write("standard output", errno));
}

static bool run(char **arguments) {
    g_auto(Options) options = {0};
    if (!options_parse(&options, COMMAND_RENDER, arguments))
        return options.command == COMMAND_CHECK && options.report && report_failure(options.report);
    notices_mute(options.quiet);
    progress_mute(options.quiet);
    bool watches = options.watch && options.command <= COMMAND_CHECK;
    return watches ? watch(&options, run_command) : run_command(&options);
}

int main(int argc G_GNUC_UNUSED, char **argv) {
    memory_prepare();
    devices_configure();
    g_setenv("SVT_LOG", "1", false); // that encoder prints a banner of its own, past FFmpeg's log
    guard_start();
    guard_exit(run(argv) ? STATUS_OK : failure_report());
}
