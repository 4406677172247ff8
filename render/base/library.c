#include "base/library.h"

#include "base/failure.h"

#include <dlfcn.h>
#include <string.h>

static bool fail_to_load(const Library *library) {
    return fail(STATUS_SYSTEM, "%s needs a library that cannot be loaded: %s; install the %s package",
                library->purpose, dlerror(), library->package);
}

static bool load(const Library *library) {
    void *handles[LIBRARY_MOST_FILES];
    int count = 0;
    for (; count < LIBRARY_MOST_FILES && library->files[count]; count++)
        if (!(handles[count] = dlopen(library->files[count], RTLD_LAZY))) return fail_to_load(library);

    for (size_t i = 0; library->names[i]; i++) {
        void *function = NULL;
        for (int file = 0; !function && file < count; file++)
            function = dlsym(handles[file], library->names[i]);
        if (!function) return fail_to_load(library);
        memcpy((char *)library->pointers + i * sizeof function, &function, sizeof function);
    }
    return true;
}

bool library_load(Library *library) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&library->lock);
    if (!library->loaded) library->loaded = load(library);
    return library->loaded;
}
