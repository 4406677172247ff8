// A shader's lines and #includes. It is confined to an empty folder, so it reaches only the built-in files.
#include "fuzz.h"

#include "glsl/translate.h"

static bool fuzz(const char *text) {
    g_autoptr(Source) source = source_new();
    if (!source_add_confined(source, "fuzz", text, "/nonexistent/fuzz.json")) return false;
    guint lines = 0;
    for (const char *letter = source->text->str; *letter; letter++) lines += *letter == '\n';
    if (lines != source->origins->len || source->read->len > 0) abort();
    g_autoptr(Source) expanded = glsl_expand(source);
    return expanded != NULL;
}
