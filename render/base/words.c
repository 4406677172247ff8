#include "base/words.h"

#include "base/failure.h"

#include <math.h>
#include <string.h>

enum { LONGEST_NAME = 64, SHORTEST_PART = 4, MOST_NAMES_LISTED = 12 };

static bool read_number(const char *text, double *number) {
    char *end;
    *number = g_ascii_strtod(text, &end);
    bool decimal = text[strspn(text, "+-.0123456789eE")] == '\0';
    return decimal && end != text && *end == '\0' && isfinite(*number);
}

bool parse_number(const char *text, double min, double max, double *number) {
    return (read_number(text, number) && *number >= min && *number <= max) ||
           fail(STATUS_BAD_INPUT, "'%s' is not a number from %g to %g", text, min, max);
}

bool parse_integer(const char *text, int min, int max, int *integer) {
    gint64 value;
    if (!g_ascii_string_to_signed(text, 10, min, max, &value, NULL))
        return fail(STATUS_BAD_INPUT, "'%s' is not a whole number from %d to %d", text, min, max);
    *integer = (int)value;
    return true;
}

void append_number(GString *text, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.15g", number);
    if (g_ascii_strtod(digits, NULL) != number) g_ascii_dtostr(digits, sizeof digits, number);
    g_string_append(text, digits);
}

void append_shell_word(GString *text, const char *word) {
    bool plain = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=@_%")];
    g_autofree char *quoted = plain ? NULL : g_shell_quote(word);
    g_string_append(text, plain ? word : quoted);
}

static bool same_letter(char a, char b) { return g_ascii_tolower(a) == g_ascii_tolower(b); }

int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, LONGEST_NAME), columns = (int)strnlen(b, LONGEST_NAME);
    int edits[LONGEST_NAME + 1][LONGEST_NAME + 1]; // between the first i letters of a and the first j of b
    for (int i = 0; i <= rows; i++) edits[i][0] = i;
    for (int j = 0; j <= columns; j++) edits[0][j] = j;
    for (int i = 1; i <= rows; i++)
        for (int j = 1; j <= columns; j++) {
            int replaced = edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            edits[i][j] = MIN(replaced, 1 + MIN(edits[i - 1][j], edits[i][j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                edits[i][j] = MIN(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    return edits[rows][columns];
}

// Near means that at most a third of the letters are wrong, or that one name is a good part of the other.
static bool is_near(const char *name, const char *candidate) {
    name += strspn(name, "-");
    candidate += strspn(candidate, "-");
    size_t shorter = MIN(strlen(name), strlen(candidate)), longer = MAX(strlen(name), strlen(candidate));
    return (size_t)edit_distance(name, candidate) <= MIN(longer, LONGEST_NAME) / 3 ||
           (shorter >= SHORTEST_PART && (strstr(candidate, name) || strstr(name, candidate)));
}

bool fail_unknown(const char *kind, const char *name, const GPtrArray *known) {
    if (known->len == 0) return fail(STATUS_BAD_INPUT, "no %s '%s'; there are none", kind, name);

    const char *nearest = NULL;
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < known->len; i++) {
        const char *candidate = known->pdata[i];
        if (is_near(name, candidate) &&
            (!nearest || edit_distance(name, candidate) < edit_distance(name, nearest)))
            nearest = candidate;
        g_string_append_printf(all, "%s%s", i ? ", " : "", candidate);
    }
    if (nearest) return fail(STATUS_BAD_INPUT, "no %s '%s'; did you mean '%s'?", kind, name, nearest);
    if (known->len > MOST_NAMES_LISTED) return fail(STATUS_BAD_INPUT, "no %s '%s'", kind, name);
    return fail(STATUS_BAD_INPUT, "no %s '%s'; choose from %s", kind, name, all->str);
}
