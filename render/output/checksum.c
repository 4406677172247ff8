#include "output/checksum.h"

#include "base/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <isa-l/crc.h>
#include <string.h>
#include <unistd.h>

#define KEY "\n" CHECKSUM_KEY "="

enum { KEY_BYTES = sizeof KEY - 1, DIGITS = sizeof CHECKSUM_BLANK - 1, BLOCK_BYTES = 1 << 18 };

// Sums the file as if `stated` were blank, and lists the offsets where it stands: a MOV has its comment twice.
static bool sum_file(int descriptor, const char *stated, char sum[static DIGITS + 1], GArray *places) {
    g_autofree char *line = g_strconcat(KEY, stated, NULL);
    g_autofree uint8_t *block = g_malloc(BLOCK_BYTES);
    const size_t line_bytes = KEY_BYTES + DIGITS;
    uint32_t crc = 0;
    off_t start = 0; // of the block, in the file
    size_t held = 0;
    for (ssize_t got = 1; got > 0;) {
        if ((got = pread(descriptor, block + held, BLOCK_BYTES - held, start + (off_t)held)) < 0)
            return false;
        held += got;
        for (uint8_t *at = block; (at = memmem(at, block + held - at, line, line_bytes)); at += line_bytes) {
            memset(at + KEY_BYTES, '0', DIGITS);
            off_t place = start + (at - block) + KEY_BYTES;
            g_array_append_val(places, place);
        }
        // The last bytes wait for the next read, as they may be the start of the line.
        size_t waiting = got > 0 ? MIN(held, line_bytes - 1) : 0, summed = held - waiting;
        crc = crc32_gzip_refl(crc, block, summed);
        memmove(block, block + summed, waiting);
        start += (off_t)summed;
        held = waiting;
    }
    g_snprintf(sum, DIGITS + 1, "%08x", crc);
    return true;
}

bool checksum_fill_in(int descriptor) {
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(off_t));
    char sum[DIGITS + 1];
    if (!sum_file(descriptor, CHECKSUM_BLANK, sum, places)) return false;
    for (guint i = 0; i < places->len; i++)
        if (pwrite(descriptor, sum, DIGITS, g_array_index(places, off_t, i)) != DIGITS) return false;
    return true;
}

bool checksum_compare(const char *path, const char *stamp, bool *matches) {
    const char *line = strstr(stamp, KEY);
    *matches = line == NULL;
    if (!line) return true;
    g_autofree char *checksum = g_strndup(line + KEY_BYTES, DIGITS);
    if (strlen(checksum) != DIGITS) return true;
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(off_t));
    char sum[DIGITS + 1];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool summed = descriptor >= 0 && sum_file(descriptor, checksum, sum, places);
    if (summed)
        *matches = strcmp(sum, checksum) == 0;
    else
        fail(STATUS_SYSTEM, "cannot read %s: %s", path, g_strerror(errno));
    if (descriptor >= 0) close(descriptor);
    return summed;
}
