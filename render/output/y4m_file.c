#include "output/y4m_file.h"

#include "base/failure.h"
#include "output/atomic_file.h"
#include "output/yuv.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

struct Y4mFile {
    AtomicFile *file; // NULL for standard output
    Rational rate;
    uint8_t *planes; // NULL before the first frame
};

static bool check_standard_output(void) {
    if (isatty(STDOUT_FILENO))
        return fail(STATUS_BAD_INPUT,
                    "-o -: standard output is a terminal; pipe it to a program such as mpv");
    return write(STDOUT_FILENO, "", 0) == 0 || fail_to_write("standard output", errno);
}

Y4mFile *y4m_file_open(const char *path, const Encoding *encoding) {
    AtomicFile *file = NULL;
    if (!yuv_check_size(encoding->size, true) ||
        !(strcmp(path, "-") == 0 ? check_standard_output() : (file = atomic_file_open(path)) != NULL))
        return NULL;
    Y4mFile *y4m = g_new(Y4mFile, 1);
    *y4m = (Y4mFile){.file = file, .rate = encoding->rate};
    return y4m;
}

bool y4m_file_write(Y4mFile *y4m, const Frame *frame) {
    FILE *stream = y4m->file ? y4m->file->stream : stdout;
    int width = frame->size.width;
    size_t luma = size_pixels(frame->size), chroma = luma / 4, bytes = luma + 2 * chroma;
    if (!y4m->planes) {
        y4m->planes = g_malloc(bytes);
        fprintf(stream, "YUV4MPEG2 W%d H%d F%" PRId64 ":%" PRId64 " Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
                width, frame->size.height, y4m->rate.numerator, y4m->rate.denominator);
    }
    yuv420_convert(frame, (uint8_t *[]){y4m->planes, y4m->planes + luma, y4m->planes + luma + chroma},
                   (int[]){width, width / 2, width / 2});
    return (fputs("FRAME\n", stream) >= 0 && fwrite(y4m->planes, 1, bytes, stream) == bytes &&
            fflush(stream) == 0) ||
           fail_to_write(y4m->file ? y4m->file->path : "standard output", errno);
}

bool y4m_file_finish(Y4mFile *y4m) { return !y4m->file || atomic_file_commit(y4m->file); }

void y4m_file_free(Y4mFile *y4m) {
    if (!y4m) return;
    atomic_file_free(y4m->file);
    g_free(y4m->planes);
    g_free(y4m);
}
