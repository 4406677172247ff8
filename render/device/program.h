// Compiled shaders, with the uniforms and textures that their next draw will see.
#pragma once

#include "base/scalar.h"
#include "base/source.h"
#include "device/texture.h"

// GLSL 4.50: a `fragment` shader, with a `vertex` one if it is for a mesh.
typedef struct {
    const Source *vertex, *fragment;
} Stages;

typedef enum { FILTER_NEAREST, FILTER_LINEAR, FILTER_MIPMAP } Filter;

typedef struct {
    Filter filter;
    bool repeats; // or else it is clamped at its edges
} Sampler;

#define SAMPLER_NEAREST ((Sampler){.filter = FILTER_NEAREST})
#define SAMPLER_LINEAR ((Sampler){.filter = FILTER_LINEAR})

typedef struct Program Program;

// Fails with the file and line of the first error. Its uniforms start at zero, and its samplers read as black.
Program *program_new(Device *device, Stages stages);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

// One of our own shaders, such as "film/develop.frag". A ".vert" of the same name is used if there is one.
typedef struct {
    const char *name;
    const char *preamble; // GLSL to put before it; may be NULL
} Builtin;

Program *program_builtin(Device *device, Builtin shader);

// The text that program_builtin() would compile. The caller frees it.
char *program_builtin_glsl(Builtin shader);

// Whether it reads this uniform, sampler or image. Setting one that it does not read does nothing.
bool program_uses(const Program *program, const char *name);

// Converts as many of `values` as the uniform has components to its type. A matrix goes column by column.
void program_set_all(Program *program, const char *name, const double *values);
#define program_set(program, name, ...) program_set_all(program, name, (double[MOST_COMPONENTS]){__VA_ARGS__})

// For a sampler or an image. The texture, which may be NULL, must last until the draw.
void program_bind(Program *program, const char *name, const Texture *texture, Sampler sampler);
