// Streams video to standard output, for `render -o -`.
#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "bind/host/host.h"
#include "bind/image/image.h"
#include "formats/picture/y4m.h"
#include "platform/stream.h"

static FILE *video;

static int refuse_output(lua_State *L, int cause) {
    return bind_error(L, "cannot write to standard output: %s", strerror(cause));
}

static int start_video(lua_State *L) {
    if (!video) video = stream_take_output();
    return video ? 0 : refuse_output(L, errno);
}

static int write_frame(lua_State *L) {
    const Image *image = bind_check(L, 1, &IMAGE_CLASS);
    char header[Y4M_HEADER_SIZE];
    size_t header_size = 0, size = y4m_frame_size(image);
    if (!lua_isnoneornil(L, 2))
        header_size =
            y4m_header(image->width, image->height, bind_number_in(L, 2, "fps", 0.01, 1000), header);
    Error error;
    uint8_t *bytes = memory_alloc(size, 1, &error);
    if (!bytes) return bind_fail(L, &error);
    y4m_frame(image, bytes);
    bool written = fwrite(header, 1, header_size, video) == header_size &&
                   fwrite(bytes, 1, size, video) == size && fflush(video) == 0;
    int cause = errno;
    memory_free(bytes);
    if (!written && !stream_reader_has_left(cause)) return refuse_output(L, cause);
    lua_pushboolean(L, written);
    return 1;
}

void bind_open_host_video(lua_State *L) {
    luaL_setfuncs(L, (luaL_Reg[]){{"start_video", start_video}, {"write_frame", write_frame}, {NULL, NULL}},
                  0);
}
