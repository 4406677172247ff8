// How a picture was made, as kept in the file beside its pixels. No fact holds a date or an absolute path,
// so the same job always writes the same bytes.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    FACT_SOFTWARE,  // "canyon-render 1.2.3"
    FACT_RENDERER,  // GL_RENDERER
    FACT_DRIVER,    // GL_VERSION
    FACT_ARGUMENTS, // the scene and every option that shapes the picture, for a shell
    FACT_SOURCES,   // a SHA-256 of the shaders and textures
    FACT_SOUND,     // likewise, of what a video's track was made from
    FACT_COUNT,
} Fact;

// The keywords of their PNG text chunks.
extern const char *const fact_keys[FACT_COUNT];

typedef struct {
    char *text[FACT_COUNT]; // owned UTF-8; NULL where unknown
} Facts;

void facts_clear(Facts *facts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Facts, facts_clear)

// Whether both know the fact, and it is the same.
bool facts_agree(const Facts *a, const Facts *b, Fact fact);
