// A job's identity: the scene and every option that shapes what is written, with resolved values. Files record
// it, and --resume, --join and --check compare it with what earlier releases recorded, so the text for an
// existing job must never change.
#pragma once

#include "job.h"

struct Identity {
    const Job *job;
    const Rational *time; // of one frame; NULL for the whole job
    GString *words;
};

// The scene's words, then those of each row of the option table that has an `identify`, quoted for a shell.
char *identity_text(const Job *job, const Rational *time);

// For the table's rows. Each appends " --NAME VALUE", or nothing where the option makes no difference.
Identify identify_time, identify_rate, identify_size, identify_depth;
Identify identify_flag;    // if it is given
Identify identify_text;    // if the field is not NULL
Identify identify_each;    // once for each string in the field, in order
Identify identify_integer; // if the field is not negative

// Presets and a scene's own directives can set the same things as these options do, so the scene has the last
// word. identify_choices() appends all that it settled on, and the other such rows add nothing.
Identify identify_choices, identify_through_scene;
