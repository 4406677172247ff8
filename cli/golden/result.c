#include "result.h"

#include "paths.h"

#include "image/read.h"
#include "output/png_file.h"

const char *const outcome_names[OUTCOME_COUNT] = {"broken", "failed", "updated", "passed"};

static void conclude(CaseResult *result, Outcome outcome, Status status, char *figures) {
    result->outcome = outcome;
    result->status = status;
    if (!figures) return;
    g_free(result->comparison.figures);
    result->comparison.figures = figures;
}

static void conclude_broken(CaseResult *result) {
    Failure failure = failure_take();
    conclude(result, OUTCOME_BROKEN, failure.status, failure.message);
}

// A golden that was stripped of its facts claims nothing, so it is never stale.
static bool is_stale(const Facts *golden, const Facts *today) {
    return golden->text[FACT_SOURCES] &&
           !(facts_agree(golden, today, FACT_SOURCES) && facts_agree(golden, today, FACT_ARGUMENTS));
}

// What is at a golden's path. It is read before the case is drawn, since it says on which engine.
typedef struct {
    bool exists;
    Picture picture; // of a damaged file, there may be only the facts
    Failure damage;
} Golden;

static Golden golden_read(const char *path) {
    Golden golden = {.exists = g_file_test(path, G_FILE_TEST_EXISTS)};
    if (!golden.exists || picture_read(&golden.picture, path)) return golden;
    golden.damage = failure_take();
    picture_clear(&golden.picture);
    if (!image_read_facts(path, &golden.picture.facts)) g_free(failure_take().message);
    return golden;
}

static void golden_clear(Golden *golden) {
    picture_clear(&golden->picture);
    g_free(golden->damage.message);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Golden, golden_clear)

// NULL if nothing is left of it to keep to.
static const Facts *golden_facts(const Golden *golden) {
    const Picture *picture = &golden->picture;
    return picture->frame || picture->facts.text[FACT_RENDERER] ? &picture->facts : NULL;
}

static void judge(CaseResult *result, Golden *golden, const char *path, const Tolerance *tolerance) {
    if (!golden->exists) {
        conclude(result, OUTCOME_FAILED, STATUS_DIFFERENT, g_strdup_printf("there was no golden %s", path));
    } else if (!golden->picture.frame) {
        failure_adopt(&golden->damage);
        conclude_broken(result);
    } else {
        result->expected = golden->picture;
        golden->picture = (Picture){0};
        result->comparison = pictures_compare(&result->expected, &result->actual, tolerance);
        result->stale = result->comparison.passed && is_stale(&result->expected.facts, &result->actual.facts);
        if (result->comparison.passed)
            conclude(result, OUTCOME_PASSED, STATUS_OK, NULL);
        else
            conclude(result, OUTCOME_FAILED, STATUS_DIFFERENT, NULL);
    }
}

static bool is_texture(const Suite *suite, const char *path) {
    g_autofree char *real = path_resolve(path);
    return g_hash_table_contains(suite->inputs, real);
}

static void write_golden(CaseResult *result, const char *path, const Frame *frame, const Facts *facts) {
    if (png_file_write(path, frame, facts, PNG_SMALL))
        conclude(result, OUTCOME_UPDATED, STATUS_OK, NULL);
    else
        conclude_broken(result);
}

static void update(CaseResult *result, const Suite *suite, const char *path) {
    if (!is_texture(suite, path)) {
        write_golden(result, path, result->actual.frame, &result->actual.facts);
        return;
    }
    fail(STATUS_BAD_INPUT, "%s is a texture of another case; rename this case", path);
    conclude_broken(result);
}

// The pixels stay, and so do the renderer and the driver, which drew them.
static void refresh(CaseResult *result, const char *path) {
    Facts facts = result->actual.facts; // borrowed
    facts.text[FACT_RENDERER] = result->expected.facts.text[FACT_RENDERER];
    facts.text[FACT_DRIVER] = result->expected.facts.text[FACT_DRIVER];
    result->stale = false;
    conclude(result, OUTCOME_PASSED, STATUS_OK,
             g_strdup("the same pixels, with today's shaders and arguments recorded"));
    write_golden(result, path, result->expected.frame, &facts);
}

CaseResult case_run(Suite *suite, const Case *golden_case) {
    int64_t started = g_get_monotonic_time();
    const Options *options = suite->options;
    CaseResult result = {.golden_case = golden_case};
    Tolerance tolerance;
    g_autofree char *path = case_golden_path(golden_case, suite->folder);
    g_auto(Golden) golden = golden_read(path);
    g_auto(GStrv) words = words_from_folder(golden_case->words, suite->folder);
    if (words && suite_tolerance(suite, words, &tolerance) &&
        case_draw(suite->drawer, words, path, golden_facts(&golden), &result.actual)) {
        judge(&result, &golden, path, &tolerance);
        if (result.outcome != OUTCOME_PASSED && options->update) update(&result, suite, path);
        if (result.stale && (options->update || options->refresh)) refresh(&result, path);
    } else if (!case_drawer_lacks_device(suite->drawer)) {
        failure_locate(suite->manifest_path, golden_case->line);
        conclude_broken(&result);
    }
    result.seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    return result;
}

void case_result_clear(CaseResult *result) {
    comparison_clear(&result->comparison);
    picture_clear(&result->expected);
    picture_clear(&result->actual);
}
