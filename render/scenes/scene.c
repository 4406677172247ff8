#include "scenes/scene.h"

#include "base/embedded.h"
#include "base/failure.h"
#include "base/words.h"
#include "scenes/canyon/canyon.h"
#include "scenes/shadertoy/shadertoy.h"

#include <string.h>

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

void scene_free(Scene *scene) {
    if (!scene) return;
    scene->kind->clear(scene);
    controls_free(scene->controls);
    g_string_free(scene->arguments, true);
    g_checksum_free(scene->sources);
    g_ptr_array_unref(scene->inputs);
    g_free(scene);
}

GPtrArray *scene_builtin_names(void) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(names, g_strdup("canyon"));
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        g_auto(GStrv) parts = g_strsplit_set(file->path, "/.", -1);
        if (g_strv_length(parts) == 4 && strcmp(parts[1], parts[2]) == 0 && strcmp(parts[3], "glsl") == 0)
            g_ptr_array_add(names, g_strdup(parts[1]));
    }
    return names;
}

Scene *scene_open(const SceneRequest *request) {
    if (strcmp(request->name, "canyon") == 0) return canyon_open(request);

    g_autoptr(GPtrArray) names = scene_builtin_names();
    bool builtin = g_ptr_array_find_with_equal_func(names, request->name, g_str_equal, NULL);
    if (builtin || strpbrk(request->name, "./") || g_file_test(request->name, G_FILE_TEST_EXISTS))
        return shadertoy_open(request, builtin);
    fail_unknown("file or scene", request->name, names);
    return NULL;
}
