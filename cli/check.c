#include "commands.h"

#include "golden/add.h"
#include "golden/paths.h"
#include "golden/report.h"
#include "golden/unfinished.h"

#include "base/words.h"
#include "output/atomic_file.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

static GPtrArray *read_cases(const char *path) {
    g_autofree char *text = manifest_read(path);
    g_autoptr(GPtrArray) cases = text ? manifest_parse(path, text) : NULL;
    if (cases && cases->len > 0) return g_steal_pointer(&cases);
    if (cases) fail(STATUS_BAD_INPUT, "%s: there are no cases; add one with --add NAME -- ARGUMENTS", path);
    return NULL;
}

// A pattern that equals a case's name picks only that case, even if the name contains wildcards.
static bool pick_matching(GHashTable *picked, const GPtrArray *names, const char *pattern) {
    bool literal = g_ptr_array_find_with_equal_func((GPtrArray *)names, pattern, g_str_equal, NULL),
         any = false;
    for (guint i = 0; i < names->len; i++) {
        if ((literal ? strcmp(pattern, names->pdata[i]) : fnmatch(pattern, names->pdata[i], 0)) != 0)
            continue;
        g_hash_table_add(picked, names->pdata[i]);
        any = true;
    }
    return any || fail_unknown("case", pattern, names);
}

// Leaves only the cases that match one of the patterns, if there are any.
static bool pick_cases(GPtrArray *cases, const GPtrArray *patterns) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) picked = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cases->len; i++) g_ptr_array_add(names, (char *)case_name(cases->pdata[i]));
    for (guint i = 0; i < patterns->len; i++)
        if (!pick_matching(picked, names, patterns->pdata[i])) return false;
    for (guint i = cases->len; patterns->len > 0 && i-- > 0;)
        if (!g_hash_table_contains(picked, names->pdata[i])) g_ptr_array_remove_index(cases, i);
    return true;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// The folder's PNGs that are neither a golden nor a texture. With --case, none are listed.
static GPtrArray *find_strays(Suite *suite, const GPtrArray *cases) {
    GPtrArray *strays = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) goldens = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cases->len; i++)
        g_hash_table_add(goldens, case_golden_path(cases->pdata[i], suite->folder));

    g_autoptr(GDir) listing = suite->options->cases->len == 0 ? g_dir_open(suite->folder, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(suite->folder, name, NULL), *real = path_resolve(path);
        if (fnmatch("*.png", name, FNM_CASEFOLD | FNM_PERIOD) != 0 || g_hash_table_contains(goldens, path))
            continue;
        suite_find_inputs(suite, cases);
        if (!g_hash_table_contains(suite->inputs, real)) g_ptr_array_add(strays, g_steal_pointer(&path));
    }
    g_ptr_array_sort(strays, compare_strings);
    return strays;
}

static bool print_result(const CaseResult *result, int name_width) {
    static const char *const labels[OUTCOME_COUNT] = {"BROKEN", "FAILED", "updated", "ok"};
    const char *name = case_name(result->golden_case);
    printf("%-7s %s%*s  %s\n", labels[result->outcome], name,
           MAX(name_width - (int)g_utf8_strlen(name, -1), 0), "", result->comparison.figures);
    g_auto(GStrv) causes = g_strsplit(result->comparison.cause ? result->comparison.cause : "", "\n", -1);
    for (char **cause = causes; *cause; cause++) printf("%-7s %s\n", "", *cause);
    return fflush(stdout) == 0 || fail_to_write("standard output", errno);
}

static int name_column_width(const GPtrArray *cases) {
    const int widest = 32;
    int width = 0;
    for (guint i = 0; i < cases->len; i++)
        width = MAX(width, (int)g_utf8_strlen(case_name(cases->pdata[i]), -1));
    return MIN(width, widest);
}

static char *summarise(const int counts[OUTCOME_COUNT]) {
    GString *summary = g_string_new(NULL);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (counts[outcome])
            g_string_append_printf(summary, "%s%d %s", summary->len ? ", " : "", counts[outcome],
                                   outcome_names[outcome]);
    return g_string_free(summary, false);
}

typedef struct {
    int counts[OUTCOME_COUNT];
    int stale;
    Status worst;
} Totals;

static bool run_cases(Suite *suite, const GPtrArray *cases, Report *report, Totals *totals) {
    int name_width = name_column_width(cases);
    for (guint i = 0; i < cases->len; i++) {
        g_auto(CaseResult) result = case_run(suite, cases->pdata[i]);
        if (case_drawer_lacks_device(suite->drawer)) return false;
        bool shown = result.outcome != OUTCOME_PASSED || !suite->options->quiet;
        if (shown && !print_result(&result, name_width)) return false;
        if (report && !report_add(report, &result)) return false;
        totals->counts[result.outcome]++;
        totals->stale += result.stale;
        totals->worst = MAX(totals->worst, result.status);
    }
    return case_drawer_finish(suite->drawer);
}

// Fails only if the check cannot be carried out. What became of the cases is in `totals` and the report.
static bool run_check(Suite *suite, Totals *totals) {
    const Options *options = suite->options;
    char **folders = (char **)options->operands->pdata;
    if (options->operands->len > 1)
        return fail(STATUS_BAD_INPUT,
                    "--check: one folder at a time, not '%s' and '%s'; pick cases with --case", folders[0],
                    folders[1]);
    if (!tolerance_parse(options->tolerance, &(Tolerance){0})) return false;
    g_autoptr(GPtrArray) cases = read_cases(suite->manifest_path);
    if (!cases) return false;
    if (options->update) suite_find_inputs(suite, cases);
    if (!pick_cases(cases, options->cases)) return false;

    g_autoptr(Report) report = options->report ? report_open(options->report, suite) : NULL;
    if (options->report && !report) return false;
    if (!run_cases(suite, cases, report, totals)) return false;

    g_autoptr(GPtrArray) strays = find_strays(suite, cases);
    for (guint i = 0; i < strays->len; i++) notice("%s belongs to no case", (const char *)strays->pdata[i]);
    g_autofree char *summary = summarise(totals->counts);
    return !report || report_finish(report, summary, strays);
}

static bool announce(const Suite *suite, const Totals *totals) {
    g_autofree char *summary = summarise(totals->counts), *again = suite_command(suite, NULL, false);
    if (totals->stale)
        notice(
            "%d passed with other shaders or arguments than the golden records; to record today's, run %s --refresh",
            totals->stale, again);
    if (totals->worst == STATUS_DIFFERENT)
        return fail(STATUS_DIFFERENT, "%s; if the change is meant, run %s --update", summary, again);
    if (totals->worst != STATUS_OK) return fail(totals->worst, "%s", summary);
    if (!suite->options->quiet) puts(summary);
    return true;
}

bool command_check(const Options *options) {
    if (options->add) return golden_add(options);
    if (options->report && !report_unfinished(options->report)) return false;
    g_auto(Suite) suite =
        suite_for(options, options->operands->len > 0 ? options->operands->pdata[0] : "golden");
    Totals totals = {0};
    if (run_check(&suite, &totals)) return announce(&suite, &totals);
    return options->report && report_failure(options->report);
}
