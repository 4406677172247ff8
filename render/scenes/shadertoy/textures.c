#include "scenes/shadertoy/textures.h"

#include "base/failure.h"

static const Size KEYBOARD_SIZE = {256, 3};

static void survey(const Plan *plan, bool used[BUFFERS], bool mipmapped[BUFFERS]) {
    for (const Pass *pass = plan->passes; pass < plan->passes + plan->count; pass++) {
        if (pass->slot != SLOT_IMAGE) used[pass->slot] = true;
        for (const Input *input = pass->inputs; input < pass->inputs + CHANNELS; input++) {
            if (input->kind != INPUT_BUFFER) continue;
            used[input->buffer] = true;
            mipmapped[input->buffer] |= input->filter == FILTER_MIPMAP;
        }
    }
}

double buffers_bytes_per_pixel(const Plan *plan) {
    const double pair = 2 * sizeof(float[4]), with_mipmaps = 4.0 / 3;
    bool used[BUFFERS] = {0}, mipmapped[BUFFERS] = {0};
    survey(plan, used, mipmapped);
    double bytes = 0;
    for (int i = 0; i < BUFFERS; i++) bytes += used[i] * pair * (mipmapped[i] ? with_mipmaps : 1);
    return bytes;
}

static GLuint allocate(GLenum format, Size size, bool mipmapped) {
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, mipmapped ? (int)g_bit_storage(MAX(size.width, size.height)) : 1, format,
                       size.width, size.height);
    return texture;
}

static Target buffer_target(Size size, bool mipmapped) {
    Target target = {.size = size, .colour = allocate(GL_RGBA32F, size, mipmapped)};
    glCreateFramebuffers(1, &target.framebuffer);
    glNamedFramebufferTexture(target.framebuffer, GL_COLOR_ATTACHMENT0, target.colour, 0);
    return target;
}

// llvmpipe filters 8-bit texels to 8-bit results, which shows as steps; 16 bits hold the same values.
static GLuint upload(const Input *input) {
    const Frame *picture = input->picture;
    Size size = picture->size;
    GLuint texture = allocate(GL_RGBA16, size, input->filter == FILTER_MIPMAP);
    GLenum type = picture->format == PIXELS_16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE;
    if (input->flips)
        glTextureSubImage2D(texture, 0, 0, 0, size.width, size.height, GL_RGBA, type, picture->memory);
    for (int y = 0; !input->flips && y < size.height; y++)
        glTextureSubImage2D(texture, 0, 0, y, size.width, 1, GL_RGBA, type, frame_row(picture, y));
    if (input->filter == FILTER_MIPMAP) glGenerateTextureMipmap(texture);
    return texture;
}

static GLuint sampler_for(const Input *input) {
    static const GLint shrinking[] = {[FILTER_NEAREST] = GL_NEAREST,
                                      [FILTER_LINEAR] = GL_LINEAR,
                                      [FILTER_MIPMAP] = GL_LINEAR_MIPMAP_LINEAR};
    GLuint sampler;
    glCreateSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, shrinking[input->filter]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                        input->filter == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, input->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, input->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    return sampler;
}

static Channel channel_for(const Input *input, Size size) {
    if (input->kind == INPUT_BUFFER) return (Channel){0, sampler_for(input), size};
    if (input->kind == INPUT_TEXTURE)
        return (Channel){upload(input), sampler_for(input), input->picture->size};
    if (input->kind != INPUT_KEYBOARD) return (Channel){0};
    GLuint keys = allocate(GL_R8, KEYBOARD_SIZE, false);
    glClearTexImage(keys, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
    return (Channel){keys, sampler_for(input), KEYBOARD_SIZE};
}

bool textures_create(Textures *textures, const Plan *plan, Size size) {
    bool used[BUFFERS] = {0}, mipmapped[BUFFERS] = {0};
    survey(plan, used, mipmapped);
    for (int i = 0; i < BUFFERS; i++)
        if (used[i])
            textures->buffers[i] =
                (Buffer){buffer_target(size, mipmapped[i]), buffer_target(size, mipmapped[i]), mipmapped[i]};
    if (!device_check(NULL)) return false;
    textures_reset(textures);
    for (const Pass *pass = plan->passes; pass < plan->passes + plan->count; pass++)
        for (int channel = 0; channel < CHANNELS; channel++) {
            textures->channels[pass->slot][channel] = channel_for(&pass->inputs[channel], size);
            if (!device_check(NULL)) return failure_prefix("%s, iChannel%d", slot_name(pass->slot), channel);
        }
    return true;
}

void textures_destroy(Textures *textures) {
    for (Buffer *buffer = textures->buffers; buffer < textures->buffers + BUFFERS; buffer++) {
        target_destroy(&buffer->latest);
        target_destroy(&buffer->next);
    }
    for (int slot = 0; slot < MOST_PASSES; slot++)
        for (const Channel *channel = textures->channels[slot]; channel < textures->channels[slot] + CHANNELS;
             channel++) {
            if (channel->texture) glDeleteTextures(1, &channel->texture);
            if (channel->sampler) glDeleteSamplers(1, &channel->sampler);
        }
}

void textures_reset(const Textures *textures) {
    const float zero[4] = {0};
    for (const Buffer *buffer = textures->buffers; buffer < textures->buffers + BUFFERS; buffer++) {
        if (!buffer->latest.framebuffer) continue;
        glClearNamedFramebufferfv(buffer->latest.framebuffer, GL_COLOR, 0, zero);
        glClearNamedFramebufferfv(buffer->next.framebuffer, GL_COLOR, 0, zero);
        if (buffer->mipmapped) glGenerateTextureMipmap(buffer->latest.colour);
    }
}

void buffer_swap(Buffer *buffer) {
    *buffer = (Buffer){buffer->next, buffer->latest, buffer->mipmapped};
    if (buffer->mipmapped) glGenerateTextureMipmap(buffer->latest.colour);
}

void textures_bind(const Textures *textures, const Pass *pass) {
    for (int unit = 0; unit < CHANNELS; unit++) {
        const Input *input = &pass->inputs[unit];
        const Channel *channel = &textures->channels[pass->slot][unit];
        glBindTextureUnit(unit, input->kind == INPUT_BUFFER ? textures->buffers[input->buffer].latest.colour
                                                            : channel->texture);
        glBindSampler(unit, channel->sampler);
    }
}

void textures_unbind(void) {
    glBindSamplers(0, CHANNELS, NULL);
    glBindTextures(0, CHANNELS, NULL);
}
