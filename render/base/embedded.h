// The shaders and page templates that the build puts inside the program.
#pragma once

typedef struct {
    const char *path; // from the project's root, such as "shaders/lib/hash.glsl"
    const char *text;
} EmbeddedFile;

// Sorted by path, and ended by a NULL one.
extern const EmbeddedFile embedded_files[];

// NULL if there is no such file.
const char *embedded_text(const char *path);
