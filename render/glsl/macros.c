#include "glsl/macros.h"

typedef struct {
    const Token *body;      // up to a TOKEN_END
    GHashTable *parameters; // each name's position, from 1; NULL for a macro that takes no brackets
    bool expanding;
} Macro;

struct Macros {
    Workspace *space;
    GHashTable *by_name;
    GPtrArray *parameter_lists; // an #undef may come while its macro is expanding, so none is freed early
    int depth;
    size_t expanded_bytes;
};

// A token that waits to be read again or, if `finished` is set, the end of that macro's expansion.
typedef struct {
    Token token;
    Macro *finished;
} Waiting;

typedef struct {
    GArray *waiting;              // the next to be read is last
    Token (*read)(void *context); // gives more once nothing waits; may be NULL
    void *context;
    bool in_directive;
} Stream;

static const Token END = {.text = "", .kind = TOKEN_END};

static GArray *expand_stream(Macros *macros, Stream stream, const Token *first, size_t count);

// Definitions.

Macros *macros_new(Workspace *space) {
    Macros *macros = g_new(Macros, 1);
    *macros = (Macros){
        .space = space,
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .parameter_lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref),
    };
    return macros;
}

void macros_free(Macros *macros) {
    g_hash_table_unref(macros->by_name);
    g_ptr_array_unref(macros->parameter_lists);
    g_free(macros);
}

void macros_define(Macros *macros, const Token *name) {
    Macro *macro = WORKSPACE_NEW(macros->space, Macro, .body = name + 1);
    g_hash_table_insert(macros->by_name, (char *)name->text, macro);
    if (!token_is(macro->body, "(") || macro->body->follows_space) return;

    macro->parameters = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(macros->parameter_lists, macro->parameters);
    const Token *at = macro->body + 1;
    for (int position = 1; at->kind == TOKEN_WORD; position++) {
        if (!g_hash_table_insert(macro->parameters, (char *)at->text, GINT_TO_POINTER(position))) break;
        if (!token_is(++at, ",")) break;
        at++;
    }
    if (token_is(at, ")"))
        macro->body = at + 1;
    else
        workspace_refuse(macros->space, name->origin,
                         "the parameters of %s must be different names, in brackets", name->text);
}

static Token number_token(Macros *macros, int number, const Origin *origin) {
    return (Token){workspace_printf(macros->space, "%d", number), origin, .kind = TOKEN_NUMBER};
}

void macros_define_number(Macros *macros, const char *name, int number) {
    Token definition[] = {{.text = name}, number_token(macros, number, NULL), END};
    macros_define(macros, workspace_copy(macros->space, definition, sizeof definition));
}

void macros_undefine(Macros *macros, const char *name) { g_hash_table_remove(macros->by_name, name); }

bool macros_have(const Macros *macros, const char *name) {
    return g_hash_table_contains(macros->by_name, name) || strcmp(name, "__LINE__") == 0;
}

// Streams.

static void spend(Macros *macros, size_t bytes, const Origin *origin) {
    macros->expanded_bytes += bytes;
    if (macros->expanded_bytes > LARGEST_EXPANSION_BYTES)
        workspace_refuse(macros->space, origin, "macros expand to over %d MiB",
                         LARGEST_EXPANSION_BYTES >> 20);
}

static void push(Macros *macros, Stream *stream, const Token *tokens, size_t count) {
    while (count-- > 0 && !macros->space->failed) {
        g_array_append_vals(stream->waiting, &(Waiting){.token = tokens[count]}, 1);
        spend(macros, strlen(tokens[count].text) + 1, tokens[count].origin);
    }
}

static Token pull(Macros *macros, Stream *stream) {
    if (macros->space->failed) return END;
    while (stream->waiting->len > 0) {
        Waiting next = g_array_index(stream->waiting, Waiting, stream->waiting->len - 1);
        g_array_set_size(stream->waiting, stream->waiting->len - 1);
        if (!next.finished) return next.token;
        next.finished->expanding = false;
    }
    return stream->read ? stream->read(stream->context) : END;
}

// Expansion.

// The opening bracket has been read. Returns an array of tokens for each argument.
static GPtrArray *read_arguments(Macros *macros, Stream *stream, const Token *name, guint wanted) {
    GPtrArray *arguments = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    GArray *argument = tokens_new();
    g_ptr_array_add(arguments, argument);
    for (int depth = 0; !macros->space->failed;) {
        Token token = pull(macros, stream);
        depth += token_is(&token, "(") - token_is(&token, ")");
        if (depth < 0) break;
        if (token.kind == TOKEN_END)
            workspace_refuse(macros->space, name->origin, "the arguments of %s are never closed", name->text);
        else if (depth == 0 && token_is(&token, ","))
            g_ptr_array_add(arguments, argument = tokens_new());
        else
            g_array_append_val(argument, token);
    }
    guint given = wanted == 0 && arguments->len == 1 && argument->len == 0 ? 0 : arguments->len;
    if (given != wanted)
        workspace_refuse(macros->space, name->origin, "%s takes %u arguments, not %u", name->text, wanted,
                         given);
    return arguments;
}

static void paste(Macros *macros, Token *left, const Token *right) {
    left->text = workspace_printf(macros->space, "%s%s", left->text, right->text);
    left->spent = false;
    spend(macros, strlen(left->text), left->origin);
    if (left->text[token_measure(left->text, &left->kind)] || left->kind == TOKEN_STRAY)
        workspace_refuse(macros->space, left->origin, "## makes '%s', which is not one token", left->text);
}

// The macro's body with its arguments in place. Those beside a ## go in unexpanded.
static GArray *substitute(Macros *macros, const Macro *macro, const GPtrArray *arguments,
                          const Origin *origin) {
    GArray *result = tokens_new();
    guint pasted_from = 0; // where the result of the current run of ## starts
    for (const Token *token = macro->body; token->kind != TOKEN_END && !macros->space->failed; token++) {
        if (token_is(token, "##")) continue;
        bool joins = token > macro->body && token_is(token - 1, "##");
        guint start = result->len;
        if (!joins) pasted_from = start;
        int position = arguments ? GPOINTER_TO_INT(g_hash_table_lookup(macro->parameters, token->text)) : 0;
        if (position == 0) {
            g_array_append_vals(result, &(Token){token->text, origin, .kind = token->kind}, 1);
        } else {
            GArray *written = arguments->pdata[position - 1];
            g_autoptr(GArray) argument =
                joins || token_is(token + 1, "##")
                    ? g_array_ref(written)
                    : expand_stream(macros, (Stream){0}, tokens_first(written), written->len);
            g_array_append_vals(result, argument->data, argument->len);
        }
        spend(macros, 1 + result->len - start, origin); // even an empty argument takes time
        if (joins && start > pasted_from && result->len > start) {
            paste(macros, tokens_first(result) + start - 1, tokens_first(result) + start);
            g_array_remove_index(result, start);
        }
    }
    return result;
}

// If `name` calls a macro, puts its expansion at the front of the stream.
static bool expand_call(Macros *macros, Stream *stream, Token *name) {
    Macro *macro = name->spent ? NULL : g_hash_table_lookup(macros->by_name, name->text);
    if (!macro || (name->spent = macro->expanding)) return false;
    g_autoptr(GPtrArray) arguments = NULL;
    if (macro->parameters) {
        Token next = pull(macros, stream);
        if (!token_is(&next, "(")) {
            push(macros, stream, &next, next.kind != TOKEN_END);
            return false;
        }
        arguments = read_arguments(macros, stream, name, g_hash_table_size(macro->parameters));
    }
    g_autoptr(GArray) expansion = substitute(macros, macro, arguments, name->origin);
    macro->expanding = true;
    g_array_append_vals(stream->waiting, &(Waiting){.finished = macro}, 1);
    push(macros, stream, tokens_first(expansion), expansion->len);
    return true;
}

static Token read_defined(Macros *macros, Stream *stream, const Origin *origin) {
    Token name = pull(macros, stream), close = {.text = ")"};
    if (token_is(&name, "(")) {
        name = pull(macros, stream);
        close = pull(macros, stream);
    }
    if (name.kind != TOKEN_WORD || !token_is(&close, ")"))
        workspace_refuse(macros->space, origin, "'defined' needs a name");
    return number_token(macros, macros_have(macros, name.text), origin);
}

// Expands `count` tokens, and then whatever the stream reads.
static GArray *expand_stream(Macros *macros, Stream stream, const Token *first, size_t count) {
    stream.waiting = g_array_new(false, false, sizeof(Waiting));
    push(macros, &stream, first, count);
    if (++macros->depth > DEEPEST_NESTING && count > 0)
        workspace_refuse(macros->space, first->origin, "macros nest over %d deep", DEEPEST_NESTING);

    GArray *result = tokens_new();
    for (Token token; (token = pull(macros, &stream)).kind != TOKEN_END;) {
        if (stream.in_directive && token_is(&token, "defined"))
            token = read_defined(macros, &stream, token.origin);
        else if (token_is(&token, "__LINE__"))
            token = number_token(macros, token.origin->line, token.origin);
        else if (token.kind == TOKEN_WORD && expand_call(macros, &stream, &token))
            continue;
        else if (token.kind == TOKEN_WORD && stream.in_directive)
            token = number_token(macros, 0, token.origin);
        g_array_append_val(result, token);
    }
    macros->depth--;
    g_array_unref(stream.waiting);
    return result;
}

GArray *macros_expand(Macros *macros, Token (*read)(void *context), void *context) {
    GArray *result = expand_stream(macros, (Stream){.read = read, .context = context}, NULL, 0);
    return g_array_append_vals(result, (Token[]){read(context)}, 1);
}

GArray *macros_expand_operand(Macros *macros, const Token *first) {
    const Token *end = first;
    while (end->kind != TOKEN_END) end++;
    GArray *result = expand_stream(macros, (Stream){.in_directive = true}, first, end - first);
    return g_array_append_vals(result, end, 1);
}
