#include "base/source.h"

#include "base/embedded.h"
#include "base/failure.h"
#include "base/listing.h"
#include "base/text_file.h"

enum { LONGEST_QUOTE = 200 };

static void file_free(void *item) {
    SourceFile *file = item;
    g_free(file->lines);
    g_array_unref(file->tokens);
    g_free(file);
}

Source *source_new(void) {
    Source *source = g_new(Source, 1);
    *source = (Source){
        .text = g_string_new(NULL),
        .origins = g_array_new(false, false, sizeof(Origin)),
        .read = g_ptr_array_new_with_free_func(g_free),
        .added = g_ptr_array_new(),
        .files = g_ptr_array_new_with_free_func(file_free),
        .by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .listed = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .strings = g_string_chunk_new(1 << 12),
    };
    return source;
}

void source_free(Source *source) {
    if (!source) return;
    g_string_free(source->text, true);
    g_array_unref(source->origins);
    g_ptr_array_unref(source->read);
    g_ptr_array_unref(source->added);
    g_ptr_array_unref(source->files);
    g_hash_table_unref(source->by_path);
    g_hash_table_unref(source->listed);
    g_string_chunk_free(source->strings);
    g_free(source);
}

// Completes `about`, which says where `text` is from. Lines may end in LF, CRLF or CR.
static SourceFile *file_new(const Source *source, SourceFile about, const char *text) {
    SourceFile *file = g_memdup2(&about, sizeof about);
    file->name = g_intern_string(about.name);
    file->path = g_string_chunk_insert(source->strings, about.path);
    file->bytes = strlen(text);

    GArray *lines = g_array_new(false, false, sizeof(Origin));
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        const char *line = g_string_chunk_insert_len(source->strings, text, (gssize)length);
        g_array_append_vals(lines, &(Origin){file->name, (int)++file->line_count, line}, 1);
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    g_array_append_vals(lines, &(Origin){file->name, 1, ""}, lines->len == 0); // for the TOKEN_END
    file->lines = (Origin *)(void *)g_array_free(lines, false);
    file->tokens = tokens_from_lines(file->lines, MAX(file->line_count, 1), source->strings);
    g_ptr_array_add(source->files, file);
    return file;
}

// `key` is the same however the file was reached. A built-in file's is relative, unlike any on disk.
static SourceFile *load(const Source *source, SourceFile about, const char *key) {
    SourceFile *file = g_hash_table_lookup(source->by_path, key);
    if (file) return file;
    if (about.builtin && !embedded_text(key)) {
        fail(STATUS_BAD_INPUT, "%s: there is no such built-in file", key);
        return NULL;
    }
    g_autofree char *text =
        about.builtin ? g_strdup(embedded_text(key)) : text_file_read(about.path, LARGEST_SOURCE_BYTES);
    if (!text) return NULL;
    about.name = about.path;
    file = file_new(source, about, text);
    g_hash_table_insert(source->by_path, g_strdup(key), file);
    if (!about.builtin) g_ptr_array_add(source->read, g_strdup(key));
    return file;
}

// NULL if there is no such file.
static char *find_builtin(const char *folder, const char *name) {
    g_autofree char *base = g_strconcat("/", folder, NULL), *path = g_canonicalize_filename(name, base);
    return embedded_text(path + 1) ? g_strdup(path + 1) : NULL;
}

static bool is_reachable(const char *path, const char *only_folder) {
    return (!only_folder || path_is_file_in(path, only_folder)) && file_is_there(path);
}

// What is confined to its own folder may reach into an include folder too, but not out of it.
static bool find_on_disk(const Source *source, const SourceFile *includer, const char *name, char **path,
                         char **only_folder) {
    *path = path_beside(includer->path, name);
    *only_folder = g_strdup(includer->folder);
    const GPtrArray *folders = source->include_folders;
    for (guint i = 0; !is_reachable(*path, *only_folder); i++) {
        if (!folders || i == folders->len) return false;
        g_free(*path);
        *path = g_build_filename(folders->pdata[i], name, NULL);
        if (!includer->folder) continue;
        g_free(*only_folder);
        if (!(*only_folder = path_real(folders->pdata[i]))) return false;
    }
    return true;
}

static bool ends_include(const Token *token) {
    return token->starts_line || token->kind == TOKEN_END || token_is(token, ";");
}

const SourceFile *source_include(const Source *source, const SourceFile *includer, const Token *name,
                                 char **complaint) {
    if (name->kind != TOKEN_FILE_NAME || !ends_include(name + 1)) {
        *complaint = g_strdup("an include is written #include \"FILE\"");
        return NULL;
    }
    g_autofree char *wanted = g_strdelimit(g_strndup(name->text + 1, strlen(name->text) - 2), "\\", '/');
    g_autofree char *beside = path_beside(includer->path, wanted);
    g_autofree char *path = NULL, *folder = NULL;
    if (!includer->builtin && find_on_disk(source, includer, wanted, &path, &folder)) {
        g_autofree char *resolved = path_real(path);
        SourceFile about = {.path = path,
                            .folder = folder ? g_string_chunk_insert(source->strings, folder) : NULL};
        SourceFile *file = load(source, about, resolved ? resolved : path);
        if (!file) *complaint = failure_take().message;
        return file;
    }
    g_autofree char *builtin = includer->builtin ? find_builtin("", beside) : NULL;
    if (!builtin) builtin = find_builtin("shaders", wanted);
    if (builtin) return load(source, (SourceFile){.path = builtin, .builtin = true}, builtin);

    *complaint = g_strdup_printf("cannot find \"%s\" %s or among the built-in files", wanted,
                                 includer->folder ? "inside the export's own folder" : "beside this file");
    return NULL;
}

static bool add(Source *source, SourceFile *file) {
    if (!file) return false;
    g_ptr_array_add(source->added, file);
    return listing_add(source, file);
}

void source_add_text(Source *source, const char *name, const char *text) {
    SourceFile *file = file_new(source, (SourceFile){.name = name, .path = "", .builtin = true}, text);
    g_ptr_array_add(source->added, file);
    for (guint i = 0; i < file->line_count; i++) source_add_line(source, file->lines[i].text, file->lines[i]);
}

bool source_add_builtin(Source *source, const char *name) {
    g_autofree char *path = g_build_filename("shaders", name, NULL);
    return add(source, load(source, (SourceFile){.path = path, .builtin = true}, path));
}

bool source_add_file(Source *source, const char *path) {
    g_autofree char *resolved = path_real(path);
    return add(source, load(source, (SourceFile){.path = path}, resolved ? resolved : path));
}

bool source_add_confined(Source *source, const char *name, const char *text, const char *container) {
    g_autofree char *parent = g_path_get_dirname(container), *folder = path_real(parent);
    if (!folder) return fail(STATUS_BAD_INPUT, "%s: its folder is gone", container);
    if (!listing_has_room(source->text->len + strlen(text), name)) return false;
    SourceFile about = {name, container, .folder = g_string_chunk_insert(source->strings, folder)};
    return add(source, file_new(source, about, text));
}

bool source_has_text(const Source *source) {
    for (guint i = 0; i < source->added->len; i++)
        if (((const SourceFile *)source->added->pdata[i])->line_count > 0) return true;
    return false;
}

int source_count(const Source *source, const char *before, const char *word) {
    int count = 0;
    for (guint i = 0; i < source->files->len; i++) {
        const Token *first = tokens_first(((const SourceFile *)source->files->pdata[i])->tokens);
        for (const Token *token = first; token->kind != TOKEN_END; token++)
            count += token_is(token, word) && (!before || (token > first && token_is(token - 1, before)));
    }
    return count;
}

void source_add_line(Source *source, const char *line, Origin origin) {
    g_string_append(source->text, line);
    g_string_append_c(source->text, '\n');
    g_array_append_val(source->origins, origin);
}

void source_add_lines(Source *source, const Source *printed) {
    g_string_append(source->text, printed->text->str);
    g_array_append_vals(source->origins, printed->origins->data, printed->origins->len);
}

Origin source_origin(const Source *source, int line) {
    if (source->origins->len == 0) return (Origin){"shader", 1, ""};
    return g_array_index(source->origins, Origin, CLAMP(line, 1, (int)source->origins->len) - 1);
}

bool origin_fail(Origin origin, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    const char *quote = origin.text + strspn(origin.text, " \t");
    g_autofree char *report = g_strdup_printf("%s%s%.*s%s", message, *quote ? "\n    " : "", LONGEST_QUOTE,
                                              quote, strlen(quote) > LONGEST_QUOTE ? "..." : "");
    for (char *letter = report; *letter; letter++) // a shader must not drive the terminal
        if (g_ascii_iscntrl(*letter) && *letter != '\n') *letter = ' ';
    return fail_at(origin.file, origin.line, "%s", report);
}
