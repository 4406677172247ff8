// The INPUTS and the IMPORTED pictures of an ISF file, as parameters and as the Image's channels.
#pragma once

#include "scenes/shader/dialects/dialect.h"

#include <jansson.h>

bool isf_read_inputs(const Arrangement *file, const json_t *header);

// Gives the Image's prelude a sampler of that name, which must be one that GLSL can have.
bool isf_declare_sampler(const Arrangement *file, const char *name);

// A boolean or a number, even in quotes; `otherwise` for anything else.
double isf_number(const json_t *value, double otherwise);
