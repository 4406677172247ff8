// What a scene declares for its user to choose from: parameters, presets and views. What was chosen is in
// choices.h.
#pragma once

#include "base/parameter.h"
#include "base/timing.h"

enum { MOST_CONTROLS = 1024 }; // of each of the three kinds

typedef struct {
    char *name, *help;
    char **settings; // each as --set takes it, or "--OPTION=VALUE" for a field of Quality
} Preset;

typedef struct {
    char *name, *help;
    bool is_supplied; // drawn by us, so the shader knows nothing of it
} View;

typedef struct {
    char *summary;
    Rational duration;
    enum { DURATION_USUAL, DURATION_OF_MEDIA, DURATION_STATED } duration_source;
    GPtrArray *parameters, *presets, *views; // owned, in the order declared
} Controls;

Controls *controls_new(void);
void controls_free(Controls *controls);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Controls, controls_free)

// Fails as parameter_new() does, and for a name that is taken or is no identifier.
Parameter *controls_add_parameter(Controls *controls, const char *type, const char *name, Binding binding);

// NULL, with no failure, if the name is taken or is none.
View *controls_add_view(Controls *controls, const char *name, const char *help);

// Fails unless `name` can be added to `items`: the parameters, the presets or the views.
bool controls_name_is_free(const GPtrArray *items, const char *name);

// The parameter of that name, or NULL. '-' and '_' are the same letter here, but an exact match comes first:
// a shader may have both w[0], whose name is w-0, and w_0.
Parameter *controls_find(const Controls *controls, const char *name);

// The same for any of the three arrays, but it fails if there is none. `kind` is such as "preset".
const void *controls_require(const GPtrArray *items, const char *kind, const char *name);
