#include "output/exr_file.h"

#include "base/failure.h"
#include "base/library.h"
#include "output/atomic_file.h"
#include "output/exr_zip.h"
#include "output/stamp.h"

#include <errno.h>
#include <string.h>

// clang-format off
#define EXR_FUNCTIONS(X) \
    X(exr_start_read) X(exr_start_write) X(exr_finish) X(exr_get_default_error_message) \
    X(exr_add_part) X(exr_add_channel) X(exr_initialize_required_attr_simple) X(exr_write_header) \
    X(exr_attr_set_chromaticities) X(exr_attr_set_string) X(exr_attr_get_string) X(exr_get_data_window) \
    X(exr_read_scanline_chunk_info) X(exr_write_scanline_chunk_info) \
    X(exr_encoding_initialize) X(exr_encoding_update) X(exr_encoding_choose_default_routines) \
    X(exr_encoding_run) X(exr_encoding_destroy)
// clang-format on

static struct { EXR_FUNCTIONS(LIBRARY_POINTER) } core;

static Library library = {
    .files = {OPENEXR_LIBRARY},
    .names = LIBRARY_NAMES(EXR_FUNCTIONS),
    .pointers = &core,
    .purpose = "an .exr file",
    .package = "openexr",
};

enum { PART = 0 };

// Files keep them in this order, which is a frame's backwards.
static const char *channel_names(const Frame *frame) { return frame->has_alpha ? "ABGR" : "BGR"; }

// FFmpeg 5 misreads the pixels of a file with a longer attribute, so the stamp goes in numbered pieces.
enum { LONGEST_PIECE = 255 };
static char *piece_name(size_t number) { return g_strdup_printf("canyon-render:%04zu", number); }

static bool load(void) { return library_load(&library); }

// By default the library prints its errors. We report the codes that it returns instead.
static void ignore_error(exr_const_context_t exr G_GNUC_UNUSED, exr_result_t code G_GNUC_UNUSED,
                         const char *message G_GNUC_UNUSED) {}

static bool check(exr_result_t result) {
    return result == EXR_ERR_SUCCESS ||
           fail(STATUS_SYSTEM, "cannot encode an .exr file: %s", core.exr_get_default_error_message(result));
}

static int64_t write_bytes(exr_const_context_t exr G_GNUC_UNUSED, void *context, const void *bytes,
                           uint64_t length, uint64_t offset,
                           exr_stream_error_func_ptr_t report G_GNUC_UNUSED) {
    const AtomicFile *file = context;
    if (fseeko(file->stream, (off_t)offset, SEEK_SET) == 0 &&
        fwrite(bytes, 1, length, file->stream) == length)
        return (int64_t)length;
    fail_to_write(file->path, errno);
    return -1;
}

static bool add_stamp(exr_context_t exr, const Facts *facts) {
    g_autofree char *text = stamp_text(&(Stamp){.facts = *facts});
    for (size_t done = 0, length = strlen(text); done < length; done += LONGEST_PIECE) {
        g_autofree char *name = piece_name(done / LONGEST_PIECE);
        g_autofree char *piece = g_strndup(text + done, LONGEST_PIECE);
        if (!check(core.exr_attr_set_string(exr, PART, name, piece))) return false;
    }
    return true;
}

static bool write_header(exr_context_t exr, const Frame *frame, const Facts *facts) {
    static const exr_attr_chromaticities_t bt709 = {.red_x = 0.64F,
                                                    .red_y = 0.33F,
                                                    .green_x = 0.3F,
                                                    .green_y = 0.6F,
                                                    .blue_x = 0.15F,
                                                    .blue_y = 0.06F,
                                                    .white_x = 0.3127F,
                                                    .white_y = 0.329F};
    if (!check(core.exr_add_part(exr, NULL, EXR_STORAGE_SCANLINE, &(int){0}))) return false;
    if (!check(core.exr_initialize_required_attr_simple(exr, PART, frame->size.width, frame->size.height,
                                                        EXR_COMPRESSION_ZIP)))
        return false;
    for (const char *name = channel_names(frame); *name; name++)
        if (!check(core.exr_add_channel(exr, PART, (char[]){*name, 0}, EXR_PIXEL_FLOAT,
                                        EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1)))
            return false;
    if (!check(core.exr_attr_set_chromaticities(exr, PART, "chromaticities", &bt709))) return false;
    return add_stamp(exr, facts) && check(core.exr_write_header(exr));
}

// Writes the chunk of rows that starts at `top`.
static bool write_chunk(exr_context_t exr, exr_encode_pipeline_t *pipeline, ExrZip *zip, const Frame *frame,
                        int top) {
    exr_chunk_info_t chunk;
    if (!check(core.exr_write_scanline_chunk_info(exr, PART, top, &chunk))) return false;
    if (!check((top == 0 ? core.exr_encoding_initialize : core.exr_encoding_update)(exr, PART, &chunk,
                                                                                    pipeline)))
        return false;
    for (int c = 0; c < pipeline->channel_count; c++) {
        exr_coding_channel_info_t *channel = &pipeline->channels[c];
        channel->encode_from_ptr = frame_row(frame, top) + sizeof(float) * (pipeline->channel_count - 1 - c);
        channel->user_pixel_stride = (int32_t)pixel_bytes(frame->format);
        channel->user_line_stride = (int32_t)frame->stride;
    }
    if (!check(core.exr_encoding_choose_default_routines(exr, PART, pipeline))) return false;
    exr_zip_attach(zip, pipeline);
    return check(core.exr_encoding_run(exr, PART, pipeline));
}

static bool write_pixels(exr_context_t exr, const Frame *frame) {
    g_autoptr(ExrZip) zip = exr_zip_new();
    exr_encode_pipeline_t pipeline = {0};
    bool ok = true;
    for (int top = 0; ok && top < frame->size.height; top += pipeline.chunk.height)
        ok = write_chunk(exr, &pipeline, zip, frame, top);
    core.exr_encoding_destroy(exr, &pipeline);
    return ok;
}

static bool write_exr(const char *path, const Frame *frame, const Facts *facts, int quality G_GNUC_UNUSED) {
    g_autoptr(AtomicFile) file = atomic_file_open(path);
    if (!file) return false;
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = ignore_error;
    settings.write_fn = write_bytes;
    settings.user_data = file;
    exr_context_t exr;
    if (!check(core.exr_start_write(&exr, path, EXR_WRITE_FILE_DIRECTLY, &settings))) return false;
    bool written = write_header(exr, frame, facts) && write_pixels(exr, frame);
    exr_result_t finished = core.exr_finish(&exr);
    return written && check(finished) && atomic_file_commit(file);
}

static void read_stamp(exr_const_context_t exr, GString *text) {
    for (size_t number = 0;; number++) {
        g_autofree char *name = piece_name(number);
        const char *piece;
        int32_t length;
        if (core.exr_attr_get_string(exr, PART, name, &length, &piece) != EXR_ERR_SUCCESS) return;
        g_string_append_len(text, piece, length);
    }
}

static bool ends_with_last_chunk(exr_const_context_t exr, size_t length) {
    exr_attr_box2i_t window;
    exr_chunk_info_t last;
    if (core.exr_get_data_window(exr, PART, &window) != EXR_ERR_SUCCESS) return false;
    if (core.exr_read_scanline_chunk_info(exr, PART, window.max.y, &last) != EXR_ERR_SUCCESS) return false;
    return last.data_offset + last.packed_size == length;
}

static bool inspect_exr(const char *path, const char *bytes G_GNUC_UNUSED, size_t length, Facts *facts,
                        bool *whole) {
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = ignore_error;
    g_autoptr(GString) text = g_string_new(NULL);
    exr_context_t exr;
    *whole = false;
    if (core.exr_start_read(&exr, path, &settings) == EXR_ERR_SUCCESS) {
        read_stamp(exr, text);
        *whole = ends_with_last_chunk(exr, length);
        core.exr_finish(&exr);
    }
    return picture_file_find_facts(path, text->str, text->len, facts);
}

const PictureCodec exr_codec = {.load = load, .write = write_exr, .inspect = inspect_exr};
