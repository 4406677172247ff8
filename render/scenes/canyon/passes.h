// What all of the canyon's passes share: how they are compiled, and what they are told.
#pragma once

#include "scenes/canyon/flight.h"
#include "scenes/canyon/land.h"
#include "scenes/scene.h"

// The world as one sample sees it.
typedef struct {
    const Land *land;
    const Shot *shot;
    Flight flight;
} World;

// Compiles a shader with the canyon's parameters, and with MAPPED as given.
Program *canyon_pass_compile(Device *device, const Choices *choices, Builtin shader, bool mapped);

// Sets the program's uniforms for a picture of `size`, and gives it the land.
void canyon_pass_prepare(Program *program, const World *world, Size size);
