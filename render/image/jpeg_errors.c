#include "image/jpeg_errors.h"

static void on_error(j_common_ptr codec) {
    JpegErrors *errors = (JpegErrors *)codec->err;
    errors->manager.format_message(codec, errors->message);
    longjmp(errors->escape, 1);
}

struct jpeg_error_mgr *jpeg_errors_init(JpegErrors *errors) {
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = on_error;
    return &errors->manager;
}
