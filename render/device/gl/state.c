// The state that a context keeps for its whole life, and its errors.
#include "device/gl/objects.h"

#include "base/embedded.h"
#include "base/failure.h"

static void GLAPIENTRY note_complaint(GLenum source G_GNUC_UNUSED, GLenum type, GLuint id G_GNUC_UNUSED,
                                      GLenum severity G_GNUC_UNUSED, GLsizei length G_GNUC_UNUSED,
                                      const GLchar *message, const void *context) {
    GlDevice *gl = (GlDevice *)context;
    if (type == GL_DEBUG_TYPE_ERROR && !*gl->complaint)
        g_strlcpy(gl->complaint, message, sizeof gl->complaint);
}

static void listen_for_errors(GlDevice *gl) {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_FALSE);
    glDebugMessageControl(GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glDebugMessageCallback(note_complaint, gl);
}

static GLuint create_sampler(Sampler settings) {
    static const GLint shrinking[] = {[FILTER_NEAREST] = GL_NEAREST,
                                      [FILTER_LINEAR] = GL_LINEAR,
                                      [FILTER_MIPMAP] = GL_LINEAR_MIPMAP_LINEAR};
    static const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    GLuint sampler;
    glCreateSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, shrinking[settings.filter]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                        settings.filter == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++)
        glSamplerParameteri(sampler, axes[i], settings.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    return sampler;
}

void gl_prepare(GlDevice *gl) {
    listen_for_errors(gl);
    glDisable(GL_DITHER);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glBlendFunc(GL_ONE, GL_ONE);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);

    glCreateFramebuffers(1, &gl->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    glCreateVertexArrays(1, &gl->vertex_array); // a core context draws nothing without one, even empty
    glBindVertexArray(gl->vertex_array);

    const char *triangle = embedded_text("shaders/film/fill.vert");
    glCreateProgramPipelines(1, &gl->fill_pipeline);
    glUseProgramStages(gl->fill_pipeline, GL_VERTEX_SHADER_BIT,
                       glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &triangle));
    glBindProgramPipeline(gl->fill_pipeline);

    for (Filter filter = FILTER_NEAREST; filter <= FILTER_MIPMAP; filter++)
        for (int repeats = 0; repeats < 2; repeats++)
            gl->samplers[filter][repeats] = create_sampler((Sampler){filter, repeats});
}

void gl_finish(Device *device G_GNUC_UNUSED) { glFinish(); }

bool gl_check(Device *device) {
    GLenum error = glGetError();
    if (error == GL_CONTEXT_LOST || glGetGraphicsResetStatus() != GL_NO_ERROR)
        return fail(STATUS_SYSTEM, "the GPU was reset, as it is when a draw takes too long: choose a smaller "
                                   "--size, or --device software");
    if (error == GL_NO_ERROR) return true;
    for (GLenum later = error; later != GL_NO_ERROR && later != GL_CONTEXT_LOST;) later = glGetError();

    char *complaint = gl_device(device)->complaint;
    if (error == GL_OUT_OF_MEMORY)
        fail(STATUS_SYSTEM, "the device is out of memory: choose a smaller --size");
    else
        fail(STATUS_SYSTEM, "the driver failed with OpenGL error 0x%04x %s", error, complaint);
    *complaint = '\0';
    return false;
}
