// How errors travel. The place that knows the cause calls fail() and returns false or NULL; its callers only
// pass that on. Each thread keeps its first failure until that is taken, so the user reads the cause and not
// its consequences. Work done on another thread hands its failure back: failure_take() there, then
// failure_adopt() in the caller.
#pragma once

#include <glib.h>
#include <stdbool.h>

// These are the program's exit codes.
typedef enum {
    STATUS_OK = 0,
    STATUS_DIFFERENT = 1, // pictures differ
    STATUS_BAD_INPUT = 2, // the user can fix it by changing an argument or a file
    STATUS_SYSTEM = 3,    // the device or the disk failed
} Status;

typedef struct {
    Status status;
    bool located; // the message starts with "file:line:", so it needs no program name before it
    char *message;
} Failure;

// Both return false. Messages read "what: why".
bool fail(Status status, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fail_at(const char *file, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Says where the pending failure happened: "why" becomes "what: why". Returns false.
bool failure_prefix(const char *format, ...) G_GNUC_PRINTF(1, 2);
// Likewise, for a failure caused by a line of a file.
bool failure_locate(const char *file, int line);

// Puts each of `lines` below the pending failure's message. Returns false.
bool failure_add_lines(const GPtrArray *lines);

// Hands over the pending failure and forgets it; the caller frees its message. STATUS_OK if there is none.
Failure failure_take(void);

// Makes a failure that was taken pending on this thread, unless one already is, and empties it. Returns false.
bool failure_adopt(Failure *failure);

// Takes the pending failure, prints it on stderr and returns its status.
Status failure_report(void);

// A copy with spaces for the letters that would break a line or steer a terminal. The caller frees it.
char *text_printable(const char *text);

// A remark on stderr that changes nothing about the result.
void notice(const char *format, ...) G_GNUC_PRINTF(1, 2);
void notices_mute(bool muted);
