#include "window/screen.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Image *shown_picture; // under the lock
static Image *good_picture;  // only the script's thread uses it

static bool copy_picture(const Image *from, Image **to, Error *error) {
    if (!*to || (*to)->width != from->width || (*to)->height != from->height) {
        Image *resized = image_new(from->width, from->height, error);
        if (!resized) return false;
        image_free(*to);
        *to = resized;
    }
    (*to)->scale = from->scale;
    memcpy((*to)->pixels, from->pixels, sizeof(Color) * from->width * from->height);
    return true;
}

bool screen_store(const Image *picture, Error *error) {
    pthread_mutex_lock(&lock);
    bool copied = copy_picture(picture, &shown_picture, error);
    pthread_mutex_unlock(&lock);
    return copied;
}

bool screen_store_good(const Image *picture, Error *error) {
    return copy_picture(picture, &good_picture, error);
}

bool screen_copy_good(Image **copy, Error *error) {
    *copy = NULL;
    return !good_picture || copy_picture(good_picture, copy, error);
}

void screen_release(void) {
    image_free(good_picture);
    image_free(shown_picture);
    good_picture = shown_picture = NULL;
}

// SDL's general conversion takes several times as long as swapping the bytes for the usual layout.
static void convert_row(const Color *from, int count, Uint32 format, void *to) {
    if (format != SDL_PIXELFORMAT_RGB888 && format != SDL_PIXELFORMAT_ARGB8888) {
        SDL_ConvertPixels(count, 1, SDL_PIXELFORMAT_RGBA32, from, 4 * count, format, to, 4 * count);
        return;
    }
    Uint32 *pixels = to;
    for (int i = 0; i < count; i++) {
        Uint32 bits;
        memcpy(&bits, &from[i], sizeof bits);
        bits = SDL_SwapLE32(bits);
        pixels[i] = 0xff000000 | (bits & 0xff) << 16 | (bits & 0xff00) | (bits >> 16 & 0xff);
    }
}

static void put_picture(SDL_Surface *surface, const Image *picture, int left, int top) {
    int width = SDL_min(picture->width, surface->w - left),
        height = SDL_min(picture->height, surface->h - top);
    for (int row = 0; row < height && width > 0; row++) {
        char *to = (char *)surface->pixels + (size_t)(top + row) * surface->pitch;
        convert_row(image_row(picture, row), width, surface->format->format,
                    to + (size_t)left * surface->format->BytesPerPixel);
    }
}

void screen_paint(SDL_Window *window, const Image *notice) {
    SDL_Surface *surface = SDL_GetWindowSurface(window);
    if (!surface) return;
    pthread_mutex_lock(&lock);
    const Image *picture = shown_picture;
    if (!picture || picture->width < surface->w || picture->height < surface->h)
        SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 0x1e, 0x20, 0x26));
    if (picture) put_picture(surface, picture, 0, 0);
    pthread_mutex_unlock(&lock);
    if (notice)
        put_picture(surface, notice, SDL_max(0, (surface->w - notice->width) / 2), (int)(64 * notice->scale));
    SDL_UpdateWindowSurface(window);
}
