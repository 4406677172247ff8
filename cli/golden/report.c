#include "report.h"

#include "template.h"

#include "base/embedded.h"
#include "output/atomic_file.h"
#include "output/png_file.h"

#include <errno.h>
#include <unistd.h>

#define PICTURES "pictures"

static const char JUNIT[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {{totals}}>\n"
    "<testsuite name=\"{{folder}}\" {{totals}}>\n{{tests}}</testsuite>\n</testsuites>\n";
static const char JUNIT_GOOD[] = "<testcase classname=\"{{folder}}\" name=\"{{name}}\" time=\"{{seconds}}\">"
                                 "<system-out>{{outcome}}: {{figures}}</system-out></testcase>\n";
static const char JUNIT_BAD[] = "<testcase classname=\"{{folder}}\" name=\"{{name}}\" time=\"{{seconds}}\">"
                                "<{{element}} message=\"{{figures}}\">{{figures}}\n{{cause}}\n"
                                "Reproduce: {{reproduce}}\nAccept: {{accept}}</{{element}}></testcase>\n";

struct Report {
    const char *folder;
    const Bench *bench;
    AtomicFile *page, *junit;
    GString *sections[OUTCOME_COUNT], *tests;
    int counts[OUTCOME_COUNT];
    double seconds;
};

static AtomicFile *open_file(const Report *report, const char *name) {
    g_autofree char *path = g_build_filename(report->folder, name, NULL);
    return atomic_file_open(path);
}

Report *report_open(const char *folder, const Bench *bench) {
    g_autoptr(Report) report = g_new(Report, 1);
    *report = (Report){.folder = folder, .bench = bench, .tests = g_string_new(NULL)};
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        report->sections[outcome] = g_string_new(NULL);

    g_autofree char *pictures = g_build_filename(folder, PICTURES, NULL);
    bool ok = (g_mkdir_with_parents(pictures, 0777) == 0 || fail_to_write(pictures, errno)) &&
              (report->page = open_file(report, "index.html")) &&
              (report->junit = open_file(report, "junit.xml"));
    return ok ? g_steal_pointer(&report) : NULL;
}

void report_free(Report *report) {
    if (!report) return;
    atomic_file_free(report->page);
    atomic_file_free(report->junit);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        g_string_free(report->sections[outcome], true);
    g_string_free(report->tests, true);
    g_free(report);
}

// Clears away an earlier run's picture of the case in this role, and returns its path.
static char *vacate(const Report *report, const Trial *trial, const char *role) {
    char *path =
        g_strdup_printf("%s/" PICTURES "/%s.%s.png", report->folder, case_name(trial->golden_case), role);
    unlink(path);
    return path;
}

static void append_figure(GString *figures, const Trial *trial, const char *role, const char *caption) {
    g_autofree char *name = g_uri_escape_string(case_name(trial->golden_case), NULL, false);
    g_autofree char *address = g_strdup_printf(PICTURES "/%s.%s.png", name, role);
    template_fill(
        figures, embedded_text("cli/golden/figure.html"),
        (Slot[]){{"role", role, false}, {"address", address, false}, {"caption", caption, false}, {0}});
}

// The golden is encoded afresh: a browser would obey its colour chunks, which the comparison does not.
static bool write_pictures(const Report *report, const Trial *trial, GString *figures) {
    const Picture *expected = &trial->expected, *actual = &trial->actual;
    g_autofree char *expected_path = vacate(report, trial, "expected");
    g_autofree char *actual_path = vacate(report, trial, "actual");
    g_autofree char *heat_path = vacate(report, trial, "heat");
    bool changed = trial->outcome != OUTCOME_PASSED;
    if (changed && expected->frame) {
        if (!png_file_write(expected_path, expected->frame, &expected->facts, PNG_QUICK)) return false;
        append_figure(figures, trial, "expected", "Expected");
    }
    if (actual->frame) {
        if (!png_file_write(actual_path, actual->frame, &actual->facts, PNG_QUICK)) return false;
        append_figure(figures, trial, "actual", "Actual");
    }
    if (changed && pictures_match_up(expected, actual)) {
        if (!heat_map_write(heat_path, expected, actual)) return false;
        append_figure(figures, trial, "heat", "Heat map");
    }
    return true;
}

bool report_add(Report *report, const Trial *trial) {
    g_autoptr(GString) pictures = g_string_new(NULL);
    if (!write_pictures(report, trial, pictures)) return false;

    const Difference *difference = &trial->verdict.difference;
    g_autofree char *worst = g_strdup_printf("%d,%d", difference->worst_x, difference->worst_y);
    g_autofree char *seconds = g_strdup_printf("%.3f", trial->seconds);
    g_autofree char *reproduce = bench_command(report->bench, trial->golden_case, false);
    g_autofree char *accept = bench_command(report->bench, trial->golden_case, true);
    const Slot slots[] = {
        {"folder", report->bench->folder, false},
        {"name", case_name(trial->golden_case), false},
        {"outcome", outcome_names[trial->outcome], false},
        {"element", trial->outcome == OUTCOME_BROKEN ? "error" : "failure", false},
        {"arguments", trial->actual.facts.text[FACT_ARGUMENTS], false},
        {"figures", trial->verdict.figures, false},
        {"cause", trial->verdict.cause, false},
        {"worst", worst, false},
        {"seconds", seconds, false},
        {"reproduce", reproduce, false},
        {"accept", accept, false},
        {"pictures", pictures->str, true},
        {0},
    };
    const char *section =
        trial->outcome == OUTCOME_PASSED ? "cli/golden/passed.html" : "cli/golden/case.html";
    template_fill(report->sections[trial->outcome], embedded_text(section), slots);
    template_fill(report->tests, trial->status == STATUS_OK ? JUNIT_GOOD : JUNIT_BAD, slots);
    report->counts[trial->outcome]++;
    report->seconds += trial->seconds;
    return true;
}

static bool write_filled(AtomicFile *file, const char *template, const Slot *slots) {
    g_autoptr(GString) text = g_string_new(NULL);
    template_fill(text, template, slots);
    fwrite(text->str, 1, text->len, file->stream);
    return atomic_file_commit(file);
}

bool report_finish(Report *report, const char *summary, const GPtrArray *strays) {
    const int *counts = report->counts;
    int bad = counts[OUTCOME_BROKEN] + counts[OUTCOME_FAILED];
    g_autofree char *totals =
        g_strdup_printf("tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.3f\"",
                        bad + counts[OUTCOME_UPDATED] + counts[OUTCOME_PASSED], counts[OUTCOME_FAILED],
                        counts[OUTCOME_BROKEN], report->seconds);
    g_autoptr(GString) remarks = g_string_new(NULL);
    for (guint i = 0; i < strays->len; i++)
        g_string_append_printf(remarks, "%s belongs to no case\n", (const char *)strays->pdata[i]);

    const Device *gpu = report->bench->device;
    const Slot slots[] = {
        {"folder", report->bench->folder, false},
        {"summary", summary, false},
        {"outcome", outcome_names[bad ? OUTCOME_FAILED : OUTCOME_PASSED], false},
        {"version", VERSION, false},
        {"renderer", gpu ? gpu->renderer : NULL, false},
        {"driver", gpu ? gpu->version : NULL, false},
        {"remarks", remarks->str, false},
        {"style", embedded_text("cli/golden/report.css"), true},
        {"script", embedded_text("cli/golden/report.js"), true},
        {"broken", report->sections[OUTCOME_BROKEN]->str, true},
        {"failed", report->sections[OUTCOME_FAILED]->str, true},
        {"updated", report->sections[OUTCOME_UPDATED]->str, true},
        {"passed", report->sections[OUTCOME_PASSED]->str, true},
        {"totals", totals, true},
        {"tests", report->tests->str, true},
        {0},
    };
    return write_filled(report->junit, JUNIT, slots) &&
           write_filled(report->page, embedded_text("cli/golden/report.html"), slots);
}
