// A parameter's declaration: its name, type, range and default. Its value at a time is in values.h.
#pragma once

#include "base/scalar.h"

#include <glib.h>
#include <stdbool.h>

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
    double initial[MOST_COMPONENTS];
} Parameter;

// It starts at zero and may take its type's whole range. Fails for a type that is not a GLSL scalar, vector or
// square matrix.
Parameter *parameter_new(const char *type, const char *name, Binding binding);
void parameter_free(Parameter *parameter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parameter, parameter_free)

// "0.5", "1,0.5,0" or "true". One number stands for all of a vector's components.
bool parameter_parse(const Parameter *parameter, const char *text, double value[MOST_COMPONENTS]);

// Appends text that parameter_parse() reads back.
void parameter_append_value(GString *text, const Parameter *parameter, const double *value);
