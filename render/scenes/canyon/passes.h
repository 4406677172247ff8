// What all of the canyon's passes share: how they are compiled, and what they are told.
#pragma once

#include "scenes/canyon/flight.h"
#include "scenes/scene.h"

// One sample's view of the world.
typedef struct {
    Device *gpu;
    const Controls *controls;
    const Shot *shot;
    double seconds;
    Flight flight;
} Moment;

// Compiles a file of shaders/ with the canyon's parameters, and with MAPPED as given.
GLuint pass_compile(Device *gpu, const Controls *controls, const char *name, bool mapped);

// Returns `program`, with its uniforms set for a picture of `size`.
GLuint pass_aimed(GLuint program, const Moment *moment, Size size);
