#include "scenes/shader/channels/kinds.h"

const ChannelKind channel_black = {.noun = "none", .sampler.filter = FILTER_LINEAR};
