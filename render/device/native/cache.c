#include "device/native/cache.h"

#include <fcntl.h>
#include <isa-l/crc.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_BYTES = 256 << 20, TRIM_INTERVAL_BYTES = MOST_BYTES / 16, BLOCK_BYTES = 512 };

char *cache_key(const char *earlier, const void *bytes, size_t length) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)COMPILER_HASH, -1);
    g_checksum_update(sum, (const guchar *)earlier, (gssize)strlen(earlier) + 1);
    g_checksum_update(sum, bytes, (gssize)length);
    return g_strdup(g_checksum_get_string(sum));
}

// What is read from it will be run, so the folder must be this user's alone. Returns -1 if it cannot be used.
static int open_folder(bool creates, char **path) {
    *path = g_build_filename(g_get_user_cache_dir(), "canyon-render", "kernels", NULL);
    if (creates) g_mkdir_with_parents(*path, S_IRWXU);
    int folder = open(*path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct stat status;
    if (folder < 0 || (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
                       !(status.st_mode & (S_IRWXG | S_IRWXO))))
        return folder;
    close(folder);
    return -1;
}

// An entry ends with its seal, so that one which was cut short, changed or given another's name is not used.
typedef uint32_t Seal;

static Seal seal_for(const char *key, const void *content, size_t length) {
    return crc32_gzip_refl(crc32_gzip_refl(0, (const guchar *)key, strlen(key)), content, length);
}

static GBytes *read_entry(int file, const char *key) {
    struct stat status;
    Seal seal;
    if (fstat(file, &status) != 0 || status.st_size <= (off_t)sizeof seal || status.st_size > MOST_BYTES)
        return NULL;
    size_t length = status.st_size - sizeof seal;
    g_autofree char *content = g_malloc(status.st_size);
    if (read(file, content, status.st_size) != status.st_size) return NULL;
    memcpy(&seal, content + length, sizeof seal);
    if (seal != seal_for(key, content, length)) return NULL;
    futimens(file, NULL); // the entries that were used longest ago go first
    return g_bytes_new_take(g_steal_pointer(&content), length);
}

GBytes *cache_read(const char *key) {
    for (const BuiltinEntry *entry = cache_builtin_entries; entry->key; entry++)
        if (strcmp(entry->key, key) == 0)
            return g_bytes_new_static(entry->bytes, entry->length - sizeof(Seal));
    g_autofree char *path = NULL;
    int folder = open_folder(false, &path),
        file = folder < 0 ? -1 : openat(folder, key, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    GBytes *content = file < 0 ? NULL : read_entry(file, key);
    if (file >= 0) close(file);
    if (folder >= 0) close(folder);
    return content;
}

typedef struct {
    const char *name;
    int64_t used, bytes;
} Entry;

static int latest_first(const void *a, const void *b) {
    return (((const Entry *)a)->used < ((const Entry *)b)->used) -
           (((const Entry *)a)->used > ((const Entry *)b)->used);
}

static void trim(int folder, const char *path) {
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    g_autoptr(GStringChunk) names = g_string_chunk_new(4096);
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    struct stat status;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            g_array_append_vals(entries,
                                &(Entry){g_string_chunk_insert(names, name), status.st_mtime,
                                         MAX(status.st_size, status.st_blocks * BLOCK_BYTES)},
                                1);
    g_array_sort(entries, latest_first);
    int64_t kept = 0;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if ((kept += entry->bytes) > MOST_BYTES - TRIM_INTERVAL_BYTES) unlinkat(folder, entry->name, 0);
    }
}

void cache_write(const char *key, GBytes *content) {
    static atomic_size_t written;
    g_autofree char *path = NULL;
    int folder = open_folder(true, &path);
    if (folder < 0) return;
    size_t length, before = atomic_fetch_add(&written, g_bytes_get_size(content));
    const char *bytes = g_bytes_get_data(content, &length);
    if (before == 0 || before / TRIM_INTERVAL_BYTES != (before + length) / TRIM_INTERVAL_BYTES)
        trim(folder, path);
    close(folder);

    Seal seal = seal_for(key, bytes, length);
    g_autoptr(GString) entry =
        g_string_append_len(g_string_new_len(bytes, (gssize)length), (char *)&seal, sizeof seal);
    g_autofree char *file = g_build_filename(path, key, NULL);
    g_file_set_contents_full(file, entry->str, (gssize)entry->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             S_IRUSR | S_IWUSR, NULL);
}
