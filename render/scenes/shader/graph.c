#include "scenes/shader/graph.h"

#include "base/failure.h"

#include <string.h>

static void pass_free(void *item) {
    Pass *pass = item;
    for (int i = 0; i < MOST_CHANNELS; i++) channel_clear(&pass->channels[i]);
    translation_free(pass->translation);
    source_free(pass->source);
    g_string_free(pass->prelude, true);
    g_free(pass);
}

PassGraph *graph_new(Media media, const GPtrArray *include_folders) {
    PassGraph *graph = g_new(PassGraph, 1);
    *graph = (PassGraph){
        .passes = g_ptr_array_new_with_free_func(pass_free),
        .targets = g_ptr_array_new_with_free_func((GDestroyNotify)target_free),
        .media = media,
        .include_folders = include_folders,
    };
    return graph;
}

void graph_free(PassGraph *graph) {
    if (!graph) return;
    graph_free(graph->sound);
    g_ptr_array_unref(graph->passes);
    g_ptr_array_unref(graph->targets);
    media_clear(&graph->media);
    g_free(graph);
}

int pass_channel_named(const Pass *pass, const char *name) {
    for (int number = 0; number < MOST_CHANNELS; number++)
        if (g_strcmp0(pass->channels[number].role.name, name) == 0) return number;
    return -1;
}

Channel *pass_name_channel(Pass *pass, const char *name, int first) {
    int known = pass_channel_named(pass, name);
    if (known >= 0) return &pass->channels[known];
    for (Channel *channel = pass->channels + first; channel < pass->channels + MOST_CHANNELS; channel++) {
        if (channel->role.name) continue;
        channel->role.name = g_intern_string(name);
        return channel;
    }
    fail(STATUS_BAD_INPUT, "%s: there are too many textures; a pass can read %d", name, MOST_READ_CHANNELS);
    return NULL;
}

void pass_reset_source(Pass *pass, const PassGraph *graph) {
    source_free(pass->source);
    pass->source = source_new();
    pass->source->include_folders = graph->include_folders;
}

Target *graph_target(PassGraph *graph, const TargetLayout *layout) {
    for (guint i = 0; i < graph->targets->len; i++) {
        Target *target = graph->targets->pdata[i];
        if (strcmp(target->layout.name, layout->name) == 0 && target->layout.letter == layout->letter)
            return target;
    }
    Target *target = g_new(Target, 1);
    *target = (Target){.layout = *layout};
    g_ptr_array_add(graph->targets, target);
    return target;
}

static void insert_after_its_kind(PassGraph *graph, Pass *pass) {
    int earlier = 0;
    for (guint i = 0; i < graph->passes->len; i++) {
        const Pass *other = graph->passes->pdata[i];
        earlier += other->target->layout.kind <= pass->target->layout.kind;
    }
    g_ptr_array_insert(graph->passes, earlier, pass);
}

void graph_draw_last(PassGraph *graph, Pass *pass) {
    guint index;
    if (g_ptr_array_find(graph->passes, pass, &index))
        insert_after_its_kind(graph, g_ptr_array_steal_index(graph->passes, index));
}

Pass *graph_add_pass(PassGraph *graph, const TargetLayout *layout) {
    Target *target = graph_target(graph, layout);
    if (layout->letter && graph_pass_drawing(graph, target)) {
        fail(STATUS_BAD_INPUT, "there are two passes for %s", layout->name);
        return NULL;
    }
    target->in_use = true;
    Pass *pass = g_new(Pass, 1);
    *pass = (Pass){.target = target, .prelude = g_string_new(NULL)};
    pass_reset_source(pass, graph);
    for (int i = 0; i < MOST_CHANNELS; i++)
        pass->channels[i] = (Channel){.pass = &target->layout, .number = i};
    if (layout->kind == TARGET_IMAGE) graph->image = pass;
    insert_after_its_kind(graph, pass);
    return pass;
}

Pass *graph_add_sound(PassGraph *graph) {
    if (!graph->sound)
        graph->sound = graph_new((Media){.folder = graph->media.folder, .inputs = graph->media.inputs},
                                 graph->include_folders);
    return graph_add_pass(graph->sound, target_lettered('S'));
}

// `from` is the place in the drawing order at which to start looking.
static Pass *find_drawing(const PassGraph *graph, const Target *target, guint from) {
    for (guint i = from; i < graph->passes->len; i++) {
        Pass *pass = graph->passes->pdata[i];
        if (pass->target == target) return pass;
    }
    return NULL;
}

Pass *graph_pass_drawing(const PassGraph *graph, const Target *target) {
    return find_drawing(graph, target, 0);
}

void graph_drop_unread_cube(PassGraph *graph) {
    Target *cube = graph_target(graph, target_lettered('X'));
    for (guint i = 0; i < graph->passes->len; i++) {
        const Pass *pass = graph->passes->pdata[i];
        for (int number = 0; pass->target != cube && number < MOST_CHANNELS; number++)
            if (pass->channels[number].buffer == cube) return;
    }
    g_ptr_array_remove(graph->passes, graph_pass_drawing(graph, cube));
    cube->in_use = false;
}

static void record_source(const Pass *pass, const Media *media) {
    const Source *source = pass->source;
    g_checksum_update(media->sum, (const guchar *)pass_name(pass), -1);
    g_checksum_update(media->sum, (const guchar *)source->text->str, (gssize)source->text->len + 1);
    for (guint i = 0; i < source->read->len; i++)
        g_ptr_array_add(media->inputs, g_strdup(source->read->pdata[i]));
}

bool graph_load(PassGraph *graph) {
    for (guint i = 0; i < graph->passes->len; i++) {
        Pass *pass = graph->passes->pdata[i];
        for (int number = 0; number < MOST_CHANNELS; number++)
            if (!channel_load(&pass->channels[number], &graph->media)) return false;
    }
    for (guint i = 0; i < graph->passes->len; i++) record_source(graph->passes->pdata[i], &graph->media);
    return true;
}

void graph_find_feedback(const PassGraph *graph) {
    for (guint i = 0; i < graph->passes->len; i++) {
        Pass *pass = graph->passes->pdata[i];
        if (pass == graph->image) continue;
        pass->has_feedback |= pass->translation->discards &&
                              !pass->target->layout.is_cleared; // those pixels keep what they held
        for (int number = 0; number < MOST_CHANNELS; number++) {
            Pass *later = find_drawing(graph, pass->channels[number].buffer, i);
            if (later) pass->has_feedback = later->has_feedback = true;
        }
    }
}

bool graph_has_feedback(const PassGraph *graph) {
    for (guint i = 0; i < graph->passes->len; i++)
        if (((const Pass *)graph->passes->pdata[i])->has_feedback) return true;
    return false;
}

bool graph_bytes_per_pixel(const PassGraph *graph, Size size, Values values, double *bytes) {
    *bytes = 0;
    for (guint i = 0; i < graph->targets->len; i++) {
        const Target *target = graph->targets->pdata[i];
        Size own;
        if (!target_size(target, size, values, &own)) return false;
        // One of a fixed size would otherwise count for more, the smaller the picture is.
        if (target->layout.size.scale > 0)
            *bytes += target_bytes(target, size_capped(own, size_pixels(size))) / (double)size_pixels(size);
    }
    return true;
}

bool graph_start(PassGraph *graph, Device *device, Size size, Values values) {
    for (guint i = 0; i < graph->targets->len; i++)
        if (!target_start(graph->targets->pdata[i], device, size, values)) return false;
    return true;
}

void graph_reset(const PassGraph *graph) {
    for (guint i = 0; i < graph->targets->len; i++) target_reset(graph->targets->pdata[i]);
}
