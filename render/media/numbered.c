#include "media/numbered.h"

#include "base/failure.h"
#include "base/numbering.h"
#include "base/text_file.h"

#include <isa-l/crc64.h>

bool numbered_is_pattern(const char *path) {
    Numbering numbering;
    if (g_file_test(path, G_FILE_TEST_EXISTS)) return false;
    if (numbering_parse(path, &numbering)) return numbering.digits > 0;
    g_free(failure_take().message);
    return false;
}

GPtrArray *numbered_list(const char *pattern, GChecksum *sum) {
    Numbering numbering;
    if (!numbering_parse(pattern, &numbering)) return NULL;
    g_autofree char *folder = g_path_get_dirname(pattern);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int64_t first = INT64_MAX, last = INT64_MIN, number;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (numbering_match(&numbering, name, &number)) {
            first = MIN(first, number);
            last = MAX(last, number);
        }
    if (first > last) {
        fail(STATUS_BAD_INPUT, "no file is named like %s", pattern);
        return NULL;
    }

    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    uint64_t crc = 0;
    for (uint64_t i = 0; i <= (uint64_t)last - (uint64_t)first; i++) {
        g_ptr_array_add(paths, numbering_path(&numbering, first + (int64_t)i));
        g_autoptr(GMappedFile) file = file_map(paths->pdata[i]);
        if (!file) return NULL;
        crc =
            crc64_ecma_refl(crc, (uint8_t *)g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    }
    g_autofree char *next = numbering_path(&numbering, MIN(last, INT64_MAX - 1) + 1);
    file_is_there(next); // so that --watch sees it come
    crc = GUINT64_TO_LE(crc);
    g_checksum_update(sum, (const guchar *)&crc, sizeof crc);
    return g_steal_pointer(&paths);
}
