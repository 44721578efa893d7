// The few parts of SDL that SDL2_ttf calls, to read a font from memory and draw into an 8-bit surface.
#define SDL_DISABLE_ANALYZE_MACROS // or clang-tidy would take SDL_malloc for malloc
#include <SDL.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char problem[256];

int SDL_SetError(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    return -1;
}

const char *SDL_GetError(void) { return problem; }
int SDL_Error(SDL_errorcode code) { return SDL_SetError("out of memory"); }

void *SDL_malloc(size_t size) { return malloc(size); }
void *SDL_realloc(void *block, size_t size) { return realloc(block, size); }
void SDL_free(void *block) { free(block); }
void *SDL_memset(void *to, int byte, size_t size) { return memset(to, byte, size); }
void *SDL_memcpy(void *to, const void *from, size_t size) { return memcpy(to, from, size); }
size_t SDL_strlen(const char *text) { return strlen(text); }
int SDL_isalnum(int code) { return isalnum(code); }

size_t SDL_utf8strlen(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += (*text & 0xc0) != 0x80;
    return count;
}

SDL_RWops *SDL_RWFromConstMem(const void *bytes, int size) {
    SDL_RWops *stream = calloc(1, sizeof *stream);
    if (!stream) return NULL;
    stream->hidden.mem.base = stream->hidden.mem.here = (Uint8 *)bytes;
    stream->hidden.mem.stop = (Uint8 *)bytes + size;
    return stream;
}

Sint64 SDL_RWsize(SDL_RWops *stream) { return stream->hidden.mem.stop - stream->hidden.mem.base; }
Sint64 SDL_RWtell(SDL_RWops *stream) { return stream->hidden.mem.here - stream->hidden.mem.base; }

Sint64 SDL_RWseek(SDL_RWops *stream, Sint64 offset, int whence) {
    offset += whence == RW_SEEK_CUR ? SDL_RWtell(stream) : whence == RW_SEEK_END ? SDL_RWsize(stream) : 0;
    stream->hidden.mem.here = stream->hidden.mem.base + SDL_clamp(offset, 0, SDL_RWsize(stream));
    return SDL_RWtell(stream);
}

size_t SDL_RWread(SDL_RWops *stream, void *to, size_t size, size_t count) {
    count = SDL_min(count, (size_t)(stream->hidden.mem.stop - stream->hidden.mem.here) / size);
    memcpy(to, stream->hidden.mem.here, size * count);
    stream->hidden.mem.here += size * count;
    return count;
}

int SDL_RWclose(SDL_RWops *stream) {
    free(stream);
    return 0;
}

SDL_Surface *SDL_CreateRGBSurfaceWithFormatFrom(void *pixels, int width, int height, int depth, int pitch,
                                                Uint32 format) {
    static SDL_Color colors[256]; // written, and never read
    static SDL_Palette palette = {.ncolors = 256, .colors = colors};
    static SDL_PixelFormat indexed = {SDL_PIXELFORMAT_INDEX8, &palette, 8, 1};
    SDL_Surface *surface = format == indexed.format ? malloc(sizeof *surface) : NULL;
    if (surface) *surface = (SDL_Surface){0, &indexed, width, height, pitch, pixels};
    return surface;
}

// SDL2_ttf aligns the pixels within a larger block, whose address it keeps just before them.
void SDL_FreeSurface(SDL_Surface *surface) {
    if (surface) free(((void **)surface->pixels)[-1]);
    free(surface);
}

int SDL_SetColorKey(SDL_Surface *surface, int flag, Uint32 key) { return 0; }
int SDL_SetSurfaceBlendMode(SDL_Surface *surface, SDL_BlendMode mode) { return 0; }
