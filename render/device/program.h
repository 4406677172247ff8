// Compiling shaders and setting their uniforms.
#pragma once

#include "base/controls.h"
#include "base/source.h"
#include "device/device.h"

#include <cglm/struct.h>

// Either `compute`, or `fragment` with an optional `vertex`. Without one, the program is for
// target_fill(). All such share one vertex shader, since a software driver takes long over each.
typedef struct {
    const Source *vertex, *fragment, *compute;
} Stages;

// Returns 0 after failing with the file and line of the first error. The Device owns the program, and hands out
// the same one for the same text, so set every uniform before each use.
GLuint program_compile(Device *gpu, Stages stages);

// Compiles one of our own shaders, such as "film/develop.frag", as GLSL 4.50 with `preamble` before it.
// The extension gives the stage; a ".vert" of the same name is used if there is one.
GLuint program_builtin(Device *gpu, const char *name, const char *preamble);

// A uniform that the program does not use is skipped.
void uniform_int(GLuint program, const char *name, int value);
void uniform_float(GLuint program, const char *name, double value);
void uniform_vec2(GLuint program, const char *name, double x, double y);
void uniform_vec3(GLuint program, const char *name, vec3s value);
void uniform_mat3(GLuint program, const char *name, mat3s value);
void uniform_parameters(GLuint program, const Controls *controls);
