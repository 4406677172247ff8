#include "same_job.h"

#include "base/failure.h"
#include "scenes/scene.h"

#include <string.h>

#define FILE_MARK "./"

static bool names_builtin(const char *arguments) {
    g_autofree char *scene = g_strndup(arguments, strcspn(arguments, " "));
    g_autoptr(GPtrArray) names = scene_builtin_names();
    return g_ptr_array_find_with_equal_func(names, scene, g_str_equal, NULL);
}

static bool reads_no_files(const char *arguments) {
    return names_builtin(arguments) && !strstr(arguments, " --channel ");
}

// Release 0.1.0 wrote no mark.
static const char *unmarked(const char *arguments) {
    return g_str_has_prefix(arguments, FILE_MARK) ? arguments + strlen(FILE_MARK) : arguments;
}

bool check_same_job(const Facts *found, const Facts *wanted) {
    const char *theirs = found->text[FACT_ARGUMENTS], *ours = wanted->text[FACT_ARGUMENTS];
    if (!theirs || !ours) return fail(STATUS_BAD_INPUT, "not made by canyon-render");
    if (strcmp(unmarked(theirs), unmarked(ours)) != 0)
        return fail(STATUS_BAD_INPUT, "made with other settings (%s, not %s)", theirs, ours);
    if (g_strcmp0(found->text[FACT_SOURCES], wanted->text[FACT_SOURCES]) == 0) return true;
    if (reads_no_files(theirs) && reads_no_files(ours)) return true;
    return fail(STATUS_BAD_INPUT, "made from another version of the shaders or textures");
}

bool check_same_sound(const Facts *found, const Facts *wanted) {
    const char *theirs = found->text[FACT_SOUND], *ours = wanted->text[FACT_SOUND];
    return g_strcmp0(theirs, ours) == 0 || fail(STATUS_BAD_INPUT, "made with %s",
                                                !theirs ? "no sound, as by --audio none"
                                                : ours  ? "other sound"
                                                        : "sound");
}

void same_job_mark_file(Facts *facts, const Options *options) {
    char *arguments = facts->text[FACT_ARGUMENTS];
    bool in_folder = options->operands->len > 0 && strchr(options->operands->pdata[0], '/');
    if (!in_folder || !names_builtin(arguments)) return;
    facts->text[FACT_ARGUMENTS] = g_strconcat(FILE_MARK, arguments, NULL);
    g_free(arguments);
}
