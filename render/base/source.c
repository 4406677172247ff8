#include "base/source.h"

#include "base/embedded.h"
#include "base/failure.h"
#include "base/text_file.h"

#include <string.h>

enum { LONGEST_QUOTE = 200 };

static const char SPACE[] = " \t";

// A file whose lines are being added.
typedef struct File {
    const char *name; // for messages
    const char *path; // what its includes are beside
    const char *key;  // the same however the file was reached
    bool builtin;
    const struct File *includer;
} File;

// Includes are put in place before anyone knows which way an #if goes. So a file that was added in a branch
// is wrapped in a guard, and added again if it is wanted after that branch.
typedef struct {
    guint depth, branch; // where it was last added
    guint guard;
} Inclusion;

typedef struct {
    Source *source;
    const char *folder; // the only one that may be read; NULL for any
    GArray *branches;   // a number for each branch of an #if that is open, from the outermost
    size_t bytes;       // of all the text gone through
} Reader;

static bool add_lines(Reader *reader, const File *file, const char *text);

Source *source_new(void) {
    Source *source = g_new(Source, 1);
    *source = (Source){
        .text = g_string_new(NULL),
        .origins = g_array_new(false, false, sizeof(Origin)),
        .read = g_ptr_array_new_with_free_func(g_free),
        .included = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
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

// Copies the next line, which may end in LF, CRLF or CR, and moves *text past it.
static char *take_line(const char **text) {
    size_t length = strcspn(*text, "\r\n");
    char *line = g_strndup(*text, length);
    *text += length;
    *text += **text == '\r';
    *text += **text == '\n';
    return line;
}

static void add_line(Source *source, const char *line, Origin origin) {
    g_string_append(source->text, line);
    g_string_append_c(source->text, '\n');
    g_array_append_val(source->origins, origin);
}

void source_add_text(Source *source, const char *name, const char *text) {
    for (Origin origin = {g_intern_string(name), 1}; *text; origin.line++) {
        g_autofree char *line = take_line(&text);
        add_line(source, line, origin);
    }
}

bool ends_in_comment(const char *line, bool starts_in_comment) {
    bool open = starts_in_comment;
    for (; *line && (open || line[0] != '/' || line[1] != '/'); line++)
        if (line[0] == (open ? '*' : '/') && line[1] == (open ? '/' : '*')) {
            open = !open;
            line++;
        }
    return open;
}

static bool in_force(const Reader *reader, const Inclusion *earlier) {
    return earlier->depth == 0 ||
           (earlier->depth <= reader->branches->len &&
            g_array_index(reader->branches, guint, earlier->depth - 1) == earlier->branch);
}

static bool add_file(Reader *reader, const File *file, Origin asked_at) {
    int depth = 0;
    for (const File *outer = file->includer; outer; outer = outer->includer, depth++)
        if (g_strcmp0(outer->key, file->key) == 0)
            return fail(STATUS_BAD_INPUT, "%s is part of an #include cycle", file->name);
    if (depth > DEEPEST_INCLUDE)
        return fail(STATUS_BAD_INPUT, "#includes nest over %d deep", DEEPEST_INCLUDE);

    Source *source = reader->source;
    Inclusion *inclusion = g_hash_table_lookup(source->included, file->key);
    if (inclusion && in_force(reader, inclusion)) return true;
    g_autofree char *text = file->builtin ? g_strdup(embedded_text(file->path))
                                          : text_file_read(file->path, LARGEST_SOURCE_BYTES);
    if (!text) return fail(STATUS_BAD_INPUT, "%s: there is no such built-in file", file->name);
    guint open = reader->branches->len;
    bool guarded = inclusion || open > 0;
    if (!inclusion) {
        inclusion = g_new(Inclusion, 1);
        inclusion->guard = g_hash_table_size(source->included);
        g_hash_table_insert(source->included, g_strdup(file->key), inclusion);
        if (!file->builtin) g_ptr_array_add(source->read, g_strdup(file->key));
    }
    inclusion->depth = open;
    inclusion->branch = open ? g_array_index(reader->branches, guint, open - 1) : 0;

    for (int i = 0; guarded && i < 2; i++) {
        g_autofree char *guard =
            g_strdup_printf("#%s CANYON_INCLUDED_%u", i ? "define" : "ifndef", inclusion->guard);
        add_line(source, guard, asked_at);
    }
    if (!add_lines(reader, file, text)) return false;
    if (guarded) add_line(source, "#endif", asked_at);
    return true;
}

// NULL if there is no such file. Its key is relative, unlike that of any file on disk.
static char *find_builtin(const char *folder, const char *name) {
    g_autofree char *base = g_strconcat("/", folder, NULL), *path = g_canonicalize_filename(name, base);
    return embedded_text(path + 1) ? g_strdup(path + 1) : NULL;
}

// Inside an #if, whose branch may never be taken, the complaint is left for the preprocessor to make.
static bool refuse_if_reached(Reader *reader, const char *complaint, Origin origin) {
    if (reader->branches->len == 0) return fail(STATUS_BAD_INPUT, "%s", complaint);
    g_autofree char *line = g_strconcat("#error ", complaint, NULL);
    add_line(reader->source, line, origin);
    return true;
}

static bool add_include(Reader *reader, const File *includer, const char *name, Origin origin) {
    g_autofree char *beside = path_beside(includer->path, name);
    bool reachable = !includer->builtin && (!reader->folder || path_is_file_in(beside, reader->folder));
    g_autofree char *resolved = reachable ? path_real(beside) : NULL;
    if (resolved) return add_file(reader, &(File){beside, beside, resolved, false, includer}, origin);

    g_autofree char *builtin = includer->builtin ? find_builtin("", beside) : NULL;
    if (!builtin) builtin = find_builtin("shaders", name);
    if (builtin) return add_file(reader, &(File){builtin, builtin, builtin, true, includer}, origin);

    g_autofree char *complaint =
        g_strdup_printf("cannot find \"%s\" %s or among the built-in files", name,
                        reader->folder ? "inside the export's own folder" : "beside this file");
    return refuse_if_reached(reader, complaint, origin);
}

// `rest` follows the word "include".
static bool read_include(Reader *reader, const File *file, const char *rest, Origin origin) {
    rest += strspn(rest, SPACE);
    const char *close = *rest == '"' || *rest == '<' ? strchr(rest + 1, *rest == '"' ? '"' : '>') : NULL;
    const char *after = close ? close + 1 + strspn(close + 1, SPACE) : NULL;
    if (!close || close == rest + 1 || (*after && *after != '/' && *after != ';'))
        return refuse_if_reached(reader, "an include is written #include \"FILE\"", origin);
    g_autofree char *name = g_strdelimit(g_strndup(rest + 1, close - rest - 1), "\\", '/');
    if (!add_include(reader, file, name, origin)) return false;
    if (*after == '/') add_line(reader->source, after, origin); // a comment, which may go on below
    return true;
}

static void follow_branches(Reader *reader, const char *directive) {
    GArray *branches = reader->branches;
    bool continues = g_str_has_prefix(directive, "el");
    if (branches->len > 0 && (continues || g_str_has_prefix(directive, "endif")))
        g_array_set_size(branches, branches->len - 1);
    if (continues || g_str_has_prefix(directive, "if"))
        g_array_append_val(branches, reader->source->origins->len);
}

static bool add_lines(Reader *reader, const File *file, const char *text) {
    reader->bytes += strlen(text);
    if (reader->bytes > LARGEST_SOURCE_BYTES)
        return fail(STATUS_BAD_INPUT, "%s: the shader is over the limit of %d MiB with its includes",
                    file->name, LARGEST_SOURCE_BYTES >> 20);
    bool in_comment = false;
    for (Origin origin = {g_intern_string(file->name), 1}; *text; origin.line++) {
        g_autofree char *line = take_line(&text);
        const char *start = line + strspn(line, SPACE);
        const char *directive = *start == '#' && !in_comment ? start + 1 + strspn(start + 1, SPACE) : "";
        in_comment = ends_in_comment(line, in_comment);
        follow_branches(reader, directive);
        if (!g_str_has_prefix(directive, "include"))
            add_line(reader->source, line, origin);
        else if (!read_include(reader, file, directive + strlen("include"), origin))
            return failure_locate(origin.file, origin.line);
    }
    return true;
}

// Reads `file` unless its text is given.
static bool add_outermost(Source *source, const File *file, const char *text, const char *folder) {
    g_autoptr(GArray) branches = g_array_new(false, false, sizeof(guint));
    Reader reader = {source, folder, branches, source->text->len};
    return text ? add_lines(&reader, file, text)
                : add_file(&reader, file, (Origin){g_intern_string(file->name), 1});
}

bool source_add_builtin(Source *source, const char *name) {
    g_autofree char *path = g_build_filename("shaders", name, NULL);
    return add_outermost(source, &(File){path, path, path, .builtin = true}, NULL, NULL);
}

bool source_add_file(Source *source, const char *path) {
    g_autofree char *resolved = path_real(path);
    return add_outermost(source, &(File){path, path, .key = resolved ? resolved : path}, NULL, NULL);
}

bool source_add_confined(Source *source, const char *name, const char *text, const char *container) {
    g_autofree char *parent = g_path_get_dirname(container), *folder = path_real(parent);
    if (!folder) return fail(STATUS_BAD_INPUT, "%s: its folder is gone", container);
    return add_outermost(source, &(File){name, .path = container}, text, folder);
}

Origin source_origin(const Source *source, int line) {
    if (source->origins->len == 0) return (Origin){"shader", 1};
    return g_array_index(source->origins, Origin, CLAMP(line, 1, (int)source->origins->len) - 1);
}

bool source_fail(const Source *source, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    const char *text = source->text->str;
    for (int i = 1; i < MIN(line, (int)source->origins->len); i++) text = strchr(text, '\n') + 1;
    text += strspn(text, SPACE);
    size_t length = strcspn(text, "\n");
    Origin origin = source_origin(source, line);
    g_autofree char *report = g_strdup_printf("%s\n    %.*s%s", message, (int)MIN(length, LONGEST_QUOTE),
                                              text, length > LONGEST_QUOTE ? "..." : "");
    for (char *letter = report; *letter; letter++) // a shader must not drive the terminal
        if (g_ascii_iscntrl(*letter) && *letter != '\n') *letter = ' ';
    return fail_at(origin.file, origin.line, "%s", report);
}
