// Turns a WebGL fragment shader into desktop GLSL that means the same on every driver: macros are expanded,
// precision is dropped, names are made safe, indices are clamped and every variable starts at zero. Only
// declarations and the shapes of statements are parsed; the driver judges the rest. Needs no GL.
#pragma once

#include "base/source.h"
#include "scenes/shadertoy/glsl/variables.h"

typedef struct {
    GString *glsl;       // line for line with the source, to follow shaders/shadertoy/wrapper.glsl
    GHashTable *globals; // the names that it declares outside functions
    GArray *uniforms;    // of Uniform
    bool has_main;       // so it is a plain fragment shader, and not Shadertoy's kind
    bool loops, discards;
} Translation;

// The result ends with `vec4 runShader()`, which calls main() or else mainImage(). Fails if there is neither.
Translation *translate_shader(const Source *source);

// Translates declarations of one name each, to go before `shader`. Those that it makes itself are left out.
Translation *translate_prelude(const Source *source, const Translation *shader);

void translation_free(Translation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Translation, translation_free)
