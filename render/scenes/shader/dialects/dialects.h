// Asking all of the dialects at once.
#pragma once

#include "scenes/shader/dialects/dialect.h"

// Ended by NULL. Where two would answer, the earlier does.
extern const Dialect *const dialects[];

// NULL for a file of plain GLSL.
const Dialect *dialect_of_file(const char *path);

// Finds the dialect of each pass that has been read, and lets the Image's add to the graph. Fails for a kind of shader
// that cannot be drawn.
bool dialect_arrange(const Arrangement *file);

// What a uniform's name means in a translated pass.
typedef struct {
    const FedName *fed; // NULL if it means nothing
    int channel;        // what stood for the '#' or the '*'
} NameMeaning;

NameMeaning dialect_look_up(const Pass *pass, const char *name);
