#include "trial.h"

#include "paths.h"

#include "base/words.h"
#include "output/png_file.h"

const char *const outcome_names[OUTCOME_COUNT] = {"broken", "failed", "updated", "passed"};

Bench bench_for(const Options *options, const char *folder) {
    return (Bench){
        .options = options,
        .folder = folder,
        .manifest_path = g_build_filename(folder, MANIFEST_NAME, NULL),
        .drawer = case_drawer_new(options),
    };
}

void bench_clear(Bench *bench) {
    g_free(bench->manifest_path);
    case_drawer_free(bench->drawer);
    facts_clear(&bench->device);
    g_clear_pointer(&bench->inputs, g_hash_table_unref);
}

static void note_inputs(Bench *bench, const Case *golden_case) {
    g_auto(GStrv) words = words_from_folder(golden_case->words, bench->folder);
    g_auto(Options) options = {0};
    g_autoptr(Scene) scene =
        words && options_parse(&options, COMMAND_CASE, words) ? options_scene(&options) : NULL;
    for (guint i = 0; scene && i < scene->inputs->len; i++)
        g_hash_table_add(bench->inputs, path_resolve(scene->inputs->pdata[i]));
    g_free(failure_take().message); // its own trial reports that
}

void bench_survey(Bench *bench, const GPtrArray *cases) {
    if (bench->inputs) return;
    bench->inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    notices_mute(true);
    for (guint i = 0; i < cases->len; i++) note_inputs(bench, cases->pdata[i]);
    notices_mute(bench->options->quiet);
}

bool bench_tolerance(const Bench *bench, char **words, Tolerance *tolerance) {
    g_auto(Options) options = {0};
    return options_parse(&options, COMMAND_CASE, words) &&
           tolerance_parse(options.tolerance ? options.tolerance : bench->options->tolerance, tolerance);
}

static void conclude(Trial *trial, Outcome outcome, Status status, char *figures) {
    trial->outcome = outcome;
    trial->status = status;
    if (!figures) return;
    g_free(trial->verdict.figures);
    trial->verdict.figures = figures;
}

static void conclude_broken(Trial *trial) {
    Failure failure = failure_take();
    conclude(trial, OUTCOME_BROKEN, failure.status, failure.message);
}

// A golden that was stripped of its facts claims nothing, so it is never stale.
static bool is_stale(const Facts *golden, const Facts *today) {
    return golden->text[FACT_SOURCES] &&
           !(facts_agree(golden, today, FACT_SOURCES) && facts_agree(golden, today, FACT_ARGUMENTS));
}

static void judge(Trial *trial, const char *path, const Tolerance *tolerance) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        conclude(trial, OUTCOME_FAILED, STATUS_DIFFERENT, g_strdup_printf("there was no golden %s", path));
    } else if (!picture_read(&trial->expected, path)) {
        conclude_broken(trial);
    } else {
        trial->verdict = verdict_reach(&trial->expected, &trial->actual, tolerance);
        trial->stale = trial->verdict.passed && is_stale(&trial->expected.facts, &trial->actual.facts);
        if (trial->verdict.passed)
            conclude(trial, OUTCOME_PASSED, STATUS_OK, NULL);
        else
            conclude(trial, OUTCOME_FAILED, STATUS_DIFFERENT, NULL);
    }
}

static bool is_texture(const Bench *bench, const char *path) {
    g_autofree char *real = path_resolve(path);
    return g_hash_table_contains(bench->inputs, real);
}

static void write_golden(Trial *trial, const char *path, const Frame *frame, const Facts *facts) {
    if (png_file_write(path, frame, facts, PNG_SMALL))
        conclude(trial, OUTCOME_UPDATED, STATUS_OK, NULL);
    else
        conclude_broken(trial);
}

static void update(Trial *trial, const Bench *bench, const char *path) {
    if (!is_texture(bench, path)) {
        write_golden(trial, path, trial->actual.frame, &trial->actual.facts);
        return;
    }
    fail(STATUS_BAD_INPUT, "%s is a texture of another case; rename this case", path);
    conclude_broken(trial);
}

// The pixels stay, and so do the renderer and the driver, which drew them.
static void refresh(Trial *trial, const char *path) {
    Facts facts = trial->actual.facts; // borrowed
    facts.text[FACT_RENDERER] = trial->expected.facts.text[FACT_RENDERER];
    facts.text[FACT_DRIVER] = trial->expected.facts.text[FACT_DRIVER];
    trial->stale = false;
    conclude(trial, OUTCOME_PASSED, STATUS_OK,
             g_strdup("the same pixels, with today's shaders and arguments recorded"));
    write_golden(trial, path, trial->expected.frame, &facts);
}

Trial trial_run(Bench *bench, const Case *golden_case) {
    int64_t started = g_get_monotonic_time();
    const Options *options = bench->options;
    Trial trial = {.golden_case = golden_case};
    Tolerance tolerance;
    g_autofree char *path = case_golden_path(golden_case, bench->folder);
    g_auto(GStrv) words = words_from_folder(golden_case->words, bench->folder);
    if (words && bench_tolerance(bench, words, &tolerance) &&
        case_draw(bench->drawer, words, path, &trial.actual)) {
        judge(&trial, path, &tolerance);
        if (trial.outcome != OUTCOME_PASSED && options->update) update(&trial, bench, path);
        if (trial.stale && (options->update || options->refresh)) refresh(&trial, path);
    } else {
        failure_locate(bench->manifest_path, golden_case->line);
        conclude_broken(&trial);
    }
    trial.seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    return trial;
}

void trial_clear(Trial *trial) {
    verdict_clear(&trial->verdict);
    picture_clear(&trial->expected);
    picture_clear(&trial->actual);
}

static void append_option(GString *command, const char *option, const char *value) {
    if (!value) return;
    g_string_append_printf(command, " %s ", option);
    append_shell_word(command, value);
}

char *bench_command(const Bench *bench, const Case *golden_case, bool accepting) {
    const Options *options = bench->options;
    GString *command = g_string_new("canyon-render");
    append_option(command, "--check", bench->folder);
    if (golden_case) append_option(command, "--case", case_name(golden_case));
    for (guint i = 0; !golden_case && i < options->cases->len; i++)
        append_option(command, "--case", options->cases->pdata[i]);
    append_option(command, "--tolerance", options->tolerance);
    if (options->device >= 0) g_string_append_printf(command, " --device %d", options->device);
    if (options->device == DEVICE_GPU) append_option(command, "--device", "gpu");
    if (options->device == DEVICE_AUTO) append_option(command, "--device", "auto");
    if (accepting) g_string_append(command, " --update");
    return g_string_free(command, false);
}
