#include "device/gl/objects.h"

static const struct {
    GLenum storage, channels, type;
} formats[] = {
    [TEXELS_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [TEXELS_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [TEXELS_RGBA16] = {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
    [TEXELS_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [TEXELS_RG32F] = {GL_RG32F, GL_RG, GL_FLOAT},
    [TEXELS_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [TEXELS_RG32UI] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT},
    [TEXELS_RGBA32I] = {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT},
    [TEXELS_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
};

Texture *gl_texture_new(Texture description) {
    static const GLenum targets[] = {[SHAPE_2D] = GL_TEXTURE_2D,
                                     [SHAPE_ARRAY] = GL_TEXTURE_2D_ARRAY,
                                     [SHAPE_3D] = GL_TEXTURE_3D,
                                     [SHAPE_CUBE] = GL_TEXTURE_CUBE_MAP};
    const TextureLayout *layout = &description.layout;
    GlTexture *gl = g_new(GlTexture, 1);
    *gl = (GlTexture){.texture = description, .format = formats[layout->format].storage};
    g_autoptr(Texture) texture = &gl->texture;

    glCreateTextures(targets[layout->shape], 1, &gl->name);
    glObjectLabel(GL_TEXTURE, gl->name, -1, layout->label);
    if (layout->shape == SHAPE_2D || layout->shape == SHAPE_CUBE)
        glTextureStorage2D(gl->name, texture->levels, gl->format, layout->size.width, layout->size.height);
    else
        glTextureStorage3D(gl->name, texture->levels, gl->format, layout->size.width, layout->size.height,
                           layout->layers);
    // An integer texture with a linear filter is incomplete, and reads as zero even as an image.
    glTextureParameteri(gl->name, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(gl->name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return gl_check(description.device) ? g_steal_pointer(&texture) : NULL;
}

void gl_texture_free(Texture *texture) {
    glDeleteTextures(1, &((GlTexture *)texture)->name);
    g_free(texture);
}

// OpenGL takes no negative stride, so rows that do not follow each other go one by one.
void gl_texture_write(Texture *texture, int layer, Texels texels) {
    Size size = texture->layout.size;
    GLenum channels = formats[texels.format].channels, type = formats[texels.format].type;
    int rows = texels.stride == (ptrdiff_t)(size.width * texel_bytes(texels.format)) ? size.height : 1;
    for (int y = 0; y < size.height; y += rows) {
        const char *row = (const char *)texels.first_row + y * texels.stride;
        if (texture->layout.shape == SHAPE_2D)
            glTextureSubImage2D(gl_name(texture), 0, 0, y, size.width, rows, channels, type, row);
        else
            glTextureSubImage3D(gl_name(texture), 0, 0, y, layer, size.width, rows, 1, channels, type, row);
    }
}

void gl_attach(GlDevice *gl, const Texture *colour, const Texture *depth) {
    glNamedFramebufferTexture(gl->framebuffer, GL_COLOR_ATTACHMENT0, gl_name(colour), 0);
    glNamedFramebufferTexture(gl->framebuffer, GL_DEPTH_ATTACHMENT, gl_name(depth), 0);
}

void gl_texture_clear(Texture *texture, const float colour[4]) {
    bool is_depth = texture->layout.format == TEXELS_DEPTH;
    gl_attach(gl_device(texture->device), is_depth ? NULL : texture, is_depth ? texture : NULL);
    glClearBufferfv(is_depth ? GL_DEPTH : GL_COLOR, 0, colour);
}

void gl_texture_update_mipmaps(Texture *texture) { glGenerateTextureMipmap(gl_name(texture)); }

void gl_texture_read(const Texture *texture, void *texels) {
    const TextureLayout *layout = &texture->layout;
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
    gl_attach(gl_device(texture->device), texture, NULL);
    glReadPixels(0, 0, layout->size.width, layout->size.height, formats[layout->format].channels,
                 formats[layout->format].type, texels);
}
