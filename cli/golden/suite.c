#include "suite.h"

#include "paths.h"

#include "base/failure.h"
#include "base/words.h"
#include "device/device.h"

Suite suite_for(const Options *options, const char *folder) {
    return (Suite){
        .options = options,
        .folder = folder,
        .manifest_path = g_build_filename(folder, MANIFEST_NAME, NULL),
        .drawer = case_drawer_new(options),
    };
}

void suite_clear(Suite *suite) {
    g_free(suite->manifest_path);
    case_drawer_free(suite->drawer);
    g_clear_pointer(&suite->inputs, g_hash_table_unref);
}

static void note_inputs(Suite *suite, const Case *golden_case) {
    g_auto(GStrv) words = words_from_folder(golden_case->words, suite->folder);
    g_auto(Options) options = {0};
    g_autoptr(Scene) scene =
        words && options_parse(&options, COMMAND_CASE, words) ? options_scene(&options) : NULL;
    for (guint i = 0; scene && i < scene->inputs->len; i++)
        g_hash_table_add(suite->inputs, path_resolve(scene->inputs->pdata[i]));
    g_free(failure_take().message); // running the case reports it
}

void suite_find_inputs(Suite *suite, const GPtrArray *cases) {
    if (suite->inputs) return;
    suite->inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    notices_mute(true);
    for (guint i = 0; i < cases->len; i++) note_inputs(suite, cases->pdata[i]);
    notices_mute(suite->options->quiet);
}

bool suite_tolerance(const Suite *suite, char **words, Tolerance *tolerance) {
    g_auto(Options) options = {0};
    return options_parse(&options, COMMAND_CASE, words) &&
           tolerance_parse(options.tolerance ? options.tolerance : suite->options->tolerance, tolerance);
}

static void append_option(GString *command, const char *option, const char *value) {
    if (!value) return;
    g_string_append_printf(command, " %s ", option);
    append_shell_word(command, value);
}

char *suite_command(const Suite *suite, const Case *golden_case, bool accepting) {
    const Options *options = suite->options;
    GString *command = g_string_new("canyon-render");
    append_option(command, "--check", suite->folder);
    if (golden_case) append_option(command, "--case", case_name(golden_case));
    for (guint i = 0; !golden_case && i < options->cases->len; i++)
        append_option(command, "--case", options->cases->pdata[i]);
    append_option(command, "--tolerance", options->tolerance);
    if (options->device >= 0)
        g_string_append_printf(command, " --device %d", options->device);
    else if (options->device_given)
        append_option(command, "--device", device_name(options->device));
    if (options->timeout > 0) append_number(g_string_append(command, " --timeout "), options->timeout);
    if (accepting) g_string_append(command, " --update");
    return g_string_free(command, false);
}
