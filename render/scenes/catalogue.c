#include "scenes/catalogue.h"

#include "base/embedded.h"
#include "base/failure.h"
#include "base/words.h"
#include "scenes/canyon/canyon.h"
#include "scenes/shader/shader.h"

#include <string.h>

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

static Scene *open_by_name(const SceneRequest *request) {
    bool has_macros = request->definitions && request->definitions->len > 0;
    if (strcmp(request->name, "canyon") == 0 && has_macros) {
        fail(STATUS_BAD_INPUT, "--define: the canyon takes no macros; name a shader file");
        return NULL;
    }
    if (strcmp(request->name, "canyon") == 0) return canyon_open(request);

    if (strstr(request->name, "shadertoy.com/") && !g_file_test(request->name, G_FILE_TEST_EXISTS)) {
        fail(
            STATUS_BAD_INPUT,
            "%s: the network is never used; save the shader as JSON (Export on your profile page, or the Shadertoy "
            "browser plug-in) or paste its code into a .glsl file, and name that file",
            request->name);
        return NULL;
    }
    g_autoptr(GPtrArray) names = scene_builtin_names();
    bool builtin = g_ptr_array_find_with_equal_func(names, request->name, g_str_equal, NULL);
    if (builtin || strpbrk(request->name, "./") || g_file_test(request->name, G_FILE_TEST_EXISTS))
        return shader_open(request, builtin);
    fail_unknown("file or scene", request->name, names);
    return NULL;
}

Scene *scene_open(const SceneRequest *request) {
    SceneRequest timed = *request;
    timed.choices.rate = request->rate;
    return open_by_name(&timed);
}
