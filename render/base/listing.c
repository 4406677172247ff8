#include "base/listing.h"

#include "base/failure.h"

// A file that was listed in a branch of an #if stands between guard lines, and is listed again if it is
// wanted after that branch.
typedef struct {
    guint guard;
    guint depth, branch; // where it was last listed
} Listed;

typedef struct {
    Source *source;
    GArray *branches; // a number for each branch that is open, from the outermost
    size_t bytes;     // of all the text gone through
    int depth;        // of includes
} Lister;

static bool list_lines(Lister *lister, const SourceFile *file);

bool listing_has_room(size_t bytes, const char *name) {
    return bytes <= LARGEST_SOURCE_BYTES ||
           fail(STATUS_BAD_INPUT, "%s: the shader is over the limit of %d MiB with its includes", name,
                LARGEST_SOURCE_BYTES >> 20);
}

static void add_directive(Source *source, const char *directive, const char *rest, Origin origin) {
    g_autofree char *line = g_strconcat(directive, rest, NULL);
    source_add_line(source, line, origin);
}

// 0 outside every #if, and for a depth at which none is open.
static guint branch_at(const Lister *lister, guint depth) {
    return depth > 0 && depth <= lister->branches->len ? g_array_index(lister->branches, guint, depth - 1)
                                                       : 0;
}

static bool list_file(Lister *lister, const SourceFile *file, Origin asked_at) {
    Source *source = lister->source;
    Listed *listed = g_hash_table_lookup(source->listed, file);
    if (listed && branch_at(lister, listed->depth) == listed->branch) return true;
    bool guarded = listed || lister->branches->len > 0;
    if (!listed) {
        listed = g_new(Listed, 1);
        listed->guard = g_hash_table_size(source->listed);
        g_hash_table_insert(source->listed, (void *)file, listed);
    }
    listed->depth = lister->branches->len;
    listed->branch = branch_at(lister, listed->depth);
    if (!guarded) return list_lines(lister, file);

    g_autofree char *guard = g_strdup_printf("CANYON_INCLUDED_%u", listed->guard);
    add_directive(source, "#ifndef ", guard, asked_at);
    add_directive(source, "#define ", guard, asked_at);
    if (!list_lines(lister, file)) return false;
    source_add_line(source, "#endif", asked_at);
    return true;
}

// The comments on the line are kept, since one may hide the lines before or after it.
static bool list_include(Lister *lister, const SourceFile *includer, const Token *name, Origin line) {
    if (line.text[strspn(line.text, " \t")] != '#') source_add_line(lister->source, line.text, line);
    g_autofree char *complaint = NULL;
    const SourceFile *file = source_include(lister->source, includer, name, &complaint);
    if (!file) add_directive(lister->source, "#error ", complaint, line);
    lister->depth++;
    if (file && lister->depth <= DEEPEST_INCLUDE && !list_file(lister, file, line))
        return failure_locate(line.file, line.line);
    lister->depth--;

    const char *rest = name->kind == TOKEN_FILE_NAME ? strstr(line.text, name->text) : NULL;
    if (!rest) return true;
    rest += strlen(name->text);
    rest += strspn(rest, " \t");
    if (*rest == '/') source_add_line(lister->source, rest, line);
    return true;
}

static void follow_branches(Lister *lister, const char *directive) {
    GArray *branches = lister->branches;
    if (branches->len > 0 && word_among(directive, " elif else endif "))
        g_array_set_size(branches, branches->len - 1);
    if (word_among(directive, " if ifdef ifndef elif else "))
        g_array_append_vals(branches, &(guint){lister->source->origins->len + 1}, 1);
}

static bool list_lines(Lister *lister, const SourceFile *file) {
    if (!listing_has_room(lister->bytes += file->bytes, file->name)) return false;
    const Token *token = tokens_first(file->tokens);
    for (const Origin *line = file->lines; line < file->lines + file->line_count; line++) {
        while (token->kind != TOKEN_END && token->origin < line) token++;
        bool is_directive = token->origin == line && token_starts_directive(token) && !token[1].starts_line;
        const char *directive = is_directive ? token[1].text : "";
        follow_branches(lister, directive);
        if (strcmp(directive, "include") != 0)
            source_add_line(lister->source, line->text, *line);
        else if (!list_include(lister, file, token + 2, *line))
            return false;
    }
    return true;
}

bool listing_add(Source *source, const SourceFile *file) {
    g_autoptr(GArray) branches = g_array_new(false, false, sizeof(guint));
    Lister lister = {.source = source, .branches = branches, .bytes = source->text->len};
    bool is_whole_file = file->name == g_intern_string(file->path); // and not a tab of an export
    return is_whole_file ? list_file(&lister, file, *file->lines) : list_lines(&lister, file);
}
