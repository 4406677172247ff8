#include "base/failure.h"

#include <stdio.h>

#define FORMAT_ARGUMENTS(text, format)                                                                       \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    g_autofree char *(text) = g_strdup_vprintf(format, arguments);                                           \
    va_end(arguments)

static _Thread_local Failure pending;
static bool notices_muted;

// Messages quote what users typed, which must not break the line or steer the terminal.
static char *printable(char *text, bool keep_lines) {
    for (char *letter = text; *letter; letter++)
        if (g_ascii_iscntrl(*letter) && !(keep_lines && (*letter == '\n' || *letter == '\t'))) *letter = ' ';
    return text;
}

char *text_printable(const char *text) { return printable(g_strdup(text), false); }

bool failure_adopt(Failure *failure) {
    if (pending.status == STATUS_OK && failure->status != STATUS_OK)
        pending = *failure;
    else
        g_free(failure->message);
    *failure = (Failure){0};
    return false;
}

static bool record(Status status, bool located, char *message) {
    return failure_adopt(
        &(Failure){.status = status, .located = located, .message = printable(message, located)});
}

bool fail(Status status, const char *format, ...) {
    FORMAT_ARGUMENTS(message, format);
    return record(status, false, g_steal_pointer(&message));
}

bool fail_at(const char *file, int line, const char *format, ...) {
    FORMAT_ARGUMENTS(message, format);
    return record(STATUS_BAD_INPUT, true, g_strdup_printf("%s:%d: %s", file, line, message));
}

static bool prefix_pending(const char *prefix, bool located) {
    if (pending.status == STATUS_OK || pending.located) return false;
    g_autofree char *cause = pending.message;
    g_autofree char *place = text_printable(prefix);
    pending.message = g_strconcat(place, ": ", cause, NULL);
    pending.located = located;
    return false;
}

bool failure_prefix(const char *format, ...) {
    FORMAT_ARGUMENTS(prefix, format);
    return prefix_pending(prefix, false);
}

bool failure_locate(const char *file, int line) {
    g_autofree char *place = g_strdup_printf("%s:%d", file, line);
    return prefix_pending(place, true);
}

bool failure_add_lines(const GPtrArray *lines) {
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *above = pending.message, *line = text_printable(lines->pdata[i]);
        pending.message = g_strconcat(above, "\n", line, NULL);
    }
    return false;
}

Failure failure_take(void) {
    Failure taken = pending;
    pending = (Failure){0};
    return taken;
}

Status failure_report(void) {
    Failure failure = failure_take();
    if (failure.message) fprintf(stderr, "%s%s\n", failure.located ? "" : "canyon-render: ", failure.message);
    g_free(failure.message);
    return failure.status;
}

void notice(const char *format, ...) {
    FORMAT_ARGUMENTS(message, format);
    if (!notices_muted) fprintf(stderr, "canyon-render: %s\n", printable(message, false));
}

void notices_mute(bool muted) { notices_muted = muted; }
