#include "glsl/preprocess.h"

#include "glsl/macros.h"
#include "glsl/parse.h"

typedef struct {
    const SourceFile *file;
    const Token *next;
    int line_shift, number; // as #line has set them; the number is __FILE__
} OpenFile;

typedef struct {
    const Origin *origin;
    bool active, had_else;
    bool done; // no later branch can be taken
} Conditional;

typedef struct {
    Workspace *space;
    const Source *source, *next_source; // the preamble comes first
    Macros *macros;
    Predefined predefined;
    OpenFile files[DEEPEST_INCLUDE + 1]; // each includes the next
    int open_files;
    guint started;        // how many of the files that were added to the source
    GHashTable *included; // every file opened so far
    GArray *conditionals;
    const Origin *latest; // the line of the last token read
} Preprocessor;

// Files.

static OpenFile *current_file(Preprocessor *pp) { return &pp->files[pp->open_files - 1]; }

static void open_once(Preprocessor *pp, const SourceFile *file) {
    if (!g_hash_table_add(pp->included, (void *)file)) return;
    pp->files[pp->open_files++] = (OpenFile){.file = file, .next = tokens_first(file->tokens)};
}

// Takes the next token of the current file, numbered as #line asks.
static Token take(Preprocessor *pp) {
    OpenFile *open = current_file(pp);
    Token token = *open->next++;
    if (open->line_shift != 0) {
        const Origin *real = token.origin;
        token.origin =
            WORKSPACE_NEW(pp->space, Origin, real->file, real->line + open->line_shift, real->text);
    }
    pp->latest = token.origin;
    return token;
}

// Takes what is left of a directive's line, and ends it with a TOKEN_END.
static const Token *take_line(Preprocessor *pp) {
    g_autoptr(GArray) line = tokens_new();
    while (!current_file(pp)->next->starts_line) g_array_append_vals(line, (Token[]){take(pp)}, 1);
    g_array_append_vals(line, &(Token){"", pp->latest, .kind = TOKEN_END}, 1);
    return workspace_copy(pp->space, line->data, line->len * sizeof(Token));
}

// Directives. Each gets its line, from its own name on.

static const char *as_written(Preprocessor *pp, const Token *directive) {
    g_autoptr(GString) text = g_string_new("#");
    for (const Token *token = directive; token->kind != TOKEN_END; token++)
        g_string_append_printf(text, "%s%s", token->follows_space ? " " : "", token->text);
    return workspace_printf(pp->space, "%s", text->str);
}

static bool has_name(Preprocessor *pp, const Token *directive) {
    if (directive[1].kind == TOKEN_WORD) return true;
    workspace_refuse(pp->space, directive->origin, "#%s needs a name", directive->text);
    return false;
}

// Works out the one to `most` expressions that follow the directive's name.
static void read_numbers(Preprocessor *pp, const Token *directive, int *numbers, int most) {
    g_autoptr(GArray) operand = macros_expand_operand(pp->macros, directive + 1);
    if (!pp->space->failed && !glsl_parse_numbers(tokens_first(operand), numbers, most))
        workspace_refuse(pp->space, directive->origin, "#%s needs a whole-number expression",
                         directive->text);
}

static bool holds(Preprocessor *pp, const Token *directive) {
    if (word_among(directive->text, " ifdef ifndef "))
        return has_name(pp, directive) &&
               macros_have(pp->macros, directive[1].text) == token_is(directive, "ifdef");
    int value = 0;
    read_numbers(pp, directive, &value, 1);
    return value != 0;
}

static Conditional *innermost(const Preprocessor *pp) {
    guint count = pp->conditionals->len;
    return count ? &g_array_index(pp->conditionals, Conditional, count - 1) : NULL;
}

static bool is_active(const Preprocessor *pp) { return !innermost(pp) || innermost(pp)->active; }

static void branch(Preprocessor *pp, const Token *directive) {
    if (word_among(directive->text, " if ifdef ifndef "))
        g_array_append_vals(pp->conditionals, &(Conditional){directive->origin, .done = !is_active(pp)}, 1);
    Conditional *open = innermost(pp);
    if (open && token_is(directive, "endif")) {
        g_array_set_size(pp->conditionals, pp->conditionals->len - 1);
    } else if (!open || open->had_else) {
        workspace_refuse(pp->space, directive->origin, "this #%s has no #if", directive->text);
    } else {
        open->had_else = token_is(directive, "else");
        open->active = !open->done && (open->had_else || holds(pp, directive));
        open->done |= open->active;
    }
}

static void define(Preprocessor *pp, const Token *directive) {
    if (has_name(pp, directive)) macros_define(pp->macros, directive + 1);
}

static void undefine(Preprocessor *pp, const Token *directive) {
    if (has_name(pp, directive)) macros_undefine(pp->macros, directive[1].text);
}

static void include(Preprocessor *pp, const Token *directive) {
    const Token *name = directive + 1;
    const Origin place = {directive->origin->file, directive->origin->line,
                          .text = ""}; // messages name the file
    g_autofree char *complaint = NULL;
    const SourceFile *file = source_include(pp->source, current_file(pp)->file, name, &complaint);
    if (!file)
        workspace_refuse(pp->space, &place, "%s%s", complaint,
                         g_str_has_prefix(complaint, "cannot find") ? "; -I DIR adds a folder" : "");
    for (int i = 0; i < pp->open_files; i++)
        if (pp->files[i].file == file)
            workspace_refuse(pp->space, &place, "%.*s is part of an #include cycle",
                             (int)strlen(name->text) - 2, name->text + 1);
    if (pp->open_files > DEEPEST_INCLUDE)
        workspace_refuse(pp->space, &place, "#includes nest over %d deep", DEEPEST_INCLUDE);
    if (file && !pp->space->failed) open_once(pp, file);
}

// "#line 100 2" numbers the next line, and the file.
static void renumber(Preprocessor *pp, const Token *directive) {
    OpenFile *open = current_file(pp);
    int numbers[] = {0, open->number};
    read_numbers(pp, directive, numbers, 2);
    open->line_shift =
        CLAMP(numbers[0], 0, G_MAXINT - LARGEST_SOURCE_BYTES) - (open->next[-1].origin->line + 1);
    macros_define_number(pp->macros, "__FILE__", open->number = numbers[1]);
}

static void set_version(Preprocessor *pp, const Token *directive) {
    if (directive[1].kind != TOKEN_NUMBER)
        workspace_refuse(pp->space, directive->origin, "#version needs a number");
    macros_define_number(pp->macros, "__VERSION__", (int)g_ascii_strtoll(directive[1].text, NULL, 10));
}

static void raise_error(Preprocessor *pp, const Token *directive) {
    workspace_refuse(pp->space, directive->origin, "%s", as_written(pp, directive));
}

static void check_pragma(Preprocessor *pp, const Token *directive) {
    if (token_is(directive + 1, "glslify"))
        workspace_refuse(pp->space, directive->origin,
                         "glslify's modules are not read; run glslify on the file, and draw what it prints");
}

static const struct {
    const char *names;
    void (*obey)(Preprocessor *pp, const Token *directive);
    bool for_driver;
} directives[] = {
    {" if ifdef ifndef elif else endif ", .obey = branch},
    {" define ", .obey = define},
    {" undef ", .obey = undefine},
    {" include ", .obey = include},
    {" line ", .obey = renumber},
    {" error ", .obey = raise_error},
    {" version ", .obey = set_version, .for_driver = true},
    {" pragma ", .obey = check_pragma, .for_driver = true},
    {" extension ", .for_driver = true},
};

// Returns whether the driver should see the directive too.
static bool obey(Preprocessor *pp, const Token *directive) {
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (!word_among(directive->text, directives[i].names)) continue;
        if (!is_active(pp) && directives[i].obey != branch) return false;
        if (directives[i].obey) directives[i].obey(pp, directive);
        return directives[i].for_driver;
    }
    const char *ignored = pp->predefined.ignored;
    if (is_active(pp) && directive->kind != TOKEN_END && !(ignored && word_among(directive->text, ignored)))
        workspace_refuse(pp->space, directive->origin, "there is no directive #%s", directive->text);
    return false;
}

// False once all that were added have been read.
static bool open_next_file(Preprocessor *pp) {
    if (pp->started == pp->source->added->len && pp->next_source) {
        pp->source = g_steal_pointer(&pp->next_source);
        pp->started = 0;
    }
    if (pp->started == pp->source->added->len) return false;
    open_once(pp, pp->source->added->pdata[pp->started++]);
    return true;
}

// The next token that no directive has taken or left out.
static Token read_token(void *context) {
    Preprocessor *pp = context;
    while (!pp->space->failed && (pp->open_files > 0 || open_next_file(pp))) {
        if (pp->open_files == 0) continue;
        Token token = take(pp);
        if (token.kind == TOKEN_END) {
            pp->open_files--;
        } else if (token.kind == TOKEN_OPEN_COMMENT) {
            workspace_refuse(pp->space, token.origin, "this comment is never closed");
        } else if (token_starts_directive(&token)) {
            const Token *directive = take_line(pp);
            if (obey(pp, directive) && pp->predefined.keeps_directives)
                return (Token){as_written(pp, directive), token.origin, .kind = TOKEN_DIRECTIVE};
        } else if (is_active(pp) && !pp->next_source) {
            return token;
        }
    }
    return (Token){"", pp->latest, .kind = TOKEN_END};
}

GArray *glsl_preprocess(Workspace *space, const Source *source, Predefined predefined) {
    g_autoptr(Macros) macros = macros_new(space);
    macros_define_number(macros, "__VERSION__", predefined.version);
    macros_define_number(macros, "__FILE__", 0);
    for (const char *const *name = predefined.macros; name && *name; name++)
        macros_define_number(macros, *name, 1);

    g_autoptr(GHashTable) included = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) conditionals = g_array_new(false, false, sizeof(Conditional));
    Preprocessor pp = {
        .space = space,
        .source = predefined.preamble ? predefined.preamble : source,
        .next_source = predefined.preamble ? source : NULL,
        .macros = macros,
        .predefined = predefined,
        .included = included,
        .conditionals = conditionals,
        .latest = workspace_copy(space, (Origin[]){source_origin(source, 1)}, sizeof(Origin)),
    };
    g_autoptr(GArray) tokens = macros_expand(macros, read_token, &pp);
    if (innermost(&pp)) workspace_refuse(space, innermost(&pp)->origin, "this #if has no #endif");
    return space->failed ? NULL : g_steal_pointer(&tokens);
}
