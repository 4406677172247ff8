// The uniforms that a module reads, in the order in which a draw's inputs hold them.
#pragma once

#include "device/native/compiler/module.h"

// Called for each scalar, vector and matrix of each uniform, named as in "lights[1].colour", and for each sampler
// and image, which have no components. `offset` counts scalars from the start of `variable`.
typedef struct {
    uint32_t variable;
    int offset;
    const char *name;
    Scalar scalar;
    int components;
} UniformPart;

void interface_visit(const Module *module, void (*visit)(const UniformPart *part, void *context),
                     void *context);
