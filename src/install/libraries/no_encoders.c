// libtiff names an encoder beside each decoder, but noisebox writes only Deflate. These stand in for the
// others.
#include <lzma.h>
#include <webp/encode.h>
#include <zstd.h>

static const size_t ZSTD_FAILED = (size_t)-1;

ZSTD_CStream *ZSTD_createCStream(void) { return NULL; }
size_t ZSTD_freeCStream(ZSTD_CStream *stream) { return 0; }
size_t ZSTD_initCStream(ZSTD_CStream *stream, int level) { return ZSTD_FAILED; }
size_t ZSTD_compressStream(ZSTD_CStream *stream, ZSTD_outBuffer *to, ZSTD_inBuffer *from) {
    return ZSTD_FAILED;
}
size_t ZSTD_endStream(ZSTD_CStream *stream, ZSTD_outBuffer *to) { return ZSTD_FAILED; }
size_t ZSTD_compress(void *to, size_t room, const void *from, size_t size, int level) { return ZSTD_FAILED; }
size_t ZSTD_compressBound(size_t size) { return size; }
int ZSTD_maxCLevel(void) { return 1; }

lzma_ret lzma_stream_encoder(lzma_stream *stream, const lzma_filter *filters, lzma_check check) {
    return LZMA_PROG_ERROR;
}

int WebPConfigInitInternal(WebPConfig *config, WebPPreset preset, float quality, int version) { return 0; }
int WebPValidateConfig(const WebPConfig *config) { return 0; }
int WebPPictureInitInternal(WebPPicture *picture, int version) { return 0; }
int WebPPictureImportRGB(WebPPicture *picture, const uint8_t *pixels, int stride) { return 0; }
int WebPPictureImportRGBA(WebPPicture *picture, const uint8_t *pixels, int stride) { return 0; }
int WebPEncode(const WebPConfig *config, WebPPicture *picture) { return 0; }
void WebPPictureFree(WebPPicture *picture) {}
