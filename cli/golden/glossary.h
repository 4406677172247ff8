// What the limits of a tolerance mean, in words for someone who has not read the manual.
#pragma once

#include <glib.h>

// Appends HTML terms and definitions for the limits that a comparison's `figures` say were broken; NULL for all.
void glossary_append(GString *html, const char *figures);
