#include "same_file.h"

#include "base/failure.h"

#include <sys/stat.h>

bool check_not_an_input(const char *output, const GPtrArray *inputs) {
    struct stat written, read;
    if (stat(output, &written) != 0) return true;
    for (guint i = 0; i < inputs->len; i++)
        if (stat(inputs->pdata[i], &read) == 0 && read.st_dev == written.st_dev &&
            read.st_ino == written.st_ino)
            return fail(STATUS_BAD_INPUT, "%s: the output is also an input; choose another name", output);
    return true;
}
