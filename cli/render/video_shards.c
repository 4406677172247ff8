#include "video_shards.h"

#include "base/failure.h"
#include "cli/same_job.h"
#include "output/video_part.h"

static bool differ_only_in_digits(const char *a, const char *b) {
    for (;; a++, b++) {
        while (g_ascii_isdigit(*a)) a++;
        while (g_ascii_isdigit(*b)) b++;
        if (*a != *b || !*a) return *a == *b;
    }
}

typedef struct {
    const Format *format;
    const Facts *job;
    StoredWork *stored;
} Search;

static bool note_video(const Search *search, const char *path) {
    g_auto(Stamp) stamp = {0};
    bool is_ours = g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                   video_part_read_stamp(path, search->format, &stamp) &&
                   check_same_job(&stamp.facts, search->job);
    if (is_ours) stored_work_note(search->stored, &stamp.facts);
    g_free(failure_take().message); // other files are not in this run's way
    return is_ours;
}

// Gives `note` each entry that is named like `model`, until it succeeds.
static bool note_any(const Search *search, const char *folder, const char *model,
                     bool (*note)(const Search *search, const char *path)) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (differ_only_in_digits(name, model) && note(search, path)) return true;
    }
    return false;
}

static bool note_parts(const Search *search, const char *folder) {
    return note_any(search, folder, search->format->extension, note_video);
}

void video_shards_note(const RenderPlan *plan, const Facts *job, StoredWork *stored) {
    const Search search = {.format = plan->encoding.format, .job = job, .stored = stored};
    g_autofree char *folder = g_path_get_dirname(plan->options->output);
    g_autofree char *video = g_path_get_basename(plan->options->output);
    g_autofree char *parts = g_strconcat(video, PARTS_SUFFIX, NULL);
    if (!note_any(&search, folder, video, note_video)) note_any(&search, folder, parts, note_parts);
}
