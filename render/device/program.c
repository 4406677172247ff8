#include "device/program.h"

#include "base/embedded.h"
#include "base/failure.h"
#include "device/compile_log.h"

#include <string.h>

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
    if (!attach(program, GL_FRAGMENT_SHADER, stages.fragment) ||
        !attach(program, GL_VERTEX_SHADER, stages.vertex) ||
        !attach(program, GL_COMPUTE_SHADER, stages.compute))
        return false;
    GLint linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return true;
    char log[COMPILE_LOG_BYTES] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return fail_to_compile(stages.compute ? stages.compute : stages.fragment, log);
}

static const char *text_of(const Source *source) { return source ? source->text->str : ""; }

GLuint program_compile(Device *gpu, Stages stages) {
    g_autofree char *key =
        g_strconcat(text_of(stages.vertex), text_of(stages.fragment), text_of(stages.compute), NULL);
    g_mutex_lock(&gpu->programs_lock);
    GLuint program = GPOINTER_TO_UINT(g_hash_table_lookup(gpu->programs, key));
    g_mutex_unlock(&gpu->programs_lock);
    if (program) return program;

    program = glCreateProgram();
    glProgramParameteri(program, GL_PROGRAM_SEPARABLE, stages.fragment && !stages.vertex);
    if (!link_stages(program, stages)) {
        glDeleteProgram(program);
        return 0;
    }
    g_mutex_lock(&gpu->programs_lock);
    g_hash_table_insert(gpu->programs, g_steal_pointer(&key), GUINT_TO_POINTER(program));
    g_mutex_unlock(&gpu->programs_lock);
    return program;
}

static bool assemble(Source *source, const char *name, const char *preamble) {
    source_add_text(source, "version", "#version 450");
    source_add_text(source, "preamble", preamble);
    return source_add_builtin(source, name);
}

GLuint program_builtin(Device *gpu, const char *name, const char *preamble) {
    g_autoptr(Source) source = source_new();
    if (!assemble(source, name, preamble)) return 0;
    if (g_str_has_suffix(name, ".comp")) return program_compile(gpu, (Stages){.compute = source});

    g_autofree char *vertex_path =
        g_strdup_printf("shaders/%.*s.vert", (int)(strrchr(name, '.') - name), name);
    g_autoptr(Source) vertex = embedded_text(vertex_path) ? source_new() : NULL;
    if (vertex && !assemble(vertex, vertex_path + strlen("shaders/"), preamble)) return 0;
    return program_compile(gpu, (Stages){.vertex = vertex, .fragment = source});
}

void uniform_int(GLuint program, const char *name, int value) {
    glProgramUniform1i(program, glGetUniformLocation(program, name), value);
}

void uniform_float(GLuint program, const char *name, double value) {
    glProgramUniform1f(program, glGetUniformLocation(program, name), (float)value);
}

void uniform_vec2(GLuint program, const char *name, double x, double y) {
    glProgramUniform2f(program, glGetUniformLocation(program, name), (float)x, (float)y);
}

void uniform_vec3(GLuint program, const char *name, vec3s value) {
    glProgramUniform3fv(program, glGetUniformLocation(program, name), 1, value.raw);
}

void uniform_mat3(GLuint program, const char *name, mat3s value) {
    glProgramUniformMatrix3fv(program, glGetUniformLocation(program, name), 1, GL_FALSE, (float *)value.raw);
}

static void uniform_parameter(GLuint program, const Parameter *parameter) {
    GLint location = glGetUniformLocation(program, parameter->identifier);
    float floats[MOST_COMPONENTS];
    GLuint bits[MOST_COMPONENTS];
    for (int i = 0; i < parameter->components; i++) {
        floats[i] = (float)parameter->value[i];
        bits[i] = parameter->scalar == SCALAR_FLOAT ? 0 : (GLuint)(int64_t)parameter->value[i];
    }
    int last = parameter->components - 1;
    if (g_str_has_prefix(parameter->type, "mat"))
        (PFNGLPROGRAMUNIFORMMATRIX2FVPROC[]){glProgramUniformMatrix2fv, glProgramUniformMatrix3fv,
                                             glProgramUniformMatrix4fv}[parameter->type[3] - '2'](
            program, location, 1, GL_FALSE, floats);
    else if (parameter->scalar == SCALAR_FLOAT)
        (PFNGLPROGRAMUNIFORM1FVPROC[]){glProgramUniform1fv, glProgramUniform2fv, glProgramUniform3fv,
                                       glProgramUniform4fv}[last](program, location, 1, floats);
    else if (parameter->scalar == SCALAR_UINT)
        (PFNGLPROGRAMUNIFORM1UIVPROC[]){glProgramUniform1uiv, glProgramUniform2uiv, glProgramUniform3uiv,
                                        glProgramUniform4uiv}[last](program, location, 1, bits);
    else
        (PFNGLPROGRAMUNIFORM1IVPROC[]){glProgramUniform1iv, glProgramUniform2iv, glProgramUniform3iv,
                                       glProgramUniform4iv}[last](program, location, 1, (GLint *)bits);
}

void uniform_parameters(GLuint program, const Controls *controls) {
    for (guint i = 0; i < controls->parameters->len; i++)
        uniform_parameter(program, controls->parameters->pdata[i]);
}
