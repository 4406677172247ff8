#include "device/gl/objects.h"

#include "device/compile_log.h"

#include <string.h>

// A check draws one scene after another, and they share most of their programs. llvmpipe holds megabytes for
// each, so only the latest are kept.
enum { MOST_IDLE_PROGRAMS = 20 };

static bool attach(GLuint program, GLenum stage, const Source *source) {
    if (!source) return true;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const char *const *)&source->text->str, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // it lives as long as it is attached

    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) return true;
    char log[COMPILE_LOG_BYTES] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return fail_to_compile(source, log);
}

static bool link_stages(GLuint program, Stages stages) {
    glProgramParameteri(program, GL_PROGRAM_SEPARABLE, !stages.vertex);
    if (!attach(program, GL_FRAGMENT_SHADER, stages.fragment) ||
        !attach(program, GL_VERTEX_SHADER, stages.vertex))
        return false;
    GLint linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return true;
    char log[COMPILE_LOG_BYTES] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return fail_to_compile(stages.fragment, log);
}

void gl_code_free(void *code) {
    glDeleteProgram(((GlCode *)code)->name);
    g_free(((GlCode *)code)->text);
    g_free(code);
}

static int compare_text(const void *code, const void *text) {
    return strcmp(((const GlCode *)code)->text, text);
}

static GlCode *take_idle(GlDevice *gl, const char *text) {
    GList *link = g_queue_find_custom(&gl->idle_programs, text, compare_text);
    if (!link) return NULL;
    GlCode *code = link->data;
    g_queue_delete_link(&gl->idle_programs, link);
    return code;
}

static const char *text_of(const Source *source) { return source ? source->text->str : ""; }

bool gl_program_compile(Program *program, Stages stages) {
    g_autofree char *text = g_strconcat(text_of(stages.vertex), text_of(stages.fragment), NULL);
    GlCode *code = take_idle(gl_device(program->device), text);
    if (!code) {
        code = g_new(GlCode, 1);
        *code = (GlCode){.name = glCreateProgram(), .text = g_steal_pointer(&text)};
        if (!link_stages(code->name, stages)) {
            gl_code_free(code);
            return false;
        }
    }
    program->code = code;
    gl_declare_uniforms(program);
    return true;
}

void gl_program_release(Program *program) {
    GlDevice *gl = gl_device(program->device);
    g_queue_push_head(&gl->idle_programs, program->code);
    if (gl->idle_programs.length > MOST_IDLE_PROGRAMS) gl_code_free(g_queue_pop_tail(&gl->idle_programs));
}
