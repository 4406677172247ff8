#include "paths.h"

#include "base/text_file.h"
#include "cli/options.h"

#include <string.h>

typedef char *Rewrite(const char *path, const char *folder);

static char *from_folder(const char *path, const char *folder) {
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

char *path_resolve(const char *path) {
    char *resolved = path_real(path);
    if (resolved) return resolved;
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *base = strcmp(parent, path) != 0 ? path_resolve(parent) : NULL;
    return g_canonicalize_filename(name, base);
}

static char *for_folder(const char *path, const char *folder) {
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real_parent = path_resolve(parent), *real_folder = path_resolve(folder);
    g_autofree char *to = g_build_filename(real_parent, name, NULL);
    g_autofree char *from = g_build_filename(real_folder, "/", NULL);

    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/') shared = i + 1;
    GString *relative = g_string_new(to + shared);
    for (const char *letter = from + shared; *letter; letter++)
        if (*letter == '/') g_string_prepend(relative, "../");
    // It must not read as an option or as a built-in scene.
    if (*relative->str == '-' || !strpbrk(relative->str, "./")) g_string_prepend(relative, "./");
    return g_string_free(relative, false);
}

// A bare word that names no file is left as it is, so that a misspelt scene still gets a suggestion.
static bool names_a_file(const char *word, const char *folder) {
    g_autofree char *beside = g_build_filename(folder, word, NULL);
    return strpbrk(word, "./") ||
           (*word && (g_file_test(beside, G_FILE_TEST_EXISTS) || g_file_test(word, G_FILE_TEST_EXISTS)));
}

// Where in `word` a path starts, or NULL. The options' strings point into the words.
static const char *path_in(const char *word, const Options *options) {
    if (g_ptr_array_find(options->operands, word, NULL)) {
        g_autoptr(GPtrArray) builtin = scene_builtin_names();
        return g_ptr_array_find_with_equal_func(builtin, word, g_str_equal, NULL) ? NULL : word;
    }
    const char *value = *word == '-' && strchr(word, '=') ? strchr(word, '=') + 1 : word;
    for (guint i = 0; i < options->include_folders->len; i++) {
        const char *folder = options->include_folders->pdata[i];
        if (folder == value || (g_str_has_prefix(word, "-I") && folder == word + 2)) return folder;
    }
    for (const Option *option = option_table; option->name; option++)
        if (option->names_file && value == *(const char *const *)((const char *)options + option->field))
            return value == options->audio ? options_audio_file(options) : value;
    const char *equals = strchr(value, '=');
    return equals && g_ptr_array_find(options->channels, value, NULL) ? equals + 1 : NULL;
}

static char **rewrite_paths(char **words, const char *folder, Rewrite *rewrite) {
    g_auto(Options) options = {0};
    if (!options_parse(&options, COMMAND_CASE, words)) return NULL;
    char **rewritten = g_strdupv(words);
    for (int i = 1; words[i]; i++) {
        const char *path = path_in(words[i], &options);
        if (!path || !names_a_file(path, folder)) continue;
        g_autofree char *moved = rewrite(path, folder);
        g_free(rewritten[i]);
        rewritten[i] = g_strdup_printf("%.*s%s", (int)(path - words[i]), words[i], moved);
    }
    return rewritten;
}

char **words_from_folder(char **words, const char *folder) {
    return rewrite_paths(words, folder, from_folder);
}
char **words_for_folder(char **words, const char *folder) { return rewrite_paths(words, folder, for_folder); }
