// The files that a scene's channels hold. Each is opened and hashed once, however many read it.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    // These are borrowed.
    const char *folder; // from --media, or NULL
    GChecksum *sum;
    GPtrArray *inputs; // gets the path of each file that is read

    GArray *opened;
} Media;

typedef struct {
    void *(*open)(const char *path, Media *media); // and adds the content to its hash
    GDestroyNotify close;
} MediaReader;

void media_clear(Media *media);

// Where a file of that name is: in the --media folder, or else in the user's own. NULL if it is in neither.
char *media_find(const Media *media, const char *name);

// The user's own folder, which serves every shader. The caller frees it.
char *media_home(void);

// `number` counts the files from 0, in the order that they were first opened.
void *media_open(Media *media, const char *path, const MediaReader *reader, guint *number);

// For a reader that opens more files than the one it is given.
void media_note_input(Media *media, const char *path);
