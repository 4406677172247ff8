// Encoded frames and sound, put into a file that appears only when whole.
#pragma once

#include "output/stamp.h"
#include "output/track.h"

typedef struct Container Container;

// How long a frame lasts: the unit of every timestamp outside a container.
static inline AVRational frame_interval(Rational rate) {
    return (AVRational){(int)rate.denominator, (int)rate.numerator};
}

// `video` is NULL for sound alone. The track's packets are taken as they are needed.
Container *container_open(const char *path, const Format *format, const AVCodecParameters *video,
                          TrackSource track, const Stamp *stamp);

// Writes one frame, and empties the packet.
bool container_write(Container *container, AVPacket *packet);

// CONTAINER_SYNC waits until the file is on the disk, so that what it was made from can safely be removed.
typedef enum { CONTAINER_NO_SYNC, CONTAINER_SYNC } ContainerSync;
bool container_finish(Container *container, ContainerSync sync);

void container_free(Container *container);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Container, container_free)
