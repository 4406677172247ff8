// A golden folder's manifest.
#include "fuzz.h"

#include "cli/golden/manifest.h"

static bool fuzz(char *text, size_t length) {
    g_autoptr(GPtrArray) cases = manifest_parse("manifest.txt", text, length);
    return cases != NULL;
}
