// FFmpeg's libraries, loaded when first needed: that takes 30 ms, which a PNG should not pay.
#pragma once

#include "base/library.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/display.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libavutil/tx.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
#include <stdbool.h>

#define FFMPEG_LISTS_CONFIGS (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100))
#if FFMPEG_LISTS_CONFIGS
#define FFMPEG_FUNCTIONS_BY_RELEASE(X) X(avcodec_get_supported_config) X(av_packet_side_data_get)
#else
#define FFMPEG_FUNCTIONS_BY_RELEASE(X) X(av_stream_get_side_data)
#endif

// clang-format off
#define FFMPEG_FUNCTIONS(X) \
    X(av_dict_free) X(av_dict_get) X(av_dict_parse_string) X(av_dict_set) X(av_dict_set_int) \
    X(av_frame_alloc) X(av_frame_free) X(av_frame_get_buffer) X(av_frame_make_writable) \
    X(av_log_set_callback) X(av_pix_fmt_desc_get) X(av_rescale_q) X(av_strerror) \
    X(av_codec_is_encoder) X(av_codec_iterate) X(av_packet_alloc) X(av_packet_free) X(av_packet_rescale_ts) \
    X(av_packet_unref) X(avcodec_alloc_context3) X(avcodec_descriptor_get) \
    X(avcodec_find_best_pix_fmt_of_list) X(avcodec_find_encoder_by_name) X(avcodec_free_context) \
    X(avcodec_open2) X(avcodec_parameters_alloc) X(avcodec_parameters_copy) X(avcodec_parameters_free) \
    X(avcodec_parameters_from_context) X(avcodec_receive_packet) X(avcodec_send_frame) \
    X(av_find_input_format) X(av_read_frame) X(av_write_frame) X(av_write_trailer) \
    X(avformat_alloc_output_context2) X(avformat_close_input) X(avformat_find_stream_info) \
    X(avformat_free_context) X(avformat_new_stream) X(avformat_open_input) X(avformat_write_header) \
    X(avio_closep) X(avio_open) \
    X(sws_freeContext) X(sws_getCoefficients) X(sws_getContext) X(sws_scale) X(sws_setColorspaceDetails) \
    X(av_channel_layout_default) X(av_frame_move_ref) X(av_frame_unref) X(av_tx_init) X(av_tx_uninit) \
    X(av_get_bits_per_sample) X(av_packet_free_side_data) X(av_packet_new_side_data) X(avcodec_find_decoder) \
    X(avcodec_find_decoder_by_name) X(avcodec_flush_buffers) X(avcodec_parameters_to_context) \
    X(avcodec_receive_frame) X(avcodec_send_packet) X(av_guess_frame_rate) X(avformat_alloc_context) \
    X(av_packet_get_side_data) X(av_opt_set) X(sws_getCachedContext) X(swr_alloc_set_opts2) X(swr_convert) X(swr_drop_output) X(swr_free) X(swr_get_out_samples) \
    X(swr_init) X(swr_set_matrix) \
    FFMPEG_FUNCTIONS_BY_RELEASE(X)
// clang-format on

typedef struct {
    FFMPEG_FUNCTIONS(LIBRARY_POINTER)
} Ffmpeg;

// Empty until ffmpeg_load() has succeeded.
extern Ffmpeg ffmpeg;
bool ffmpeg_load(void);

// Why a call on this thread returned `error`: in the words that FFmpeg logged, if it did.
const char *ffmpeg_reason(int error);
