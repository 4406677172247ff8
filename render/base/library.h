// A shared library that is loaded only by a run that needs it, so that other runs start sooner.
//
//     #define ZIP_FUNCTIONS(X) X(zip_open) X(zip_close)
//     static struct { ZIP_FUNCTIONS(LIBRARY_POINTER) } zip;
//     static Library library = {.files = {"libzip.so.4"}, .names = LIBRARY_NAMES(ZIP_FUNCTIONS),
//                               .pointers = &zip, .purpose = "an archive", .package = "libzip4"};
//
// After library_load(&library), zip.zip_open() is that function, with the type that its header gives it.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LIBRARY_POINTER(name) __typeof__(name) *(name);
#define LIBRARY_NAME(name) #name,
#define LIBRARY_NAMES(FUNCTIONS) ((const char *const[]){FUNCTIONS(LIBRARY_NAME) NULL})

enum { LIBRARY_MOST_FILES = 4 };

typedef struct {
    const char *files[LIBRARY_MOST_FILES]; // searched in order, each with the libraries that it depends on
    const char *const *names;              // of the functions; ended by NULL
    void *pointers;                        // a struct of nothing but pointers to them, in that order
    const char *purpose, *package;         // for the error: what needs it, and what to install
    GMutex lock;
    bool loaded;
} Library;

// Any thread may call this, any number of times. The library stays until the process ends.
bool library_load(Library *library);
