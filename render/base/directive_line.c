#include "base/directive_line.h"

#include "base/failure.h"
#include "base/words.h"

#include <string.h>

enum { NON_JOINER = 0x200c, JOINER = 0x200d, MINUS_SIGN = 0x2212, SHORTEST_ABBREVIATION = 3 };

bool directive_text_matches(const char *text, const char *pattern) {
    return pattern &&
           g_regex_match_simple(pattern, text, G_REGEX_ANCHORED | G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// Such as a zero-width space. The joiners are left out, since they shape emoji and some scripts.
static bool is_invisible(gunichar character) {
    return g_unichar_type(character) == G_UNICODE_FORMAT && character != NON_JOINER && character != JOINER;
}

// Text pasted from a web page has look-alikes of the space and the minus, and marks that do not show.
// Quoted text is left alone, since a file's name may really have them.
static char *with_plain_characters(const char *text) {
    GString *plain = g_string_new(NULL);
    char quote = '\0';
    for (const char *next; *text; text = next) {
        gunichar character = g_utf8_get_char_validated(text, -1);
        next = g_unichar_validate(character) ? g_utf8_next_char(text) : text + 1;
        if (*text == '"' || *text == '\'') quote = !quote ? *text : quote == *text ? '\0' : quote;
        if (!quote && g_unichar_isspace(character))
            g_string_append_c(plain, ' ');
        else if (!quote && character == MINUS_SIGN)
            g_string_append_c(plain, '-');
        else if (quote || !is_invisible(character))
            g_string_append_len(plain, text, next - text);
    }
    return g_string_free(plain, false);
}

static void cut_remark(char *text) {
    for (char *slashes = text; (slashes = strstr(slashes, "//")); slashes++)
        if (slashes[2] == ' ' || (slashes > text && slashes[-1] == ' ')) *slashes = '\0';
}

static bool resembles(const char *word, const char *keyword) {
    if (strcmp(word, "reset") == 0 || strcmp(word, "present") == 0) return false; // English, not "preset"
    return edit_distance(word, keyword) <= 1 || g_str_has_prefix(word, keyword) ||
           (strlen(word) >= SHORTEST_ABBREVIATION && g_str_has_prefix(keyword, word));
}

bool directive_line_match(const char *line, const Directive *directives, DirectiveLine *found) {
    *found = (DirectiveLine){0};
    const char *comment = strstr(line, "//");
    if (!comment || comment[2] != '!') return true;
    g_autofree char *before = g_strndup(line, comment - line);
    if (ends_in_comment(before, false)) return true;
    bool follows_code = *g_strstrip(before) != '\0';

    g_autofree char *plain = with_plain_characters(comment + strlen("//!"));
    cut_remark(plain);
    size_t letters = strspn(g_strstrip(plain), G_CSET_a_2_z G_CSET_A_2_Z);
    g_autofree char *word = g_ascii_strdown(plain, (gssize)letters);
    const char *text = plain + letters + strspn(plain + letters, " :=");
    bool word_stands_alone = text > plain + letters;

    for (const Directive *directive = directives; directive->keyword; directive++) {
        bool is_keyword = strcmp(word, directive->keyword) == 0;
        if (!resembles(word, directive->keyword)) continue;
        bool starts_as_directive = is_keyword && word_stands_alone && !follows_code;
        if (!directive_text_matches(text, starts_as_directive ? directive->attempt : directive->certain))
            continue;
        if (!is_keyword)
            return fail(STATUS_BAD_INPUT, "no directive '%s'; did you mean '%s'?", word, directive->keyword);
        if (follows_code) return fail(STATUS_BAD_INPUT, "put '//! %s' on a line of its own", word);
        *found = (DirectiveLine){.directive = directive, .text = g_strdup(text)};
        break;
    }
    return true;
}
