// Filling in HTML and XML so that users' text stays text.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;
    const char *text; // NULL is empty
    bool markup;      // the text is HTML or XML already, so it is not escaped
} Slot;

// Appends `template` with each {{name}} replaced by its slot, which is escaped for an element or an
// attribute. The slots end with a NULL name.
void template_fill(GString *out, const char *template, const Slot *slots);
