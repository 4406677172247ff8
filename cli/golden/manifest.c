#include "manifest.h"

#include "base/failure.h"
#include "base/text_file.h"
#include "base/words.h"

#include <errno.h>
#include <string.h>

#define FORMAT_LINE "# canyon-render golden manifest, format "
#define FORMAT 1

static const char HEADER[] = FORMAT_LINE G_STRINGIFY(
    FORMAT) "\n# Each line is a case: its name, then its arguments, with paths relative to this file.\n";

char *case_golden_path(const Case *golden_case, const char *folder) {
    g_autofree char *file = g_strconcat(case_name(golden_case), ".png", NULL);
    return g_build_filename(folder, file, NULL);
}

static void case_free(void *golden_case) {
    g_strfreev(((Case *)golden_case)->words);
    g_free(golden_case);
}

// A name is also a file's name, and some file systems ignore letter case, so names must differ by more.
static bool claim_name(GHashTable *lines_by_name, const char *name, int line) {
    if (*name == '-') return fail(STATUS_BAD_INPUT, "a case starts with its name, not with '%s'", name);
    if (!*name || *name == '.' || strchr(name, '/') || strlen(name) > LONGEST_CASE_NAME)
        return fail(STATUS_BAD_INPUT,
                    "'%.*s' cannot name a case: use 1 to %d bytes, with no '/' and no '.' first",
                    LONGEST_CASE_NAME, name, LONGEST_CASE_NAME);
    char *folded = g_utf8_casefold(name, -1);
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(lines_by_name, folded));
    g_hash_table_insert(lines_by_name, folded, GINT_TO_POINTER(line));
    return !earlier || fail(STATUS_BAD_INPUT, "the name '%s' is taken by line %d", name, earlier);
}

static bool parse_line(GPtrArray *cases, GHashTable *lines_by_name, const char *text, int line) {
    if (g_str_has_prefix(text, FORMAT_LINE) && g_ascii_strtoll(text + strlen(FORMAT_LINE), NULL, 10) > FORMAT)
        return fail(STATUS_BAD_INPUT, "format %s needs a newer canyon-render", text + strlen(FORMAT_LINE));
    if (*text == '\0' || *text == '#') return true;
    if (!g_utf8_validate(text, -1, NULL)) return fail(STATUS_BAD_INPUT, "not UTF-8; save the file as that");

    Case *golden_case = g_new0(Case, 1);
    g_ptr_array_add(cases, golden_case);
    golden_case->line = line;
    if (!g_shell_parse_argv(text, NULL, &golden_case->words, NULL))
        return fail(STATUS_BAD_INPUT, "a quote is left open, or the line ends in a backslash");
    return claim_name(lines_by_name, case_name(golden_case), line);
}

GPtrArray *manifest_parse(const char *path, const char *text) {
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(case_free);
    g_autoptr(GHashTable) lines_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *copy = g_strdup(text);
    char *rest = copy;
    for (int line = 1; *rest; line++) {
        char *start = rest, *end = rest + strcspn(rest, "\r\n");
        rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
        *end = '\0';
        if (parse_line(cases, lines_by_name, g_strstrip(start), line)) continue;
        failure_locate(path, line);
        return NULL;
    }
    return g_steal_pointer(&cases);
}

char *manifest_read(const char *path) {
    if (g_file_test(path, G_FILE_TEST_EXISTS)) return text_file_read(path, LARGEST_MANIFEST_BYTES);
    fail(STATUS_BAD_INPUT, "%s: %s; start one with --check DIR --add NAME -- ARGUMENTS", path,
         g_strerror(errno));
    return NULL;
}

bool manifest_append(const char *path, GString *text, char **words) {
    const char *newline = strstr(text->str, "\r\n") ? "\r\n" : "\n";
    if (text->len == 0) g_string_append(text, HEADER);
    if (!g_str_has_suffix(text->str, "\n")) g_string_append(text, newline);
    for (char **word = words; *word; word++) {
        if (strpbrk(*word, "\r\n")) return fail(STATUS_BAD_INPUT, "--add: a case cannot hold a line break");
        append_shell_word(text, *word);
        g_string_append(text, word[1] ? " " : newline);
    }
    g_autoptr(GPtrArray) cases = manifest_parse(path, text->str);
    return cases != NULL;
}
