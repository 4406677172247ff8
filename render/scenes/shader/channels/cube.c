// A cube map: six square pictures, for +X, -X, +Y, -Y, +Z and -Z.
#include "scenes/shader/channels/kinds.h"

#include "base/failure.h"
#include "base/text_file.h"
#include "media/media_file.h"

#include <string.h>

enum { FACE_UP = 2, FACE_DOWN = 3 };

// Goes by the first set of names that the first face has.
static char *fill_in_side(const char *pattern, const char *gap, int face) {
    static const char *const sides[][CUBE_FACES] = {{"e", "w", "u", "d", "n", "s"},
                                                    {"east", "west", "up", "down", "north", "south"},
                                                    {"px", "nx", "py", "ny", "pz", "nz"},
                                                    {"posx", "negx", "posy", "negy", "posz", "negz"}};
    for (size_t i = 0;; i++) {
        g_autofree char *first =
            g_strdup_printf("%.*s%s%s", (int)(gap - pattern), pattern, sides[i][0], gap + 2);
        if (i + 1 == G_N_ELEMENTS(sides) || file_is_there(first))
            return g_strdup_printf("%.*s%s%s", (int)(gap - pattern), pattern, sides[i][face], gap + 2);
    }
}

char *cube_face_path(const char *first, int face) {
    if (strstr(first, "{}")) return fill_in_side(first, strstr(first, "{}"), face);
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
