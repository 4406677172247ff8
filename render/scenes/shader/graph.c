#include "scenes/shader/graph.h"

#include "base/failure.h"

#include <string.h>

static void pass_free(void *item) {
    Pass *pass = item;
    for (int i = 0; i < MOST_CHANNELS; i++) channel_clear(&pass->channels[i]);
    translation_free(pass->translation);
    source_free(pass->source);
    g_free(pass);
}

PassGraph *graph_new(Media media) {
    PassGraph *graph = g_new(PassGraph, 1);
    *graph = (PassGraph){
        .passes = g_ptr_array_new_with_free_func(pass_free),
        .targets = g_ptr_array_new_with_free_func((GDestroyNotify)target_free),
        .media = media,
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

Target *graph_target(PassGraph *graph, const TargetLayout *layout) {
    for (guint i = 0; i < graph->targets->len; i++) {
        Target *target = graph->targets->pdata[i];
        if (strcmp(target->layout.name, layout->name) == 0) return target;
    }
    Target *target = g_new(Target, 1);
    *target = (Target){.layout = *layout};
    g_ptr_array_add(graph->targets, target);
    return target;
}

Pass *graph_add_pass(PassGraph *graph, const TargetLayout *layout) {
    Target *target = graph_target(graph, layout);
    if (graph_pass_drawing(graph, target)) {
        fail(STATUS_BAD_INPUT, "there are two passes for %s", layout->name);
        return NULL;
    }
    target->in_use = true;
    Pass *pass = g_new(Pass, 1);
    *pass = (Pass){.target = target, .source = source_new()};
    for (int i = 0; i < MOST_CHANNELS; i++)
        pass->channels[i] = (Channel){.pass = &target->layout, .number = i};
    if (layout->kind == TARGET_IMAGE) graph->image = pass;

    int earlier = 0;
    for (guint i = 0; i < graph->passes->len; i++) {
        const Pass *other = graph->passes->pdata[i];
        earlier += other->target->layout.kind <= layout->kind;
    }
    g_ptr_array_insert(graph->passes, earlier, pass);
    return pass;
}

Pass *graph_add_sound(PassGraph *graph) {
    if (!graph->sound)
        graph->sound = graph_new((Media){.folder = graph->media.folder, .inputs = graph->media.inputs});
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
        pass->has_feedback |= pass->translation->discards; // those pixels keep what they held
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

double graph_bytes_per_pixel(const PassGraph *graph) {
    double bytes = 0;
    for (guint i = 0; i < graph->targets->len; i++) bytes += target_bytes_per_pixel(graph->targets->pdata[i]);
    return bytes;
}

bool graph_start(PassGraph *graph, Device *device, Size size) {
    for (guint i = 0; i < graph->targets->len; i++)
        if (!target_start(graph->targets->pdata[i], device, size)) return false;
    return true;
}

void graph_reset(const PassGraph *graph) {
    for (guint i = 0; i < graph->targets->len; i++) target_reset(graph->targets->pdata[i]);
}
