#include "scenes/scene.h"

void *scene_new(const SceneKind *kind, size_t bytes) {
    Scene *scene = g_malloc0(bytes);
    *scene = (Scene){
        .kind = kind,
        .controls = controls_new(),
        .arguments = g_string_new(NULL),
        .sources = g_checksum_new(G_CHECKSUM_SHA256),
        .inputs = g_ptr_array_new_with_free_func(g_free),
    };
    return scene;
}

Shot scene_shot(const Scene *scene, Shot shot) {
    shot.values = values_at(scene->choices, shot_seconds(&shot));
    return shot;
}

void scene_free(Scene *scene) {
    if (!scene) return;
    scene->kind->clear(scene);
    choices_free(scene->choices);
    controls_free(scene->controls);
    g_string_free(scene->arguments, true);
    g_checksum_free(scene->sources);
    g_ptr_array_unref(scene->inputs);
    g_free(scene);
}
