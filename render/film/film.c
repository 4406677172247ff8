#include "film/film.h"

#include "base/failure.h"
#include "base/memory.h"
#include "device/program.h"
#include "film/bloom.h"
#include "film/samples.h"

// What a run takes whatever its size: the driver, its compiler, FFmpeg and the scene's tables.
#define FIXED_BYTES (INT64_C(768) << 20)
// The largest texture that llvmpipe allocates.
#define LARGEST_TEXTURE_BYTES (INT64_C(1) << 30)
enum { FRAMES_IN_FLIGHT = 3 };

static const struct {
    GLenum texture, type;
} gl_formats[] = {
    [PIXELS_8] = {GL_RGBA8, GL_UNSIGNED_BYTE},
    [PIXELS_16] = {GL_RGBA16, GL_UNSIGNED_SHORT},
    [PIXELS_LINEAR] = {GL_RGBA32F, GL_FLOAT},
};

struct Film {
    Scene *scene;
    PixelFormat format;
    Target sample;  // what the scene draws into, unless it can draw the print itself
    Target average; // of the samples, if there are several
    Target print;   // what is read back
    Bloom bloom;
    GLuint accumulate, develop;
};

static Size scene_size(const Scene *scene, Size size) {
    int cap = scene->controls->quality.max_pixels;
    return cap > 0 ? size_capped(size, cap) : size;
}

static bool needs_developing(const Scene *scene, Size size, PixelFormat format) {
    return scene->graded || scene->controls->quality.samples > 1 || format == PIXELS_LINEAR ||
           !size_equal(scene_size(scene, size), size);
}

bool film_check_fit(const Scene *scene, Size size, PixelFormat format) {
    const double half_pixel = 8, float_pixel = 16, print = (double)pixel_bytes(format);
    double sample = needs_developing(scene, size, format) ? half_pixel : 0;
    double average = scene->controls->quality.samples > 1 ? float_pixel : 0;
    double bloom = scene->graded ? float_pixel / 3 : 0;
    double drawn_share = (double)size_pixels(scene_size(scene, size)) / (double)size_pixels(size);

    double in_all =
        drawn_share * (scene->bytes_per_pixel + sample + average + bloom) + print * (1 + FRAMES_IN_FLIGHT);
    double in_largest =
        MAX(print, drawn_share * MAX(MAX(sample, average), MIN(scene->bytes_per_pixel, float_pixel)));
    int64_t spare = MAX(memory_limit() - FIXED_BYTES, memory_limit() / 4);
    int64_t most_pixels = (int64_t)MIN((double)spare / in_all, LARGEST_TEXTURE_BYTES / in_largest);
    if (size_pixels(size) <= most_pixels) return true;
    Size fitting = size_capped(size, most_pixels);
    return fail(STATUS_BAD_INPUT, "--size: %dx%d needs more memory than there is for it; %dx%d would fit",
                size.width, size.height, MAX(fitting.width & ~1, 1), MAX(fitting.height & ~1, 1));
}

static GLuint compile(const Film *film, Device *gpu, const char *name, bool reads_encoded) {
    const Grade *grade = &film->scene->grade;
    g_autofree char *switches = g_strdup_printf(
        "const bool READS_ENCODED = bool(%d), WRITES_LINEAR = bool(%d), SCALES = bool(%d), GRADES = bool(%d);\n"
        "const bool BLOOMS = bool(%d), FRINGES = bool(%d), GRAINS = bool(%d);\n",
        reads_encoded, film->format == PIXELS_LINEAR, !size_equal(film->sample.size, film->print.size),
        film->scene->graded, film->bloom.count > 0, grade->fringe != 0,
        grade->grain != 0 || grade->dither != 0);
    return program_builtin(gpu, name, switches);
}

static bool start_developing(Film *film, Device *gpu, Size drawn) {
    const Scene *scene = film->scene;
    bool averages = scene->controls->quality.samples > 1;
    // Fixed point clamps a finished picture's values as a screen would, before they are averaged.
    if (!target_create(&film->sample, scene->graded ? GL_RGBA16F : GL_RGBA16, drawn)) return false;
    if (scene->graded && scene->grade.bloom > 0 && !bloom_create(&film->bloom, gpu, drawn)) return false;
    if (averages && !(target_create(&film->average, GL_RGBA32F, drawn) &&
                      (film->accumulate = compile(film, gpu, "film/accumulate.frag", !scene->graded))))
        return false;
    film->develop = compile(film, gpu, "film/develop.frag", !scene->graded && !averages);
    return film->develop != 0;
}

Film *film_new(Device *gpu, Scene *scene, Size size, PixelFormat format) {
    Film *film = g_new(Film, 1);
    *film = (Film){.scene = scene, .format = format};
    Size drawn = scene_size(scene, size);
    if (scene->kind->start(scene, gpu, drawn) &&
        target_create(&film->print, gl_formats[format].texture, size) &&
        (!needs_developing(scene, size, format) || start_developing(film, gpu, drawn)))
        return film;
    film_free(film);
    return NULL;
}

void film_free(Film *film) {
    if (!film) return;
    target_destroy(&film->sample);
    target_destroy(&film->average);
    target_destroy(&film->print);
    bloom_destroy(&film->bloom);
    g_free(film);
}

static void accumulate(const Film *film, int sample) {
    glBindTextureUnit(0, film->sample.colour);
    uniform_float(film->accumulate, "share", 1.0 / film->scene->controls->quality.samples);
    if (sample > 0) glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    target_fill(&film->average, film->accumulate);
    glDisable(GL_BLEND);
}

static void develop(const Film *film, Rational time) {
    const Target *light = film->accumulate ? &film->average : &film->sample;
    if (film->bloom.count > 0) glBindTextureUnit(1, bloom_spread(&film->bloom, light));
    glBindTextureUnit(0, light->colour);

    const Grade *grade = &film->scene->grade;
    uniform_vec2(film->develop, "size", film->print.size.width, film->print.size.height);
    uniform_float(film->develop, "exposure", grade->exposure);
    uniform_float(film->develop, "bloom", grade->bloom);
    uniform_float(film->develop, "fringe", grade->fringe);
    uniform_float(film->develop, "vignette", grade->vignette);
    uniform_float(film->develop, "grain", grade->grain);
    uniform_float(film->develop, "dither", film->format == PIXELS_8 ? grade->dither / 255 : 0);
    uniform_int(film->develop, "grainSeed", (int)frame_at(time, rational(FASTEST_RATE, 1)));
    target_fill(&film->print, film->develop);
}

static Frame *read_back(const Film *film) {
    g_autoptr(Frame) frame = frame_new(film->print.size, film->format);
    if (!frame) return NULL;
    target_bind(&film->print);
    glReadPixels(0, 0, frame->size.width, frame->size.height, GL_RGBA, gl_formats[film->format].type,
                 frame->memory);
    return device_check(NULL) ? g_steal_pointer(&frame) : NULL;
}

Frame *film_expose(Film *film, Rational time, Rational rate) {
    const Quality *quality = &film->scene->controls->quality;
    for (int sample = 0; sample < quality->samples; sample++) {
        Shot shot = sample_shot(time, rate, quality, sample);
        if (!film->scene->kind->draw(film->scene, &shot, film->develop ? &film->sample : &film->print))
            return NULL;
        if (film->accumulate) accumulate(film, sample);
    }
    if (film->develop) develop(film, time);
    return read_back(film);
}
