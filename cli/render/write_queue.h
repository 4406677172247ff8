// Hands frames to a sink on other threads, so that writing overlaps with rendering. It holds one frame more
// than the sink has threads, which bounds the memory however long the job is.
#pragma once

#include "sink.h"

typedef struct WriteQueue WriteQueue;

WriteQueue *write_queue_start(Sink *sink);

// Takes over the frame and its facts, after waiting for room. False once any write has failed.
bool write_queue_put(WriteQueue *queue, RenderedFrame rendered);

// Waits for the frames that are left, and frees the queue. Passes on the failure of any write.
bool write_queue_stop(WriteQueue *queue);
