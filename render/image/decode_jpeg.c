// libjpeg-turbo is what browsers decode with, so textures come out as they do there.
#include "image/decoders.h"

#include "base/failure.h"
#include "image/jpeg_errors.h"
#include "image/orientation.h"

#include <jerror.h>
#include <string.h>

// Each scan of a progressive JPEG takes a pass over the picture. Real files have about ten.
enum { MOST_SCANS = 100 };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    JpegErrors errors;
    bool unterminated; // the file has no end marker
} Decoder;

// Most warnings are about untidy files whose pixels are all there. These mean that some are lost.
static void on_message(j_common_ptr jpeg, int level G_GNUC_UNUSED) {
    int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF) ((Decoder *)jpeg)->unterminated = true;
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_ARITH_BAD_CODE ||
        code == JWRN_MUST_RESYNC)
        jpeg->err->error_exit(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    Decoder *decoder = (Decoder *)jpeg;
    if (decoder->jpeg.input_scan_number <= MOST_SCANS) return;
    g_snprintf(decoder->errors.message, JMSG_LENGTH_MAX, "over the limit of %d scans", MOST_SCANS);
    longjmp(decoder->errors.escape, 1);
}

// A file that is cut between two scans draws no other warning, but lacks a channel or its finer detail.
static bool lacks_scans(const struct jpeg_decompress_struct *jpeg) {
    for (int channel = 0; channel < jpeg->num_components; channel++) {
        if (!jpeg->comp_info[channel].quant_table) return true;
        for (int i = 0; jpeg->progressive_mode && i < DCTSIZE2; i++)
            if (jpeg->coef_bits[channel][i] != 0) return true;
    }
    return false;
}

static Orientation orientation_of(const struct jpeg_decompress_struct *jpeg) {
    const size_t skip = sizeof EXIF_SIGNATURE;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length >= skip && memcmp(marker->data, EXIF_SIGNATURE, skip) == 0)
            return orientation_from_exif(marker->data + skip, marker->data_length - skip);
    return ORIENTATION_TOP_LEFT;
}

// Inks are stored inverted, as Photoshop began doing: 255 is bare paper.
static void cmyk_to_rgba(uint8_t *pixel, int width) {
    for (int x = 0; x < width; x++, pixel += 4) {
        for (int c = 0; c < 3; c++) pixel[c] = pixel[c] * pixel[3] / 255;
        pixel[3] = 255;
    }
}

static bool decode(Decoder *decoder, Frame **frame) {
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, true);
    Size size = {.width = (int)jpeg->image_width, .height = (int)jpeg->image_height};
    if (!(*frame = decoded_frame_new(size, PIXELS_8))) return false;

    bool cmyk = jpeg->out_color_space == JCS_CMYK;
    if (!cmyk) jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    if (decoder->unterminated && lacks_scans(jpeg)) ERREXIT(jpeg, JERR_INPUT_EOF);
    for (int y = 0; y < size.height; y++) {
        uint8_t *row = frame_row(*frame, y);
        jpeg_read_scanlines(jpeg, &row, 1);
        if (cmyk) cmyk_to_rgba(row, size.width);
    }
    return orientation_undo(orientation_of(jpeg), frame);
}

bool decode_jpeg(FILE *file, Frame **frame) {
    g_autofree Decoder *decoder = g_new0(Decoder, 1);
    decoder->jpeg.err = jpeg_errors_init(&decoder->errors);
    decoder->jpeg.err->emit_message = on_message;
    struct jpeg_progress_mgr progress = {.progress_monitor = on_progress};
    volatile bool ok = false;
    if (setjmp(decoder->errors.escape) == 0) {
        jpeg_create_decompress(&decoder->jpeg);
        decoder->jpeg.progress = &progress;
        jpeg_stdio_src(&decoder->jpeg, file);
        ok = decode(decoder, frame);
    } else {
        fail(STATUS_BAD_INPUT, "damaged JPEG (%s)", decoder->errors.message);
    }
    jpeg_destroy_decompress(&decoder->jpeg);
    return ok;
}
