// A golden folder's manifest.
#include "fuzz.h"

#include "cli/golden/manifest.h"

static bool fuzz(const char *text) {
    g_autoptr(GPtrArray) cases = manifest_parse("manifest.txt", text);
    return cases != NULL;
}
