#include "unfinished.h"

#include "template.h"

#include "base/failure.h"
#include "output/atomic_file.h"

#include <errno.h>
#include <unistd.h>

#define TOTALS "tests=\"1\" failures=\"0\" errors=\"1\""

static const char JUNIT[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites " TOTALS ">\n"
                            "<testsuite name=\"canyon-render\" " TOTALS ">\n"
                            "<testcase classname=\"canyon-render\" name=\"the check finishes\">"
                            "<error message=\"{{cause}}\">{{cause}}</error></testcase>\n"
                            "</testsuite>\n</testsuites>\n";
static const char PAGE[] = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width\">\n"
                           "<title>The check did not finish</title>\n"
                           "<h1>The check did not finish</h1>\n<p>{{cause}}</p>\n</html>\n";

static bool write_file(const char *folder, const char *name, const char *template, const char *cause) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    template_fill(text, template, (Slot[]){{.name = "cause", .text = cause}, {0}});
    if (atomic_file_write(path, text->str, text->len)) return true;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && access(path, W_OK) == 0) unlink(path); // a full disk
    return false;
}

static bool write_report(const char *folder, const char *cause) {
    if (g_mkdir_with_parents(folder, 0777) != 0) return fail_to_write(folder, errno);
    bool junit = write_file(folder, "junit.xml", JUNIT, cause);
    return write_file(folder, "index.html", PAGE, cause) && junit;
}

bool report_unfinished(const char *folder) {
    return write_report(folder, "It was stopped, or is still running.");
}

bool report_failure(const char *folder) {
    Failure failure = failure_take();
    write_report(folder, failure.message);
    g_free(failure_take().message); // the first failure is the one to tell
    return failure_adopt(&failure);
}
