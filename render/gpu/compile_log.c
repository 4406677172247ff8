#include "gpu/compile_log.h"

#include "base/failure.h"

#include <stdlib.h>

bool fail_to_compile(const Source *source, const char *log) {
    // Mesa writes "0:12(3): error: ...", NVIDIA "0(12) : error C0000: ...", and others "ERROR: 0:12: ...".
    g_autoptr(GRegex) pattern = g_regex_new(
        "^(?|\\d+:(\\d+)\\(\\d+\\): (?:preprocessor )?error: |\\d+\\((\\d+)\\) : error \\w+: |ERROR: \\d+:(\\d+): )(.*)$",
        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, log, 0, &match))
        return fail(STATUS_BAD_INPUT, "%s: %s", source_origin(source, G_MAXINT).file, log);

    g_autofree char *number = g_match_info_fetch(match, 1), *message = g_match_info_fetch(match, 2);
    int line = (int)CLAMP(strtol(number, NULL, 10), 1, (long)source->origins->len);
    g_auto(GStrv) lines = g_strsplit(source->text->str, "\n", line + 1);
    Origin origin = source_origin(source, line);
    return fail_at(origin.file, origin.line, "%s\n    %s", message, g_strstrip(lines[line - 1]));
}
