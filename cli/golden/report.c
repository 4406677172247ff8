#include "report.h"

#include "glossary.h"
#include "report_pictures.h"
#include "template.h"

#include "base/embedded.h"
#include "output/atomic_file.h"

#include <errno.h>
#include <string.h>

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
    const Suite *suite;
    AtomicFile *page, *junit;
    GString *sections[OUTCOME_COUNT], *links[OUTCOME_COUNT], *tests; // HTML, HTML and XML
    GString *devices; // HTML: each renderer that drew a case, and its driver
    int counts[OUTCOME_COUNT];
    double seconds;
};

static AtomicFile *open_file(const Report *report, const char *name) {
    g_autofree char *path = g_build_filename(report->folder, name, NULL);
    return atomic_file_open(path);
}

Report *report_open(const char *folder, const Suite *suite) {
    g_autoptr(Report) report = g_new(Report, 1);
    *report = (Report){
        .folder = folder, .suite = suite, .tests = g_string_new(NULL), .devices = g_string_new(NULL)};
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        report->sections[outcome] = g_string_new(NULL);
        report->links[outcome] = g_string_new(NULL);
    }

    g_autofree char *pictures = g_build_filename(folder, REPORT_PICTURES, NULL);
    bool ok = (g_mkdir_with_parents(pictures, 0777) == 0 || fail_to_write(pictures, errno)) &&
              (report->page = open_file(report, "index.html")) &&
              (report->junit = open_file(report, "junit.xml"));
    return ok ? g_steal_pointer(&report) : NULL;
}

void report_free(Report *report) {
    if (!report) return;
    atomic_file_free(report->page);
    atomic_file_free(report->junit);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        g_string_free(report->sections[outcome], true);
        g_string_free(report->links[outcome], true);
    }
    g_string_free(report->tests, true);
    g_string_free(report->devices, true);
    g_free(report);
}

static void note_device(Report *report, const Facts *facts) {
    if (!facts->text[FACT_RENDERER]) return;
    const Slot slots[] = {{.name = "renderer", .text = facts->text[FACT_RENDERER]},
                          {.name = "driver", .text = facts->text[FACT_DRIVER]},
                          {0}};
    g_autoptr(GString) device = g_string_new(NULL);
    template_fill(device, " <span>{{renderer}}, {{driver}}</span>", slots);
    if (!strstr(report->devices->str, device->str)) g_string_append(report->devices, device->str);
}

bool report_add(Report *report, const CaseResult *result) {
    note_device(report, &result->actual.facts);
    g_autoptr(GString) pictures = g_string_new(NULL);
    if (!report_pictures_write(report->folder, result, pictures)) return false;

    const char *figures = result->comparison.figures ? result->comparison.figures : "";
    g_autoptr(GString) meanings = g_string_new(NULL);
    glossary_append(meanings, figures);
    g_autofree char *headline = g_strndup(figures, strcspn(figures, "\n"));
    g_autofree char *anchor = g_uri_escape_string(case_name(result->golden_case), NULL, false);
    g_autofree char *seconds = g_strdup_printf("%.3f", result->seconds);
    g_autofree char *reproduce = suite_command(report->suite, result->golden_case, false);
    g_autofree char *accept = suite_command(report->suite, result->golden_case, true);
    const Slot slots[] = {
        {.name = "folder", .text = report->suite->folder},
        {.name = "name", .text = case_name(result->golden_case)},
        {.name = "outcome", .text = outcome_names[result->outcome]},
        {.name = "element", .text = result->outcome == OUTCOME_BROKEN ? "error" : "failure"},
        {.name = "arguments", .text = result->actual.facts.text[FACT_ARGUMENTS]},
        {.name = "figures", .text = result->comparison.figures},
        {.name = "cause", .text = result->comparison.cause},
        {.name = "headline", .text = headline},
        {.name = "anchor", .text = anchor},
        {.name = "meanings", .text = meanings->str, .markup = true},
        {.name = "seconds", .text = seconds},
        {.name = "reproduce", .text = reproduce},
        {.name = "accept", .text = accept},
        {.name = "pictures", .text = pictures->str, .markup = true},
        {0},
    };
    const char *section =
        result->outcome == OUTCOME_PASSED ? "cli/golden/passed.html" : "cli/golden/case.html";
    template_fill(report->sections[result->outcome], embedded_text(section), slots);
    if (result->outcome != OUTCOME_PASSED)
        template_fill(report->links[result->outcome], embedded_text("cli/golden/link.html"), slots);
    template_fill(report->tests, result->status == STATUS_OK ? JUNIT_GOOD : JUNIT_BAD, slots);
    report->counts[result->outcome]++;
    report->seconds += result->seconds;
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

    g_autoptr(GString) links = g_string_new(NULL), glossary = g_string_new(NULL);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        g_string_append(links, report->links[outcome]->str);
    glossary_append(glossary, NULL);

    const Slot slots[] = {
        {.name = "folder", .text = report->suite->folder},
        {.name = "summary", .text = summary},
        {.name = "outcome", .text = outcome_names[bad ? OUTCOME_FAILED : OUTCOME_PASSED]},
        {.name = "version", .text = VERSION},
        {.name = "devices", .text = report->devices->str, .markup = true},
        {.name = "remarks", .text = remarks->str},
        {.name = "links", .text = links->str, .markup = true},
        {.name = "glossary", .text = glossary->str, .markup = true},
        {.name = "style", .text = embedded_text("cli/golden/report.css"), .markup = true},
        {.name = "script", .text = embedded_text("cli/golden/report.js"), .markup = true},
        {.name = "broken", .text = report->sections[OUTCOME_BROKEN]->str, .markup = true},
        {.name = "failed", .text = report->sections[OUTCOME_FAILED]->str, .markup = true},
        {.name = "updated", .text = report->sections[OUTCOME_UPDATED]->str, .markup = true},
        {.name = "passed", .text = report->sections[OUTCOME_PASSED]->str, .markup = true},
        {.name = "totals", .text = totals, .markup = true},
        {.name = "tests", .text = report->tests->str, .markup = true},
        {0},
    };
    return write_filled(report->junit, JUNIT, slots) &&
           write_filled(report->page, embedded_text("cli/golden/report.html"), slots);
}
