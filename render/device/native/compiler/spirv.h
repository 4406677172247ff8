// From GLSL to SPIR-V, by glslang.
#pragma once

#include <glib.h>
#include <stdbool.h>

// `glsl` is a fragment shader that starts with "#version 450". Returns NULL, with no failure, if glslang refuses
// it; the caller then frees *log. A library keeps the functions that it does not call.
GBytes *spirv_compile(const char *glsl, bool is_library, char **log);

char *spirv_print(GBytes *spirv);
