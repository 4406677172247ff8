// What the user chose among a scene's controls.
#pragma once

#include "base/controls.h"
#include "base/keys.h"
#include "base/quality.h"

// As typed. The arrays hold strings, and may be NULL.
typedef struct {
    const GPtrArray *presets, *settings;
    const char *view;
    Quality quality;
    Rational rate; // for keys whose times are in frames; scene_open() fills it in
} ChoiceRequest;

typedef struct {
    GArray *keys;                  // NULL if it does not change
    double value[MOST_COMPONENTS]; // otherwise unused
} Setting;

typedef struct {
    const Controls *controls; // borrowed
    GHashTable *settings;     // from each Parameter that was set to its Setting; read it through values.h
    const View *view;         // NULL for the finished picture
    Quality quality;          // resolved
} Choices;

// Applies the presets, then the user's own settings over them. Two presets, or two settings, that disagree
// are an error, so their order never matters. A user's value or keys replace all of a preset's for that parameter.
Choices *choices_new(const Controls *controls, const ChoiceRequest *request);
void choices_free(Choices *choices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Choices, choices_free)

// Whether a preset or a setting names it, even if only to give it its default.
bool choices_sets(const Choices *choices, const Parameter *parameter);

// Whether it has keys, and so may change with time.
bool choices_animates(const Choices *choices, const Parameter *parameter);

// Appends, for a shell, the options that choose the same, with presets spelt out.
void choices_append_arguments(GString *arguments, const Choices *choices);
