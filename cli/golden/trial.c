#include "trial.h"

#include "paths.h"

#include "base/words.h"
#include "cli/job.h"
#include "cli/same_file.h"
#include "output/png_file.h"

const char *const outcome_names[OUTCOME_COUNT] = {"broken", "failed", "updated", "passed"};

Bench bench_for(const Options *options, const char *folder) {
    return (Bench){
        .options = options,
        .folder = folder,
        .manifest_path = g_build_filename(folder, MANIFEST_NAME, NULL),
        .inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
}

void bench_clear(Bench *bench) {
    g_free(bench->manifest_path);
    device_close(bench->device);
    g_hash_table_unref(bench->inputs);
}

static void note_inputs(Bench *bench, const Scene *scene) {
    for (guint i = 0; i < scene->inputs->len; i++)
        g_hash_table_add(bench->inputs, path_resolve(scene->inputs->pdata[i]));
}

void bench_survey(Bench *bench, const Case *golden_case) {
    g_auto(GStrv) words = words_from_folder(golden_case->words, bench->folder);
    g_auto(Options) options = {0};
    g_autoptr(Scene) scene =
        words && options_parse(&options, COMMAND_CASE, words) ? options_scene(&options) : NULL;
    if (scene) note_inputs(bench, scene);
    g_free(failure_take().message); // its own trial will report that
}

bool bench_render(Bench *bench, char **words, const char *golden_path, Picture *picture,
                  Tolerance *tolerance) {
    g_auto(Options) options = {0};
    Rational time = rational(0, 1);
    if (!options_parse(&options, COMMAND_CASE, words) ||
        !options_time(&options, "--t", options.time, &time) ||
        !tolerance_parse(options.tolerance ? options.tolerance : bench->options->tolerance, tolerance))
        return false;
    options.timeout = bench->options->timeout;

    g_autoptr(Job) job = job_open(&options);
    if (!job) return false;
    note_inputs(bench, job->scene);
    if (!check_not_an_input(golden_path, job->scene->inputs)) return false;
    if (!bench->device) bench->device = device_open(bench->options->device);
    bench->no_device = !bench->device;
    if (!bench->device || !job_start(job, bench->device, PIXELS_8)) return false;
    *picture = (Picture){job_render(job, time), job_facts(job, &time)};
    return picture->frame != NULL;
}

static void conclude(Trial *trial, Outcome outcome, Status status, char *figures) {
    trial->outcome = outcome;
    trial->status = status;
    if (!figures) return;
    g_free(trial->verdict.figures);
    trial->verdict.figures = figures;
}

// Takes the pending failure, and any error that OpenGL still holds, so that the next case starts clean.
static void conclude_broken(Trial *trial, const Bench *bench) {
    if (bench->device) device_check(bench->device);
    Failure failure = failure_take();
    conclude(trial, OUTCOME_BROKEN, failure.status, failure.message);
}

static void judge(Trial *trial, const Bench *bench, const char *path, const Tolerance *tolerance) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        conclude(trial, OUTCOME_FAILED, STATUS_DIFFERENT, g_strdup_printf("there was no golden %s", path));
    } else if (!picture_read(&trial->expected, path)) {
        conclude_broken(trial, bench);
    } else {
        trial->verdict = verdict_reach(&trial->expected, &trial->actual, tolerance);
        if (trial->verdict.passed)
            conclude(trial, OUTCOME_PASSED, STATUS_OK, NULL);
        else
            conclude(trial, OUTCOME_FAILED, STATUS_DIFFERENT, NULL);
    }
}

static void update(Trial *trial, const Bench *bench, const char *path) {
    g_autofree char *real = path_resolve(path);
    if (g_hash_table_contains(bench->inputs, real)
            ? fail(STATUS_BAD_INPUT, "%s is a texture of another case; rename this case", path)
            : png_file_write(path, trial->actual.frame, &trial->actual.facts, PNG_SMALL))
        conclude(trial, OUTCOME_UPDATED, STATUS_OK, NULL);
    else
        conclude_broken(trial, bench);
}

Trial trial_run(Bench *bench, const Case *golden_case) {
    int64_t started = g_get_monotonic_time();
    Trial trial = {.golden_case = golden_case};
    Tolerance tolerance;
    g_autofree char *path = case_golden_path(golden_case, bench->folder);
    g_auto(GStrv) words = words_from_folder(golden_case->words, bench->folder);
    if (words && bench_render(bench, words, path, &trial.actual, &tolerance)) {
        judge(&trial, bench, path, &tolerance);
        if (trial.outcome != OUTCOME_PASSED && bench->options->update) update(&trial, bench, path);
    } else if (!bench->no_device) {
        failure_locate(bench->manifest_path, golden_case->line);
        conclude_broken(&trial, bench);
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
