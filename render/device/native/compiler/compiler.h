// The native engine's compiler. Its stages, each with the file that it leaves in $CANYON_RENDER_DUMP:
//
//     spirv.h      GLSL to SPIR-V (.spvasm)
//     lower.h      to an IR of scalar operations, with masks for control flow
//     schedule.h   which drops dead terms and places the rest (.ir)
//     steps.h      sets apart what is the same for the whole draw
//     emit.h       widens the rest into LLVM's vectors (.ll)
//     machine.h    to machine code (.s)
//
// Any thread may call these. A survey and a build need a stack of COMPILER_STACK_BYTES.
#pragma once

#include "device/native/compiler/lower.h"
#include "device/native/cpu.h"

enum { COMPILER_STACK_BYTES = 64 << 20 };

// Loads what compiler_build() will need, which is worth doing while another thread makes the first survey.
void compiler_prepare(void);

// Whether the stages are to be written out, and so must be run even for a kernel that is cached.
bool compiler_is_watched(void);

// What a shader is, whatever it is drawn with: why the engine cannot draw it, or ""; its SPIR-V; and the name, scalar
// and number of components of each uniform, in the order of a draw's inputs.
#define SURVEY_TYPE "(saya(sii))"

GBytes *compiler_survey(const char *glsl);

// A kernel, as kernel_load() takes it. `name` is for the files of the stages.
GBytes *compiler_build(GBytes *spirv, const Variant *variant, const Cpu *cpu, const char *name);
