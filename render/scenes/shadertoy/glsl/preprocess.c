#include "scenes/shadertoy/glsl/preprocess.h"

#include "scenes/shadertoy/glsl/arithmetic.h"

typedef struct {
    const Token *body, *end;
    GHashTable *parameters; // each name's position, from 1; NULL for a macro that takes no brackets
    bool expanding;
} Macro;

// A token that waits to be read again or, if `finished` is set, the end of that macro's expansion.
typedef struct {
    Token token;
    Macro *finished;
} Waiting;

typedef struct {
    GArray *waiting; // the next to be read is last
    bool reads_file; // once nothing waits
    bool is_condition;
} Stream;

typedef struct {
    int line;
    bool active, done, had_else; // `done`: no later branch can be taken
} Conditional;

typedef struct {
    const Source *source;
    GStringChunk *strings;
    const Token *next;
    GHashTable *macros;
    GPtrArray *all_macros; // an #undef may come while its macro is expanding, so none is freed early
    GArray *conditionals;
    int version, depth;
    size_t expanded_bytes;
    bool failed;
} Preprocessor;

static const Token END = {.text = "", .kind = TOKEN_END};

#define REFUSE(pp, line, ...) ((pp)->failed = (pp)->failed || !source_fail((pp)->source, line, __VA_ARGS__))

static void expand_all(Preprocessor *pp, Stream *stream, GArray *result);

static void macro_free(void *item) {
    Macro *macro = item;
    if (macro->parameters) g_hash_table_unref(macro->parameters);
    g_free(macro);
}

static Macro *add_macro(Preprocessor *pp, const char *name, const Token *body, const Token *end) {
    Macro *macro = g_new(Macro, 1);
    *macro = (Macro){.body = body, .end = end};
    g_ptr_array_add(pp->all_macros, macro);
    g_hash_table_insert(pp->macros, (char *)name, macro);
    return macro;
}

static void spend(Preprocessor *pp, size_t bytes, int line) {
    pp->expanded_bytes += bytes;
    if (pp->expanded_bytes > LARGEST_EXPANSION_BYTES)
        REFUSE(pp, line, "macros expand to over %d MiB", LARGEST_EXPANSION_BYTES >> 20);
}

static Token number_token(Preprocessor *pp, int number, int line) {
    char digits[16];
    g_snprintf(digits, sizeof digits, "%d", number);
    return (Token){g_string_chunk_insert_const(pp->strings, digits), line, .kind = TOKEN_NUMBER};
}

static void push(Preprocessor *pp, Stream *stream, const Token *tokens, size_t count) {
    while (count-- > 0 && !pp->failed) {
        g_array_append_vals(stream->waiting, &(Waiting){.token = tokens[count]}, 1);
        spend(pp, strlen(tokens[count].text) + 1, tokens[count].line);
    }
}

// Expands some tokens on their own.
static GArray *expanded(Preprocessor *pp, const Token *tokens, size_t count, bool is_condition) {
    g_autoptr(GArray) waiting = g_array_new(false, false, sizeof(Waiting));
    Stream stream = {waiting, .is_condition = is_condition};
    GArray *result = tokens_new();
    push(pp, &stream, tokens, count);
    if (++pp->depth > DEEPEST_NESTING && count > 0)
        REFUSE(pp, tokens->line, "macros nest over %d deep", DEEPEST_NESTING);
    expand_all(pp, &stream, result);
    pp->depth--;
    return result;
}

// Directives. Each gets the tokens from its own name to the end of its line.

static void define(Preprocessor *pp, const Token *directive, const Token *end) {
    const Token *name = directive + 1;
    if (name == end || name->kind != TOKEN_WORD) {
        REFUSE(pp, directive->line, "#%s needs a name", directive->text);
        return;
    }
    if (token_is(directive, "undef")) {
        g_hash_table_remove(pp->macros, name->text);
        return;
    }
    Macro *macro = add_macro(pp, name->text, name + 1, end);
    if (macro->body == end || !token_is(macro->body, "(") || macro->body->follows_space) return;

    macro->parameters = g_hash_table_new(g_str_hash, g_str_equal);
    const Token *at = macro->body + 1;
    for (int position = 1; at < end && at->kind == TOKEN_WORD; position++) {
        if (!g_hash_table_insert(macro->parameters, (char *)at->text, GINT_TO_POINTER(position))) break;
        if (++at == end || !token_is(at, ",")) break;
        at++;
    }
    if (at == end || !token_is(at, ")"))
        REFUSE(pp, name->line, "the parameters of %s must be different names, in brackets", name->text);
    macro->body = at + 1;
}

static bool holds(Preprocessor *pp, const Token *directive, const Token *end) {
    if (token_among(directive, " ifdef ifndef ")) {
        if (directive + 1 == end) REFUSE(pp, directive->line, "#%s needs a name", directive->text);
        return g_hash_table_contains(pp->macros, directive[1].text) == token_is(directive, "ifdef");
    }
    g_autoptr(GArray) condition = expanded(pp, directive + 1, end - directive - 1, true);
    int value = 0;
    if (!evaluate((Token *)(void *)condition->data, condition->len, NULL, &value))
        REFUSE(pp, directive->line, "#%s needs a whole-number expression", directive->text);
    return value != 0;
}

static Conditional *innermost(const Preprocessor *pp) {
    guint count = pp->conditionals->len;
    return count ? &g_array_index(pp->conditionals, Conditional, count - 1) : NULL;
}

static bool is_active(const Preprocessor *pp) { return !innermost(pp) || innermost(pp)->active; }

static void branch(Preprocessor *pp, const Token *directive, const Token *end) {
    if (token_among(directive, " if ifdef ifndef "))
        g_array_append_vals(pp->conditionals, &(Conditional){directive->line, .done = !is_active(pp)}, 1);
    Conditional *open = innermost(pp);
    if (open && token_is(directive, "endif")) {
        g_array_set_size(pp->conditionals, pp->conditionals->len - 1);
    } else if (!open || open->had_else) {
        REFUSE(pp, directive->line, "this #%s has no #if", directive->text);
    } else {
        open->had_else = token_is(directive, "else");
        open->active = !open->done && (open->had_else || holds(pp, directive, end));
        open->done |= open->active;
    }
}

static void raise_error(Preprocessor *pp, const Token *directive, const Token *end) {
    g_autoptr(GString) message = g_string_new("#");
    for (const Token *word = directive; word < end; word++)
        g_string_append_printf(message, "%s%s", word->follows_space ? " " : "", word->text);
    REFUSE(pp, directive->line, "%s", message->str);
}

static void obey(Preprocessor *pp, const Token *directive, const Token *end) {
    if (token_among(directive, " if ifdef ifndef elif else endif "))
        branch(pp, directive, end);
    else if (!is_active(pp))
        return;
    else if (token_among(directive, " define undef "))
        define(pp, directive, end);
    else if (token_is(directive, "error"))
        raise_error(pp, directive, end);
    else if (token_is(directive, "version")) {
        if (!evaluate(directive + 1, directive + 1 < end, NULL, &pp->version))
            REFUSE(pp, directive->line, "#version needs a number");
    } else if (!token_among(directive, " extension pragma line "))
        REFUSE(pp, directive->line, "there is no directive #%s", directive->text);
}

// Reading and expanding.

static Token read_file(Preprocessor *pp) {
    while (!pp->failed && pp->next->kind != TOKEN_END) {
        const Token *token = pp->next++;
        if (token->starts_line && token_is(token, "#")) {
            while (!pp->next->starts_line) pp->next++;
            if (token + 1 < pp->next) obey(pp, token + 1, pp->next);
        } else if (is_active(pp)) {
            return *token;
        }
    }
    return END;
}

static Token read_token(Preprocessor *pp, Stream *stream) {
    while (stream->waiting->len > 0 && !pp->failed) {
        Waiting next = g_array_index(stream->waiting, Waiting, stream->waiting->len - 1);
        g_array_set_size(stream->waiting, stream->waiting->len - 1);
        if (!next.finished) return next.token;
        next.finished->expanding = false;
    }
    return stream->reads_file ? read_file(pp) : END;
}

// The opening bracket has been read. Returns an array of tokens for each argument.
static GPtrArray *read_arguments(Preprocessor *pp, Stream *stream, const Token *name, guint wanted) {
    GPtrArray *arguments = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    GArray *argument = tokens_new();
    g_ptr_array_add(arguments, argument);
    for (int depth = 0; !pp->failed;) {
        Token token = read_token(pp, stream);
        depth += token_is(&token, "(") - token_is(&token, ")");
        if (depth < 0) break;
        if (token.kind == TOKEN_END)
            REFUSE(pp, name->line, "the arguments of %s are never closed", name->text);
        else if (depth == 0 && token_is(&token, ","))
            g_ptr_array_add(arguments, argument = tokens_new());
        else
            g_array_append_val(argument, token);
    }
    guint given = wanted == 0 && arguments->len == 1 && argument->len == 0 ? 0 : arguments->len;
    if (given != wanted) REFUSE(pp, name->line, "%s takes %u arguments, not %u", name->text, wanted, given);
    return arguments;
}

static void paste(Preprocessor *pp, Token *left, const Token *right) {
    g_autofree char *text = g_strconcat(left->text, right->text, NULL);
    spend(pp, strlen(text), left->line);
    left->spent = false;
    if (text[token_scan(left, text, pp->strings)] || left->kind == TOKEN_STRAY)
        REFUSE(pp, left->line, "## makes '%s', which is not one token", text);
}

static bool is_paste(const Macro *macro, const Token *token) {
    return token < macro->end && token_is(token, "##");
}

// Appends the macro's body with its arguments in place. Those beside a ## go in unexpanded.
static void substitute(Preprocessor *pp, const Macro *macro, const GPtrArray *arguments, int line,
                       GArray *result) {
    guint pasted_from = 0; // where the result of the current run of ## starts
    for (const Token *token = macro->body; token < macro->end && !pp->failed; token++) {
        if (is_paste(macro, token)) continue;
        bool joins = token > macro->body && is_paste(macro, token - 1);
        if (!joins) pasted_from = result->len;
        guint start = result->len;
        int position = arguments ? GPOINTER_TO_INT(g_hash_table_lookup(macro->parameters, token->text)) : 0;
        if (position == 0) {
            g_array_append_vals(result, token, 1);
            token_at(result, start)->line = line;
        } else {
            GArray *written = arguments->pdata[position - 1];
            g_autoptr(GArray) argument =
                joins || is_paste(macro, token + 1)
                    ? g_array_ref(written)
                    : expanded(pp, (Token *)(void *)written->data, written->len, false);
            g_array_append_vals(result, argument->data, argument->len);
        }
        spend(pp, 1 + result->len - start, line); // even an empty argument takes time
        if (joins && start > pasted_from && result->len > start) {
            paste(pp, token_at(result, start - 1), token_at(result, start));
            g_array_remove_index(result, start);
        }
    }
}

// If `name` calls a macro, puts its expansion at the front of the stream.
static bool expand(Preprocessor *pp, Stream *stream, Token *name) {
    Macro *macro = name->spent ? NULL : g_hash_table_lookup(pp->macros, name->text);
    if (!macro || (name->spent = macro->expanding)) return false;
    g_autoptr(GPtrArray) arguments = NULL;
    if (macro->parameters) {
        Token next = read_token(pp, stream);
        if (!token_is(&next, "(")) {
            push(pp, stream, &next, next.kind != TOKEN_END);
            return false;
        }
        arguments = read_arguments(pp, stream, name, g_hash_table_size(macro->parameters));
    }
    g_autoptr(GArray) expansion = tokens_new();
    substitute(pp, macro, arguments, name->line, expansion);
    macro->expanding = true;
    g_array_append_vals(stream->waiting, &(Waiting){.finished = macro}, 1);
    push(pp, stream, (Token *)(void *)expansion->data, expansion->len);
    return true;
}

static Token read_defined(Preprocessor *pp, Stream *stream, int line) {
    Token name = read_token(pp, stream), close = {.text = ")"};
    if (token_is(&name, "(")) {
        name = read_token(pp, stream);
        close = read_token(pp, stream);
    }
    if (name.kind != TOKEN_WORD || !token_is(&close, ")")) REFUSE(pp, line, "'defined' needs a name");
    return number_token(pp, g_hash_table_contains(pp->macros, name.text), line);
}

static void expand_all(Preprocessor *pp, Stream *stream, GArray *result) {
    for (Token token; (token = read_token(pp, stream)).kind != TOKEN_END;) {
        if (stream->is_condition && token_is(&token, "defined"))
            token = read_defined(pp, stream, token.line);
        else if (token_is(&token, "__LINE__"))
            token = number_token(pp, source_origin(pp->source, token.line).line, token.line);
        else if (token_is(&token, "__VERSION__"))
            token = number_token(pp, pp->version, token.line);
        else if (token.kind == TOKEN_WORD && expand(pp, stream, &token))
            continue;
        g_array_append_val(result, token);
    }
}

static void predefine(Preprocessor *pp) {
    static const Token zero = {"0", .kind = TOKEN_NUMBER}, one = {"1", .kind = TOKEN_NUMBER};
    static const char *const true_here[] = {"GL_ES", "GL_FRAGMENT_PRECISION_HIGH", "HW_PERFORMANCE",
                                            "GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod"};
    for (size_t i = 0; i < G_N_ELEMENTS(true_here); i++) add_macro(pp, true_here[i], &one, &one + 1);
    add_macro(pp, "__FILE__", &zero, &zero + 1);
}

GArray *preprocess(const Source *source, GStringChunk *strings, int *version) {
    g_autoptr(GArray) written = tokenize(source, strings);
    if (!written) return NULL;
    g_autoptr(GHashTable) macros = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) all_macros = g_ptr_array_new_with_free_func(macro_free);
    g_autoptr(GArray) conditionals = g_array_new(false, false, sizeof(Conditional));
    Preprocessor pp = {source,     strings,      token_at(written, 0), macros,
                       all_macros, conditionals, .version = 100};
    for (guint i = 0; i < written->len; i++)
        if (token_is(token_at(written, i), "mainImage")) pp.version = 300;
    predefine(&pp);

    g_autoptr(GArray) waiting = g_array_new(false, false, sizeof(Waiting));
    g_autoptr(GArray) result = tokens_new();
    expand_all(&pp, &(Stream){waiting, .reads_file = true}, result);
    if (innermost(&pp)) REFUSE(&pp, innermost(&pp)->line, "this #if has no #endif");
    g_array_append_vals(result, token_at(written, written->len - 1), 1);
    *version = pp.version;
    return pp.failed ? NULL : g_steal_pointer(&result);
}
