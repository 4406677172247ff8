// The front end's interface. It turns a WebGL or desktop fragment shader into GLSL 4.50 that means the same on every
// engine: macros are expanded, precision is dropped, names are made safe, indices are clamped and every
// variable starts at zero. It needs no device. The stages are listed in translate.c.
#pragma once

#include "glsl/uniforms.h"
#include "glsl/workspace.h"

// What a shader makes, which decides where it starts: mainImage() or main(), mainCubemap(), or mainSound().
typedef enum { PRODUCT_PICTURE, PRODUCT_CUBE, PRODUCT_SOUND } Product;

typedef struct {
    Product product;
    const char *prelude;          // GLSL whose macros the shader gets; may be NULL
    const GPtrArray *definitions; // more macros, each "NAME" or "NAME=VALUE"; may be NULL
    const char *ignored;          // another tool's directives, as for word_among(); may be NULL
} TranslateOptions;

// What can be told of a shader before its parameters and its device are chosen.
typedef struct {
    GArray *uniforms; // of Uniform: those that it declares
    bool has_main;    // so it is a plain fragment shader, and not Shadertoy's kind
    bool discards;

    Product product;
    bool is_desktop;
    const Source *source;
    Source *preamble;
    GArray *tokens;
    Workspace *space;
} Translation;

// Fails for bad syntax, or if it lacks the function to start at. `source` must outlive the result.
Translation *translate_shader(const Source *source, TranslateOptions options);
void translation_free(Translation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Translation, translation_free)

bool translation_mentions(const Translation *translation, const char *name);

// False if the array of that name only ever has other numbers as its index.
bool translation_may_index(const Translation *translation, const char *name, int index);

typedef enum {
    WORKAROUND_DIVISIONS = 1,     // the wrapper needs GUARDS_DIVISIONS
    WORKAROUND_LOOPS = 2,         // and CHECKS_LOOPS, if the Printout has loops
    WORKAROUND_ZEROING_LOOPS = 4, // arrays are zeroed by loops however short they are
    WORKAROUND_CONSTANTS = 8,     // only what glslang can work out stays a global `const`
    WORKAROUND_POWERS = 16,       // for a dialect, on any engine: see rewrites/powers.c
    WORKAROUND_OPERANDS = 32,     // they are read in the order that browsers read them

    WORKAROUNDS_FOR_LLVMPIPE = WORKAROUND_DIVISIONS | WORKAROUND_LOOPS | WORKAROUND_ZEROING_LOOPS,
    WORKAROUNDS_FOR_GLSLANG = WORKAROUND_CONSTANTS | WORKAROUND_OPERANDS,
} Workarounds;

// A varying that a tool's own vertex shader sets.
typedef struct {
    const char *name;
    const char *glsl; // a vec4, in the terms of shaders/shadertoy/wrapper.glsl
} FedInput;

typedef struct {
    const char *supplied; // GLSL that declares what the host gives; the shader's own names hide these
    Workarounds workarounds;
    const char *last_stage; // to see what that stage makes; NULL for all
    const FedInput *inputs; // ended by an empty row; may be NULL
} PrintOptions;

// A shader as one engine is to compile it.
typedef struct {
    Source *glsl;              // to follow shaders/shadertoy/wrapper.glsl; it ends with `vec4 runShader()`
    GArray *uniforms;          // of Uniform: the shader's own
    GArray *supplied_uniforms; // and the supplied ones that it names
    GArray *unfed_inputs;      // likewise: the varyings that it reads, and that are left at zero
    bool loops;

    Source *supplied;
    Workspace *space;
} Printout;

// Fails if the shader is past a limit. `translation` must outlive the result.
Printout *translation_print(const Translation *translation, PrintOptions options);
void printout_free(Printout *printout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Printout, printout_free)

// For our own shaders, which are GLSL 4.50 already: preprocesses `source`, and nothing more. It must outlive
// the result.
Source *glsl_expand(const Source *source);
