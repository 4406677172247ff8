// The parameters' values at one instant. Whatever draws takes them from its Shot, each time that it draws.
#pragma once

#include "base/choices.h"

typedef struct {
    const Choices *choices; // borrowed
    double seconds;
} Values;

static inline Values values_at(const Choices *choices, double seconds) {
    return (Values){.choices = choices, .seconds = seconds};
}

// Only for what must last as long as the job: a `const` parameter, or the size of a texture.
static inline Values values_frozen(const Choices *choices) { return values_at(choices, 0); }

// The components past the parameter's own are zero.
void values_get(Values values, const Parameter *parameter, double value[MOST_COMPONENTS]);

// The value of a scalar parameter that is known to exist.
double values_number(Values values, const char *name);

// Its integral from time 0, which turns a speed into a distance.
double values_integral(Values values, const char *name);
