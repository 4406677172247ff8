#include "add.h"

#include "paths.h"
#include "suite.h"

#include "base/failure.h"
#include "output/atomic_file.h"
#include "output/png_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// If the user forgot the folder, the first operand is a scene or an option: make no folder of that name.
static bool may_be_a_folder(const char *word) {
    g_autofree char *name = g_path_get_basename(word);
    g_autoptr(GPtrArray) scenes = scene_builtin_names();
    return g_file_test(word, G_FILE_TEST_IS_DIR) ||
           !(*word == '-' || strchr(name + 1, '.') || g_file_test(word, G_FILE_TEST_EXISTS) ||
             g_ptr_array_find_with_equal_func(scenes, word, g_str_equal, NULL));
}

static char **typed_words(const Options *options) {
    GPtrArray *words = g_ptr_array_new();
    g_ptr_array_add(words, (char *)options->add);
    if (options->tolerance) g_ptr_array_add(words, (char *)"--tolerance");
    if (options->tolerance) g_ptr_array_add(words, (char *)options->tolerance);
    for (guint i = 1; i < options->operands->len; i++) g_ptr_array_add(words, options->operands->pdata[i]);
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, false);
}

// The manifest's text with the case added. Fails if the name is taken, or its golden would replace a file.
static GString *extended_manifest(const Suite *suite, char **words, const char *golden_path) {
    bool exists = g_file_test(suite->manifest_path, G_FILE_TEST_EXISTS);
    g_autofree char *old = exists ? manifest_read(suite->manifest_path) : NULL;
    g_autoptr(GString) text = g_string_new(old);
    if ((exists && !old) || !manifest_append(suite->manifest_path, text, words)) return NULL;
    if (!g_file_test(golden_path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&text);
    fail(STATUS_BAD_INPUT, "--add: %s is in the way; remove it or choose another name", golden_path);
    return NULL;
}

// The manifest is read again under a lock, since another run may have added to it meanwhile.
static bool store(const Suite *suite, char **words, const char *golden_path, const Picture *picture) {
    int lock =
        g_mkdir_with_parents(suite->folder, 0777) == 0 ? open(suite->folder, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0) return fail_to_write(suite->folder, errno);
    flock(lock, LOCK_EX);
    g_autoptr(GString) text = extended_manifest(suite, words, golden_path);
    bool drawn = text && png_file_write(golden_path, picture->frame, &picture->facts, PNG_SMALL);
    bool listed = drawn && atomic_file_write(suite->manifest_path, text->str, text->len);
    if (drawn && !listed) unlink(golden_path);
    close(lock);
    return listed;
}

bool golden_add(const Options *options) {
    if (options->update || options->refresh || options->report || options->cases->len > 0)
        return fail(STATUS_BAD_INPUT, "--add: does not go with --update, --refresh, --case or --report");
    if (options->operands->len == 0 || !may_be_a_folder(options->operands->pdata[0]))
        return fail(STATUS_BAD_INPUT,
                    "--add: name the folder first, as in --check golden --add NAME -- ARGUMENTS");

    g_auto(Suite) suite = suite_for(options, options->operands->pdata[0]);
    g_autofree char **typed = typed_words(options);
    g_autofree char *golden_path = case_golden_path(&(Case){.words = typed}, suite.folder);
    g_auto(GStrv) words = words_for_folder(typed, suite.folder);
    g_autoptr(GString) new_text = words ? extended_manifest(&suite, words, golden_path) : NULL;
    g_auto(Picture) picture = {0};
    Tolerance tolerance;
    if (!new_text || !suite_tolerance(&suite, typed, &tolerance) ||
        !case_draw(suite.drawer, typed, golden_path, NULL, &picture) || !case_drawer_finish(suite.drawer) ||
        !store(&suite, words, golden_path, &picture))
        return false;
    printf("added %s to %s, with the golden %s\n", options->add, suite.manifest_path, golden_path);
    return true;
}
