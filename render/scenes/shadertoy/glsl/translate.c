#include "scenes/shadertoy/glsl/translate.h"

#include "base/failure.h"
#include "scenes/shadertoy/glsl/translator.h"

static void top_level(Translator *t, const Translation *overriding) {
    Cursor *c = &t->cursor;
    while (!at_end(c)) {
        if (!starts_declaration(c->next)) {
            if (at(c, ";")) {
                skip(c);
                continue;
            }
            copy_until(c, ";");
            copy(c);
        } else if (overriding &&
                   g_hash_table_contains(overriding->globals, past_qualifiers(c->next)[1].text)) {
            while (!at_end(c) && !at(c, ";")) skip(c);
        } else {
            declaration(t, true);
        }
    }
}

// The older outputs are ordinary globals to us.
static const char *plain_output(Translator *t) {
    Cursor *c = &t->cursor;
    if (t->output.name) return t->output.spelling;
    if (g_hash_table_contains(c->spellings, "gl_FragData")) {
        g_string_prepend(c->out, "vec4 " RENAMED_PREFIX "gl_FragData[1] = vec4[](vec4(0)); ");
        return RENAMED_PREFIX "gl_FragData[0]";
    }
    g_string_prepend(c->out, "vec4 " RENAMED_PREFIX "gl_FragColor = vec4(0); ");
    return RENAMED_PREFIX "gl_FragColor";
}

static bool add_entry(Translator *t) {
    Cursor *c = &t->cursor;
    t->result->has_main = t->main_line > 0;
    if (!t->main_line && !t->main_image_line)
        return fail_at(source_origin(c->source, G_MAXINT).file, 1,
                       "there is neither a mainImage(out vec4, in vec2) nor a main()");
    // What the driver dislikes about the call is then said of the function's own line.
    emit(c, "\n#line %d\nvec4 runShader() { %s", t->main_line ? t->main_line : t->main_image_line,
         t->global_zeroing->str);
    if (t->main_line) {
        const char *output = plain_output(t);
        emit(c, RENAMED_PREFIX "main(); return asColour(%s%s); }\n", output,
             t->output.type.dimensions ? "[0]" : "");
    } else {
        emit(c, "vec4 colour = vec4(0, 0, 0, 1); " RENAMED_PREFIX
                "mainImage(colour, samplePosition.xy); return colour; }\n");
    }
    return true;
}

static Translation *translate(const Source *source, const Translation *overriding) {
    g_autoptr(Translation) result = g_new(Translation, 1);
    *result = (Translation){
        .glsl = g_string_sized_new(source->text->len),
        .globals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .uniforms = uniforms_new(),
    };
    g_autoptr(GHashTable) structs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) constants = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) scope = g_ptr_array_new();
    g_autoptr(GPtrArray) all_structs = g_ptr_array_new_with_free_func(struct_free);
    g_autoptr(GString) global_zeroing = g_string_new(NULL);
    Translator t = {.result = result,
                    .structs = structs,
                    .scope = scope,
                    .all_structs = all_structs,
                    .constants = constants,
                    .global_zeroing = global_zeroing};
    bool ok = cursor_open(&t.cursor, source, result->glsl);
    if (ok) top_level(&t, overriding);
    ok = ok && !t.cursor.failed && (overriding || add_entry(&t));
    cursor_clear(&t.cursor);
    return ok ? g_steal_pointer(&result) : NULL;
}

Translation *translate_shader(const Source *source) { return translate(source, NULL); }

Translation *translate_prelude(const Source *source, const Translation *shader) {
    return translate(source, shader);
}

void translation_free(Translation *translation) {
    if (!translation) return;
    g_string_free(translation->glsl, true);
    g_hash_table_unref(translation->globals);
    g_array_unref(translation->uniforms);
    g_free(translation);
}
