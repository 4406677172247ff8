#include "output/exr_file.h"

#include "output/atomic_file.h"
#include "output/deflater.h"
#include "output/stamp.h"
#include "output/vectorised.h"

#include <errno.h>
#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); // as every number in the file is

enum { MAGIC = 20000630, FILE_VERSION = 2, TYPE_FLOAT = 2, COMPRESSION_ZIP = 3, TOP_ROW_FIRST = 0 };
enum { BLOCK_ROWS = 16, CHANNELS = 3 };

// FFmpeg 5 misreads the pixels of a file with a longer attribute, so the stamp goes in numbered pieces.
enum { LONGEST_VALUE = 255 };
#define STAMP_PREFIX "canyon-render:"

static void put_attribute(FILE *stream, const char *name, const char *type, const void *value, size_t bytes) {
    fprintf(stream, "%s%c%s%c", name, 0, type, 0);
    fwrite(&(int32_t){(int32_t)bytes}, sizeof(int32_t), 1, stream);
    fwrite(value, 1, bytes, stream);
}

#define PUT_NUMBERS(stream, name, type, Number, ...)                                                         \
    put_attribute(stream, name, type, (Number[]){__VA_ARGS__}, sizeof((Number[]){__VA_ARGS__}))

static void put_stamp(FILE *stream, const Facts *facts) {
    g_autofree char *text = stamp_text(&(Stamp){.facts = *facts});
    for (size_t done = 0, length = strlen(text); done < length; done += LONGEST_VALUE) {
        g_autofree char *name = g_strdup_printf(STAMP_PREFIX "%04zu", done / LONGEST_VALUE);
        put_attribute(stream, name, "string", text + done, MIN(length - done, LONGEST_VALUE));
    }
}

// Its name, its type, four bytes unused, and a sample in every column and row.
#define CHANNEL(letter) letter, 0, TYPE_FLOAT, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0

static void put_header(FILE *stream, Size size, const Facts *facts) {
    fwrite((int32_t[]){MAGIC, FILE_VERSION}, sizeof(int32_t), 2, stream);
    PUT_NUMBERS(stream, "channels", "chlist", uint8_t, CHANNEL('B'), CHANNEL('G'), CHANNEL('R'), 0);
    PUT_NUMBERS(stream, "chromaticities", "chromaticities", float, 0.64F, 0.33F, 0.3F, 0.6F, 0.15F, 0.06F,
                0.3127F, 0.329F);
    PUT_NUMBERS(stream, "compression", "compression", uint8_t, COMPRESSION_ZIP);
    PUT_NUMBERS(stream, "dataWindow", "box2i", int32_t, 0, 0, size.width - 1, size.height - 1);
    PUT_NUMBERS(stream, "displayWindow", "box2i", int32_t, 0, 0, size.width - 1, size.height - 1);
    PUT_NUMBERS(stream, "lineOrder", "lineOrder", uint8_t, TOP_ROW_FIRST);
    PUT_NUMBERS(stream, "pixelAspectRatio", "float", float, 1);
    PUT_NUMBERS(stream, "screenWindowCenter", "v2f", float, 0, 0);
    PUT_NUMBERS(stream, "screenWindowWidth", "float", float, 1);
    put_stamp(stream, facts);
    fputc(0, stream); // ends the header
}

// Each row holds all its blue, then its green, then its red.
static void gather_rows(const Frame *frame, int top, int rows, float *block) {
    for (int y = top; y < top + rows; y++) {
        const float *row = (const float *)frame_row(frame, y);
        for (int channel = CHANNELS - 1; channel >= 0; channel--)
            for (int x = 0; x < frame->size.width; x++) *block++ = row[4 * x + channel];
    }
}

// What ZIP blocks deflate: the even bytes and then the odd ones, each as a step from the one before.
VECTORISED static void predict(const uint8_t *restrict block, size_t bytes, uint8_t *restrict steps) {
    size_t half = bytes / 2;
    steps[0] = block[0];
    steps[half] = block[1] - block[bytes - 2] + 128;
    for (size_t i = 1; i < half; i++) {
        steps[i] = block[2 * i] - block[2 * i - 2] + 128;
        steps[half + i] = block[2 * i + 1] - block[2 * i - 1] + 128;
    }
}

static void put_blocks(FILE *stream, const Frame *frame, int64_t *offsets) {
    size_t row_bytes = sizeof(float) * CHANNELS * frame->size.width;
    g_autofree void *block = g_malloc(BLOCK_ROWS * row_bytes);
    g_autofree void *steps = g_malloc(BLOCK_ROWS * row_bytes);
    g_autofree void *packed = g_malloc(BLOCK_ROWS * row_bytes);
    g_autofree Deflater *deflater = g_new0(Deflater, 1);
    for (int top = 0; top < frame->size.height && !ferror(stream); top += BLOCK_ROWS) {
        int rows = MIN(BLOCK_ROWS, frame->size.height - top);
        size_t bytes = rows * row_bytes;
        gather_rows(frame, top, rows, block);
        predict(block, bytes, steps);
        // A block that does not shrink is stored as it is, which readers tell by its length.
        size_t shrunk = deflater_pack(deflater, steps, bytes, packed);
        if (shrunk) bytes = shrunk;
        *offsets++ = ftello(stream);
        fwrite((int32_t[]){top, (int32_t)bytes}, sizeof(int32_t), 2, stream);
        fwrite(shrunk ? packed : block, 1, bytes, stream);
    }
}

bool exr_file_write(const char *path, const Frame *frame, const Facts *facts) {
    g_autoptr(AtomicFile) file = atomic_file_open(path);
    if (!file) return false;
    size_t blocks = (frame->size.height + BLOCK_ROWS - 1) / BLOCK_ROWS;
    g_autofree int64_t *offsets = g_new0(int64_t, blocks);

    put_header(file->stream, frame->size, facts);
    off_t table = ftello(file->stream);
    fwrite(offsets, sizeof *offsets, blocks, file->stream);
    put_blocks(file->stream, frame, offsets);
    if (ferror(file->stream) || fseeko(file->stream, table, SEEK_SET) != 0) return fail_to_write(path, errno);
    fwrite(offsets, sizeof *offsets, blocks, file->stream);
    return atomic_file_commit(file);
}

static bool read_at(const char *bytes, size_t length, size_t at, void *value, size_t size) {
    if (at > length || size > length - at) return false;
    memcpy(value, bytes + at, size);
    return true;
}

// An attribute is its name, a NUL, its type, a NUL, its length and its value. Returns where the header ends.
static size_t read_attributes(const char *bytes, size_t length, GString *stamp) {
    size_t at = 2 * sizeof(int32_t);
    for (uint32_t size; at < length && bytes[at]; at += size) {
        const char *name = bytes + at;
        for (int word = 0; word < 2 && at < length; word++) at += strnlen(bytes + at, length - at) + 1;
        if (!read_at(bytes, length, at, &size, sizeof size) || (at += sizeof size) + size > length)
            return length;
        if (g_str_has_prefix(name, STAMP_PREFIX)) g_string_append_len(stamp, bytes + at, size);
    }
    return at + 1;
}

bool exr_inspect(const char *bytes, size_t length, GString *stamp) {
    uint64_t first_block, last_block; // the table of them ends where the first starts
    uint32_t top_and_size[2];
    return read_at(bytes, length, read_attributes(bytes, length, stamp), &first_block, sizeof first_block) &&
           read_at(bytes, length, first_block - sizeof last_block, &last_block, sizeof last_block) &&
           read_at(bytes, length, last_block, top_and_size, sizeof top_and_size) &&
           last_block + sizeof top_and_size + top_and_size[1] == length;
}
