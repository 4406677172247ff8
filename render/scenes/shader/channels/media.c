#include "scenes/shader/channels/media.h"

#include "base/text_file.h"

#include <string.h>

typedef struct {
    char *path; // resolved, if it is a file's
    const MediaReader *reader;
    void *content;
} OpenedFile;

void media_clear(Media *media) {
    for (guint i = 0; media->opened && i < media->opened->len; i++) {
        OpenedFile *file = &g_array_index(media->opened, OpenedFile, i);
        file->reader->close(file->content);
        g_free(file->path);
    }
    g_clear_pointer(&media->opened, g_array_unref);
}

char *media_home(void) { return g_build_filename(g_get_user_data_dir(), "canyon-render", "media", NULL); }

static char *find_in(const char *folder, const char *name) {
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
    return path && file_is_there(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path)
                                                                                    : NULL;
}

char *media_find(const Media *media, const char *name) {
    g_autofree char *base = g_path_get_basename(name), *home = media_home();
    char *path = find_in(media->folder, base);
    return path ? path : find_in(home, base);
}

void media_note_input(Media *media, const char *path) {
    char *resolved = path_real(path);
    if (resolved) g_ptr_array_add(media->inputs, resolved);
}

void *media_open(Media *media, const char *path, const MediaReader *reader, guint *number) {
    if (!media->opened) media->opened = g_array_new(false, false, sizeof(OpenedFile));
    g_autofree char *resolved = path_real(path);
    if (!resolved) resolved = g_strdup(path);
    for (*number = 0; *number < media->opened->len; ++*number) {
        const OpenedFile *file = &g_array_index(media->opened, OpenedFile, *number);
        if (file->reader == reader && strcmp(file->path, resolved) == 0) return file->content;
    }
    media_note_input(media, path);
    void *content = reader->open(path, media);
    if (!content) return NULL;
    OpenedFile file = {.path = g_steal_pointer(&resolved), .reader = reader, .content = content};
    g_array_append_val(media->opened, file);
    return content;
}
