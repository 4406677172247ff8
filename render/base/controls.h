// What a scene lets its user choose (parameters, presets, views), and what the user chose.
#pragma once

#include "base/scalar.h"
#include "base/timing.h"

enum { MOST_CONTROLS = 1024, MOST_SAMPLES = 4096 };

// How a parameter's value reaches the shader.
typedef enum {
    BINDING_UNIFORM,  // we declare a uniform
    BINDING_CONSTANT, // we declare a constant, so that the compiler can drop what it turns off
    BINDING_OWN,      // the shader declares the uniform itself
} Binding;

typedef struct {
    char *name;       // as typed after --set
    char *identifier; // as spelt in GLSL: the name with '_' for '-'
    char *type;       // the GLSL type
    char *help;
    Binding binding;
    Scalar scalar;
    int components;
    double min, max;
    double initial[MOST_COMPONENTS], value[MOST_COMPONENTS];
    bool chosen; // by a setting, even if to its initial value
} Parameter;

typedef struct {
    char *name, *help;
    char **settings; // each "NAME=VALUE", or "--OPTION=VALUE" for a field of Quality
} Preset;

typedef struct {
    char *name, *help;
} View;

// The options that a preset may set. Negative means not chosen; controls_choose() leaves none so.
typedef struct {
    int samples;
    double shutter; // degrees
    int max_pixels; // the scene is drawn no larger than this, then scaled up; 0 for no cap
} Quality;

#define QUALITY_UNCHOSEN ((Quality){-1, -1, -1})

typedef struct {
    char *summary;
    Rational duration;
    GPtrArray *parameters, *presets, *views; // owned, in the order declared
    const View *view;                        // NULL for the finished picture
    Quality quality;
} Controls;

// The arrays hold strings.
typedef struct {
    const GPtrArray *presets, *settings;
    const char *view;
    Quality quality;
} Choices;

// `option` is "--samples", "--shutter" or "--max-pixels".
bool quality_set(Quality *quality, const char *option, const char *text);

Controls *controls_new(void);
void controls_free(Controls *controls);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Controls, controls_free)

// Adds a parameter that is zero and may take its type's whole range. Fails for a type that is not a GLSL
// scalar, vector or square matrix, and for a name that is taken or is no identifier.
Parameter *controls_add_parameter(Controls *controls, const char *type, const char *name, Binding binding);

// Fails unless `name` can be added to `items`: the parameters, the presets or the views.
bool controls_name_is_free(const GPtrArray *items, const char *name);

// NULL if there is none. '-' and '_' are the same letter here.
Parameter *controls_find(const Controls *controls, const char *name);

// The value of a scalar parameter that is known to exist.
double controls_number(const Controls *controls, const char *name);

// Applies the presets, then the user's own settings over them. Two presets, or two settings, that disagree
// are an error, so their order never matters.
bool controls_choose(Controls *controls, const Choices *choices);

// "0.5", "1,0.5,0" or "true". One number stands for all of a vector's components.
bool parameter_parse(const Parameter *parameter, const char *text, double value[MOST_COMPONENTS]);
void append_parameter_value(GString *text, const Parameter *parameter, const double *value);

// Appends GLSL that declares the parameters and, if there are views, `const int VIEW` (0 for the finished
// picture) with a constant to compare it with for each, such as VIEW_NORMALS.
void append_declarations(GString *glsl, const Controls *controls);

// Appends, for a shell, the options that choose what was chosen, with presets spelt out.
void append_choices(GString *arguments, const Controls *controls);
