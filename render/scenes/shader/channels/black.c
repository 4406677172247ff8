#include "scenes/shader/channels/kinds.h"

const ChannelKind channel_black = {.sampler_type = "sampler2D", .sampler.filter = FILTER_LINEAR};
