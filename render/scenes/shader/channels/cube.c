// A cube map: six square pictures, for +X, -X, +Y, -Y, +Z and -Z.
#include "scenes/shader/channels/kinds.h"

#include "base/failure.h"
#include "media/media_file.h"

#include <string.h>

enum { FACE_UP = 2, FACE_DOWN = 3 };

char *cube_face_path(const char *first, int face) {
    const char *dot = strrchr(first, '.');
    if (!dot || strchr(dot, '/')) dot = first + strlen(first);
    return face == 0 ? g_strdup(first) : g_strdup_printf("%.*s_%d%s", (int)(dot - first), first, face, dot);
}

static void *open_faces(const char *first, Media *media) {
    g_autoptr(GPtrArray) faces = g_ptr_array_new_with_free_func((GDestroyNotify)frame_free);
    for (int number = 0; number < CUBE_FACES; number++) {
        g_autofree char *path = cube_face_path(first, number);
        media_note_input(media, path);
        Frame *face = media_read_picture(path);
        if (!face) return NULL;
        g_ptr_array_add(faces, face);
        const Frame *model = faces->pdata[0];
        if (!size_equal(face->size, (Size){model->size.width, model->size.width}) ||
            face->format != model->format) {
            fail(STATUS_BAD_INPUT, "%s: the faces of a cube map are squares of one size and depth", path);
            return NULL;
        }
        picture_hash(face, media->sum);
    }
    return g_steal_pointer(&faces);
}

static bool load(Channel *channel, Media *media) {
    static const MediaReader reader = {open_faces, (GDestroyNotify)g_ptr_array_unref};
    return channel_open_file(channel, media, &reader);
}

// Flipping turns the whole cube over, so its top and bottom change places too.
static bool update(Channel *channel, Device *device, const Shot *shot G_GNUC_UNUSED) {
    const GPtrArray *faces = channel->content;
    if (channel->texture) return true;
    for (int face = 0; face < CUBE_FACES; face++) {
        bool swaps = channel->flips && (face == FACE_UP || face == FACE_DOWN);
        if (!channel_show(channel, device, faces->pdata[face ^ swaps], face)) return false;
    }
    return true;
}

const ChannelKind channel_cube = {
    .noun = "cube map",
    .shape = SHAPE_CUBE,
    .sampler.filter = FILTER_MIPMAP,
    .stand_in = &stand_in_cube,
    .hash_number = 5,
    .load = load,
    .update = update,
};
