#pragma once

#include <glib.h>
#include <stdbool.h>

// Fails if `output` is one of the files that `inputs` name, by whatever path or link.
bool check_not_an_input(const char *output, const GPtrArray *inputs);
