#include "scenes/shader/missing.h"

#include "base/failure.h"
#include "scenes/shader/channels/files.h"
#include "scenes/shader/channels/kinds.h"
#include "scenes/shader/pass_program.h"

#include <string.h>

static void append_source(GString *text, const Channel *channel) {
    if (channel->buffer) {
        g_string_append(text, channel->buffer->layout.name);
        return;
    }
    g_autofree char *source = text_printable(channel->text ? channel->text : "");
    g_string_append(text, channel->kind->noun);
    if (channel->stock) g_string_append_printf(text, " '%s'", channel->stock->title);
    if (*source) g_string_append_printf(text, ", %s", source);
    if (*source && channel->kind == &channel_cube) g_string_append(text, " (with _1 to _5)");
}

void graph_describe(const PassGraph *graph, GString *text) {
    for (guint i = 0; i < graph->passes->len; i++) {
        const Pass *pass = graph->passes->pdata[i];
        g_string_append_printf(text, "  %s\n", pass_name(pass));
        for (const Channel *channel = pass->channels; channel < pass->channels + MOST_CHANNELS; channel++) {
            if (!channel->kind && channel->role.name)
                g_string_append_printf(text, "    %s  nothing yet\n", channel_name(channel));
            if (!channel->kind || channel->kind == &channel_black) continue;
            g_string_append_printf(text, "    %s  %s", channel_name(channel),
                                   channel->is_missing ? "missing: " : "");
            append_source(text, channel);
            g_string_append_c(text, '\n');
        }
    }
}

static bool lacks_any(const Pass *pass, bool counts_empty) {
    for (int number = 0; number < MOST_CHANNELS; number++)
        if (pass->channels[number].is_missing || (counts_empty && !pass->channels[number].kind)) return true;
    return false;
}

// A shader that was pasted without its inputs names none, but may have stand-ins too.
static bool collect_needed(Pass *pass, const Choices *choices, bool counts_empty, GPtrArray *needed) {
    bool is_read[MOST_CHANNELS] = {0};
    if (!lacks_any(pass, counts_empty)) return true;
    if (!pass_find_reads(pass, choices, is_read)) return false;
    for (Channel *channel = pass->channels; channel < pass->channels + MOST_CHANNELS; channel++) {
        if (counts_empty && !channel->kind && is_read[channel->number])
            channel_set_missing(channel, &channel_picture, "");
        if (channel->is_missing && is_read[channel->number])
            g_ptr_array_add(needed, channel);
        else if (channel->is_missing)
            channel_blacken(channel);
    }
    return true;
}

static char *line_for(const Channel *channel) {
    GString *line = g_string_new(NULL);
    g_string_append_printf(line, "%s, %s: ", channel->pass->name, channel_name(channel));
    append_source(line, channel);
    return g_string_free(line, false);
}

static bool fail_for(const GPtrArray *needed, const char *scene) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    bool wants_sound = false;
    for (guint i = 0; i < needed->len; i++) {
        g_autofree char *line = line_for(needed->pdata[i]);
        g_ptr_array_add(lines, g_strconcat("    ", line, NULL));
        wants_sound |= ((const Channel *)needed->pdata[i])->kind == &channel_audio;
    }
    g_autofree char *home = media_home();
    g_ptr_array_add(lines,
                    g_strdup_printf("Save files beside the scene, in %s or in a --media folder.", home));
    g_ptr_array_add(lines, g_strdup_printf("Or name others with %s--channel N=FILE, or add --stand-ins.",
                                           wants_sound ? "--audio FILE or " : ""));
    fail(STATUS_BAD_INPUT, "%s: %u of its inputs %s missing:", scene, needed->len,
         needed->len > 1 ? "are" : "is");
    return failure_add_lines(lines);
}

bool missing_media_settle(PassGraph *graph, const Choices *choices, const SceneRequest *request) {
    g_autoptr(GPtrArray) needed = g_ptr_array_new();
    for (guint i = 0; i < graph->passes->len; i++)
        if (!collect_needed(graph->passes->pdata[i], choices, request->stand_ins, needed)) return false;
    if (needed->len > 0 && !request->stand_ins) return fail_for(needed, request->name);
    for (guint i = 0; i < needed->len; i++) {
        Channel *channel = needed->pdata[i];
        g_autofree char *line = line_for(channel);
        channel->kind = channel->kind->stand_in;
        channel->is_missing = false;
        notice("%s: %s stands in", line, channel->kind->noun);
    }
    return true;
}
