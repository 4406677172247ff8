#include "base/source.h"

#include "base/embedded.h"
#include "base/failure.h"

#include <string.h>

static bool add_file(Source *source, const char *path, bool builtin, int depth);

Source *source_new(void) {
    Source *source = g_new(Source, 1);
    *source = (Source){
        .text = g_string_new(NULL),
        .origins = g_array_new(false, false, sizeof(Origin)),
        .read = g_ptr_array_new_with_free_func(g_free),
        .included = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return source;
}

void source_free(Source *source) {
    if (!source) return;
    g_string_free(source->text, true);
    g_array_unref(source->origins);
    g_ptr_array_unref(source->read);
    g_hash_table_unref(source->included);
    g_free(source);
}

static void add_line(Source *source, const char *line, Origin origin) {
    g_string_append(source->text, line);
    g_string_append_c(source->text, '\n');
    g_array_append_val(source->origins, origin);
}

void source_add_text(Source *source, const char *name, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) add_line(source, lines[i], (Origin){g_intern_string(name), i + 1});
}

static bool add_include(Source *source, const char *name, const char *includer, bool builtin, int depth) {
    g_autofree char *folder = g_path_get_dirname(includer);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    if (builtin ? embedded_text(beside) != NULL : g_file_test(beside, G_FILE_TEST_EXISTS))
        return add_file(source, beside, builtin, depth + 1);
    g_autofree char *library = g_build_filename("shaders", name, NULL);
    return add_file(source, library, true, depth + 1);
}

static bool add_file(Source *source, const char *path, bool builtin, int depth) {
    if (!g_hash_table_add(source->included, g_strdup(path))) return true;
    g_autofree char *text = builtin ? g_strdup(embedded_text(path)) : NULL;
    if (!builtin && g_file_get_contents(path, &text, NULL, NULL))
        g_ptr_array_add(source->read, g_strdup(path));
    if (!text) return fail(STATUS_BAD_INPUT, "%s: cannot be read", path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        g_auto(GStrv) quoted = g_str_has_prefix(lines[i], "#include") ? g_strsplit(lines[i], "\"", 3) : NULL;
        if (!quoted || g_strv_length(quoted) != 3)
            add_line(source, lines[i], (Origin){g_intern_string(path), i + 1});
        else if (!add_include(source, quoted[1], path, builtin, depth))
            return failure_locate(path, i + 1);
    }
    return true;
}

bool source_add_builtin(Source *source, const char *name) {
    g_autofree char *path = g_build_filename("shaders", name, NULL);
    return add_file(source, path, true, 0);
}

bool source_add_file(Source *source, const char *path) { return add_file(source, path, false, 0); }

Origin source_origin(const Source *source, int line) {
    return g_array_index(source->origins, Origin, CLAMP(line, 1, (int)source->origins->len) - 1);
}
