#include "base/words.h"

#include "base/failure.h"

#include <math.h>
#include <string.h>

enum { LONGEST_NAME = 64, MOST_NAMES_LISTED = 12 };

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

// Levenshtein's distance, blind to letter case, over the names' first LONGEST_NAME letters.
static int edit_distance(const char *a, const char *b) {
    int columns = (int)strnlen(b, LONGEST_NAME), row[LONGEST_NAME + 1];
    for (int j = 0; j <= columns; j++) row[j] = j;
    for (int i = 0; i < LONGEST_NAME && a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= columns; j++) {
            int replaced = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, 1 + MIN(row[j], row[j - 1]));
        }
    }
    return row[columns];
}

bool fail_unknown(const char *kind, const char *name, const GPtrArray *known) {
    if (known->len == 0) return fail(STATUS_BAD_INPUT, "no %s '%s'; there are none", kind, name);

    const char *nearest = known->pdata[0];
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < known->len; i++) {
        const char *candidate = known->pdata[i];
        if (edit_distance(name, candidate) < edit_distance(name, nearest)) nearest = candidate;
        g_string_append_printf(all, "%s%s", i ? ", " : "", candidate);
    }
    if (edit_distance(name, nearest) <= 2 || known->len > MOST_NAMES_LISTED)
        return fail(STATUS_BAD_INPUT, "no %s '%s'; did you mean '%s'?", kind, name, nearest);
    return fail(STATUS_BAD_INPUT, "no %s '%s'; choose from %s", kind, name, all->str);
}
