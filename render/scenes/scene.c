#include "scenes/scene.h"

void *scene_new(const SceneKind *kind, size_t bytes) {
    Scene *scene = g_malloc0(bytes);
    *scene = (Scene){
        .kind = kind,
        .controls = controls_new(),
        .arguments = g_string_new(NULL),
        .description = g_string_new(NULL),
        .sources = g_checksum_new(G_CHECKSUM_SHA256),
        .inputs = g_ptr_array_new_with_free_func(g_free),
    };
    return scene;
}

Shot scene_shot(const Scene *scene, Shot shot) {
    shot.values = values_at(scene->choices, shot_seconds(&shot));
    return shot;
}

void scene_note_length(Scene *scene, Rational length) {
    Controls *controls = scene->controls;
    if (controls->duration_source == DURATION_STATED || length.numerator == 0) return;
    if (controls->duration_source == DURATION_USUAL ||
        rational_value(length) > rational_value(controls->duration))
        controls->duration = length;
    controls->duration_source = DURATION_OF_MEDIA;
}

TexelFormat texels_of_pixels(PixelFormat format) {
    return format == PIXELS_8 ? TEXELS_RGBA8 : format == PIXELS_16 ? TEXELS_RGBA16 : TEXELS_RGBA32F;
}

void scene_free(Scene *scene) {
    if (!scene) return;
    scene->kind->clear(scene);
    choices_free(scene->choices);
    controls_free(scene->controls);
    g_string_free(scene->arguments, true);
    g_string_free(scene->description, true);
    g_checksum_free(scene->sources);
    g_ptr_array_unref(scene->inputs);
    g_free(scene);
}
