// Turns libjpeg's errors, which would end the process, into a jump back to the caller.
#pragma once

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;                // call setjmp() on it before any of libjpeg's functions
    char message[JMSG_LENGTH_MAX]; // after the jump, what went wrong
} JpegErrors;

// Returns the value for a compressor's or decompressor's `err`.
struct jpeg_error_mgr *jpeg_errors_init(JpegErrors *errors);
