#include "window/screen.h"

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

void screen_paint(SDL_Window *window, const Image *picture, PixelBox changed) {
    SDL_Surface *surface = SDL_GetWindowSurface(window);
    if (!surface) return;
    bool fits = picture->width == surface->w && picture->height == surface->h;
    if (!fits) SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 0x1e, 0x20, 0x26));
    PixelBox whole = {0, 0, surface->w, surface->h}, shown = fits ? box_intersect(changed, whole) : whole;
    PixelBox box = box_intersect(shown, image_box(picture));
    if (box_is_empty(box)) return;
    char *pixels = (char *)surface->pixels + (size_t)box.left * surface->format->BytesPerPixel;
    for (int row = box.top; row < box.bottom; row++)
        convert_row(image_row(picture, row) + box.left, box_width(box), surface->format->format,
                    pixels + (size_t)row * surface->pitch);
    SDL_UpdateWindowSurfaceRects(window,
                                 &(SDL_Rect){shown.left, shown.top, box_width(shown), box_height(shown)}, 1);
}
