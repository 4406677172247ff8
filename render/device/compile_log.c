#include "device/compile_log.h"

#include "base/failure.h"

#include <stdlib.h>

// Mesa writes "0:12(3): error: ...", NVIDIA "0(12) : error C0000: ...", and others "ERROR: 0:12: ...".
static const char LOCATED_ERROR[] = "^(?|\\d+:(\\d+)\\(\\d+\\): (?:preprocessor )?error: "
                                    "|\\d+\\((\\d+)\\) : error \\w+: |ERROR: \\d+:(\\d+): )(.*)$";

// A linker knows no lines. Mesa's writes "error: ...", and NVIDIA's "(0) : error C5145: ..." under a heading.
static const char LINK_ERROR[] = "\\berror(?: \\w+)?: (.*)$";

static bool fail_to_link(const char *file, const char *log) {
    g_autoptr(GRegex) pattern = g_regex_new(LINK_ERROR, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *message =
        g_regex_match(pattern, log, 0, &match) ? g_match_info_fetch(match, 1) : g_strdup(log);
    return fail(STATUS_BAD_INPUT, "%s: %s", file, g_strstrip(message));
}

static char *with_authors_names(const char *log) {
    g_autoptr(GRegex) prefix = g_regex_new("\\b" RENAMED_PREFIX "(\\d+_)?(?=\\w)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(prefix, log, -1, 0, "", 0, NULL);
}

bool fail_to_compile(const Source *source, const char *log) {
    g_autofree char *text = with_authors_names(log);
    g_autoptr(GRegex) pattern = g_regex_new(LOCATED_ERROR, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *file = source_origin(source, G_MAXINT).file;
    if (!g_regex_match(pattern, text, 0, &match)) return fail_to_link(file, text);
    g_autofree char *number = g_match_info_fetch(match, 1), *message = g_match_info_fetch(match, 2);
    long line = strtol(number, NULL, 10);
    if (line < 1 || line > (long)source->origins->len) return fail(STATUS_BAD_INPUT, "%s: %s", file, message);
    return source_fail(source, (int)line, "%s", message);
}
