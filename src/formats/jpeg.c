#include "formats/jpeg.h"

#include <jpeglib.h>

#include <jerror.h> // after jpeglib.h, whose version numbers its codes
#include <setjmp.h>
#include <string.h>

#include "base/cancel.h"

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    Error *error;
    Image *image;
} Decoder;

static void on_error(j_common_ptr jpeg) {
    Decoder *decoder = (Decoder *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    error_set(decoder->error, "it is damaged or cut short (%s)", message);
    longjmp(decoder->escape, 1);
}

// libjpeg only warns of missing data, and paints it grey.
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER)) on_error(jpeg);
}

static bool decode(Decoder *decoder, Bytes bytes) {
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    if (setjmp(decoder->escape)) return false;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, (const unsigned char *)bytes.data, bytes.size);
    jpeg_read_header(jpeg, TRUE);
    if (!(decoder->image = image_new((int)jpeg->image_width, (int)jpeg->image_height, decoder->error)))
        return false;
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        if (!cancel_poll(decoder->error)) return false;
        jpeg_read_scanlines(jpeg,
                            &(JSAMPROW){(JSAMPROW)image_row(decoder->image, (int)jpeg->output_scanline)}, 1);
    }
    return true;
}

bool jpeg_has_signature(Bytes bytes) { return strncmp(bytes.data, "\xff\xd8\xff", 3) == 0; }

Image *jpeg_image(Bytes bytes, Error *error) {
    Decoder decoder = {.error = error};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    bool decoded = decode(&decoder, bytes);
    jpeg_destroy_decompress(&decoder.jpeg);
    if (decoded) return decoder.image;
    image_free(decoder.image);
    return NULL;
}
