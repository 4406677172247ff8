// Which channel each of a pass's samplers reads.
#pragma once

#include "scenes/shader/graph.h"

bool uniform_is_sampler(const Uniform *uniform);

// Gives each sampler a channel: the one that has its name already, or else that of the number in its name or its
// layout(binding), or else the lowest that is free. Then the pass's dialect says what it expects of them.
bool samplers_assign(Pass *pass, const GArray *uniforms);

// -1 if it has not been given one.
int sampler_channel(const Pass *pass, const Uniform *sampler);

// Fails if the shader reads more than a pass can.
bool samplers_check_count(const Printout *shader);
