// Asking all of the dialects at once.
#pragma once

#include "scenes/shader/dialects/dialect.h"

// Ended by NULL. Where two would answer, the earlier does.
extern const Dialect *const dialects[];

// NULL for a file of plain GLSL.
const Dialect *dialect_of_file(const char *path);
const Dialect *dialect_of_entry(Entry entry);

// What a uniform's name means in a pass of this dialect.
typedef struct {
    const FedName *fed; // NULL if it means nothing
    int channel;        // what stood for the '#'
} NameMeaning;

NameMeaning dialect_look_up(const Dialect *dialect, const char *name);
