// EXR's ZIP compression, as a stage for OpenEXRCore's encoder. The library's own stage uses zlib, which takes
// several times as long as the rest of the work, drawing included.
#pragma once

#include <glib.h>
#include <openexr.h>

typedef struct ExrZip ExrZip;

ExrZip *exr_zip_new(void);
void exr_zip_free(ExrZip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExrZip, exr_zip_free)

// Replaces the pipeline's compression. `zip` must outlive the pipeline.
void exr_zip_attach(ExrZip *zip, exr_encode_pipeline_t *pipeline);
