#include "template.h"

#include <string.h>

// XML has no way at all to write most control characters, nor U+FFFE and U+FFFF.
static void append_escaped(GString *out, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) writable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool banned = (g_unichar_iscntrl(letter) && !g_unichar_isspace(letter)) || letter == '\f' ||
                      letter == 0xfffe || letter == 0xffff;
        g_string_append_unichar(writable, banned ? 0xfffd : letter);
    }
    g_autofree char *escaped = g_markup_escape_text(writable->str, -1);
    g_string_append(out, escaped);
}

void template_fill(GString *out, const char *template, const Slot *slots) {
    for (const char *open; (open = strstr(template, "{{"));) {
        const char *close = strstr(open, "}}");
        g_autofree char *name = g_strndup(open + 2, close - open - 2);
        const Slot *slot = slots;
        while (slot->name && strcmp(slot->name, name) != 0) slot++;
        g_assert(slot->name);

        g_string_append_len(out, template, open - template);
        if (slot->text && slot->markup) g_string_append(out, slot->text);
        if (slot->text && !slot->markup) append_escaped(out, slot->text);
        template = close + 2;
    }
    g_string_append(out, template);
}
