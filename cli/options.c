#include "options.h"

#include "base/failure.h"
#include "base/words.h"

#include <getopt.h>
#include <string.h>

// getopt_long() returns an option's index in the table plus FIRST_CODE, which is past every letter.
enum { MOST_OPTIONS = 64, FIRST_CODE = 256, OPERAND_CODE = 1 };

typedef struct {
    struct option words[MOST_OPTIONS + 1];
    char letters[2 * MOST_OPTIONS + 3];
} Grammar;

static void describe_grammar(Grammar *grammar) {
    char *letters = stpcpy(grammar->letters, "-:"); // keep operands in order, and print no errors
    for (int i = 0; option_table[i].name; i++) {
        const Option *option = &option_table[i];
        grammar->words[i] = (struct option){option->name, option->argument != NULL, NULL, FIRST_CODE + i};
        if (option->letter) *letters++ = option->letter;
        if (option->letter && option->argument) *letters++ = ':';
    }
}

static const Option *option_for(int code) {
    for (int i = 0; option_table[i].name; i++)
        if (code == FIRST_CODE + i || (code && code == option_table[i].letter)) return &option_table[i];
    return NULL;
}

static bool fail_unknown_option(const char *word) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const Option *option = option_table; option->name; option++)
        if (option->help) g_ptr_array_add(names, g_strconcat("--", option->name, NULL));
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    return fail_unknown("option", name, names);
}

// `option` is NULL if `word` names none.
static bool fail_misused(const Option *option, const char *word) {
    if (!option) return fail_unknown_option(word);
    if (option->argument) return fail(STATUS_BAD_INPUT, "--%s: needs its %s", option->name, option->argument);
    return fail(STATUS_BAD_INPUT, "--%s: takes no value", option->name);
}

static void note_report(Options *options, const Option *option) {
    if (option && option->starts == COMMAND_CHECK) options->command = MAX(options->command, COMMAND_CHECK);
    if (option && option->field == offsetof(Options, report)) options->report = optarg;
}

// `given` holds, for each row of the table, the value that was last typed for it.
static bool take_option(Options *options, const Option *option, const char *text, const char *given[]) {
    const char **earlier = &given[option - option_table];
    if (*earlier && !option_repeats(option) && strcmp(*earlier, text) != 0)
        return fail(STATUS_BAD_INPUT, "--%s: given twice, as '%s' and '%s'", option->name, *earlier, text);
    *earlier = text;
    if (options->command != COMMAND_CASE) options->command = MAX(options->command, option->starts);
    if (option->field == offsetof(Options, size)) options->size_given = true;
    return !option->store || option->store(text, (char *)options + option->field) ||
           failure_prefix("--%s", option->name);
}

static const char *name_of_command(Command command) {
    for (const Option *option = option_table; option->name; option++)
        if (option->starts == command) return option->name;
    return NULL;
}

static bool check_belongs(const Option *option, Command command) {
    if (option->commands & 1U << command || command == COMMAND_HELP || command == COMMAND_VERSION)
        return true;
    if (command == COMMAND_CASE) return fail(STATUS_BAD_INPUT, "--%s: not for a golden case", option->name);
    if (command != COMMAND_RENDER)
        return fail(STATUS_BAD_INPUT, "--%s: does not go with --%s", option->name, name_of_command(command));
    return fail(STATUS_BAD_INPUT, "--%s: goes only with --%s", option->name,
                name_of_command(g_bit_nth_lsf(option->commands, -1)));
}

bool options_parse(Options *options, Command command, char **arguments) {
    *options = (Options){
        .command = command,
        .operands = g_ptr_array_new(),
        .rate = rational(30, 1),
        .size = {1280, 720},
        .settings = g_ptr_array_new(),
        .presets = g_ptr_array_new(),
        .channels = g_ptr_array_new(),
        .definitions = g_ptr_array_new(),
        .include_folders = g_ptr_array_new(),
        .quality = QUALITY_UNCHOSEN,
        .output_quality = -1,
        .cases = g_ptr_array_new(),
        .device = DEVICE_AUTO,
    };
    Grammar grammar = {0};
    describe_grammar(&grammar);
    const char *given[MOST_OPTIONS] = {0};
    int count = (int)g_strv_length(arguments);

    // After a bad option it still looks for --report, whose old files must be replaced.
    bool ok = true;
    optind = 0;
    for (int code, at = 1; (code = getopt_long(count, arguments, grammar.letters, grammar.words, NULL)) != -1;
         at = optind) {
        const Option *option = option_for(code);
        if (code == OPERAND_CODE)
            g_ptr_array_add(options->operands, optarg);
        else if (!ok)
            note_report(options, option);
        else if (!option)
            ok = fail_misused(option_for(optopt), arguments[at]);
        else
            ok = take_option(options, option, option->argument ? optarg : "", given);
    }
    if (!ok) return false;
    for (int i = optind; i < count; i++) g_ptr_array_add(options->operands, arguments[i]);

    for (int i = 0; option_table[i].name; i++) {
        if (given[i] && !check_belongs(&option_table[i], options->command)) return false;
        if (given[i] && option_table[i].field == offsetof(Options, device)) options->device_given = true;
    }
    return true;
}

void options_clear(Options *options) {
    GPtrArray **arrays[] = {&options->operands, &options->settings,    &options->presets,
                            &options->channels, &options->definitions, &options->include_folders,
                            &options->cases};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) g_clear_pointer(arrays[i], g_ptr_array_unref);
}

bool options_time(const Options *options, const char *option, const char *text, Rational *seconds) {
    return !text || time_parse(text, options->rate, seconds) || failure_prefix("%s", option);
}

const char *options_audio_file(const Options *options) {
    return g_strcmp0(options->audio, "none") == 0 ? NULL : options->audio;
}

Scene *options_scene(const Options *options) {
    char **names = (char **)options->operands->pdata;
    if (options->operands->len > 1) {
        fail(STATUS_BAD_INPUT, "one scene at a time: got '%s' and '%s'", names[0], names[1]);
        return NULL;
    }
    if (options->media && !g_file_test(options->media, G_FILE_TEST_IS_DIR)) {
        fail(STATUS_BAD_INPUT, "--media: there is no folder %s", options->media);
        return NULL;
    }
    for (guint i = 0; i < options->include_folders->len; i++) {
        const char *folder = options->include_folders->pdata[i];
        if (g_file_test(folder, G_FILE_TEST_IS_DIR)) continue;
        fail(STATUS_BAD_INPUT, "--include: there is no folder %s", folder);
        return NULL;
    }
    return scene_open(&(SceneRequest){
        .name = options->operands->len > 0 ? names[0] : "canyon",
        .channels = options->channels,
        .definitions = options->definitions,
        .include_folders = options->include_folders,
        .size = options->size,
        .rate = options->rate,
        .shader_id = options->shader_id,
        .media_folder = options->media,
        .audio = options_audio_file(options),
        .stand_ins = options->stand_ins,
        .keeps_alpha = options->alpha,
        .only_describes = options->command == COMMAND_LIST,
        .choices = {.presets = options->presets,
                    .settings = options->settings,
                    .view = options->view,
                    .quality = options->quality},
    });
}
