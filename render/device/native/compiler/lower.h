// From SPIR-V to the IR: calls are inlined, values become scalars, and control flow becomes masks.
#pragma once

#include "device/native/compiler/ir.h"
#include "device/native/compiler/module.h"
#include "device/native/kernel.h"

// What a pass is compiled for, besides its source.
typedef struct {
    Access target;
    bool adds, writes_depth;
    const Access *bindings; // NULL to see only whether the shader can be lowered
    bool inlines_all;       // or else large functions become routines
} Variant;

// `library` is shaders/native/library.glsl. Returns NULL, with *lack naming it, if the shader needs what the engine
// does not have.
Ir *lower_shader(const Module *shader, const Module *library, const Variant *variant, const char **lack);
