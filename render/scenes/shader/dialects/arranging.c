#include "scenes/shader/dialects/arranging.h"

#include "base/failure.h"
#include "scenes/shader/channels/files.h"
#include "scenes/shader/channels/kinds.h"

enum { FIRST_HASH_NUMBER = 16 }; // past the lettered targets'

const Sampler sampler_clamped = {.filter = FILTER_LINEAR},
              sampler_repeating = {.filter = FILTER_LINEAR, .repeats = true};

bool source_reads_sampler(const Source *source, const char *name) {
    return source_count(source, "sampler2D", name) > 0 && source_count(source, NULL, name) > 1;
}

TargetLayout arrange_layout(const Arrangement *file, const char *name, TexelFormat format) {
    return (TargetLayout){.name = g_intern_string(name),
                          .hash_number = FIRST_HASH_NUMBER + (int)file->graph->targets->len,
                          .kind = TARGET_BUFFER,
                          .size.scale = 1,
                          .format = format,
                          .is_cleared = true};
}

Pass *arrange_buffer(const Arrangement *file, const TargetLayout *layout) {
    PassGraph *graph = file->graph;
    if (graph->passes->len > MOST_OWN_BUFFERS) {
        fail(STATUS_BAD_INPUT, "%s: there are over %d buffers", file->path, MOST_OWN_BUFFERS);
        return NULL;
    }
    graph->shares_inputs = true;
    Pass *pass = graph_add_pass(graph, layout);
    pass->dialect = graph->image->dialect;
    g_string_assign(pass->prelude, graph->image->prelude->str);
    for (int i = 0; i < MOST_CHANNELS; i++) channel_copy(&pass->channels[i], &graph->image->channels[i]);
    return source_add_file(pass->source, file->path) ? pass : NULL;
}

bool arrange_showing(const Arrangement *file, Target *buffer) {
    Pass *image = file->graph->image;
    pass_reset_source(image, file->graph);
    g_string_truncate(image->prelude, 0);
    for (int i = 0; i < MOST_CHANNELS; i++) channel_copy(&image->channels[i], &(Channel){0});
    SizeRule size = buffer->layout.size;
    return source_add_builtin(image->source, "dialects/show.frag") &&
           arrange_reading(image, "lastPass", buffer,
                           size.width || size.height ? SAMPLER_LINEAR : SAMPLER_NEAREST);
}

bool arrange_reading(Pass *pass, const char *name, Target *buffer, Sampler sampler) {
    Channel *channel = pass_name_channel(pass, name, NUMBERED_CHANNELS);
    if (!channel) return false;
    channel_set_buffer(channel, buffer);
    channel->sampler = sampler;
    return true;
}

bool arrange_last_frame(const Arrangement *file, const char *name, Sampler sampler) {
    if (!source_reads_sampler(file->graph->image->source, name)) return true;
    TargetLayout layout = arrange_layout(file, name, TEXELS_RGBA8);
    Pass *pass = arrange_buffer(file, &layout);
    return pass && arrange_reading(pass, name, pass->target, sampler) && arrange_showing(file, pass->target);
}

bool arrange_sound(const Arrangement *file, ChannelRole role) {
    Channel *channel = pass_name_channel(file->graph->image, role.name, NUMBERED_CHANNELS);
    if (!channel) return false;
    role.name = channel->role.name;
    channel->role = role;
    channel_set_missing(channel, &channel_audio, "");
    return true;
}
