#include "formats/picture/y4m.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char FRAME_MARK[6] = {'F', 'R', 'A', 'M', 'E', '\n'};

static int common_factor(int a, int b) { return b == 0 ? a : common_factor(b, a % b); }

size_t y4m_header(int width, int height, double fps, char header[Y4M_HEADER_SIZE]) {
    int seconds = 1001000; // so that 29.97 and 30000 / 1001 are both exact
    int frames = (int)round(fps * seconds);
    if (fabs(fps * seconds - frames) > 1e-3) seconds = 1000000, frames = (int)round(fps * seconds);
    int factor = common_factor(frames, seconds);
    return snprintf(header, Y4M_HEADER_SIZE, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C%s XCOLORRANGE=LIMITED\n",
                    width, height, frames / factor, seconds / factor,
                    y4m_chroma_step(width, height) == 2 ? "420jpeg" : "444");
}

size_t y4m_frame_size(const Image *image) {
    size_t pixels = (size_t)image->width * image->height, step = y4m_chroma_step(image->width, image->height);
    return sizeof FRAME_MARK + pixels + 2 * pixels / (step * step);
}

static Color over_black(Color c) {
    if (c.a == 255) return c;
    return (Color){(c.r * c.a + 127) / 255, (c.g * c.a + 127) / 255, (c.b * c.a + 127) / 255, 255};
}

// The weights are 65536ths: 0.299, 0.587 and 0.114 times 219 / 255 for luma, and the differences of blue and
// red from that, scaled to 224 / 255, for chroma.
void y4m_frame(const Image *image, uint8_t *bytes) {
    int step = y4m_chroma_step(image->width, image->height), shift = step == 2 ? 18 : 16;
    size_t pixels = (size_t)image->width * image->height;
    memcpy(bytes, FRAME_MARK, sizeof FRAME_MARK);
    uint8_t *luma = bytes + sizeof FRAME_MARK, *blue = luma + pixels, *red = blue + pixels / (step * step);
    for (int top = 0; top < image->height; top += step) {
        for (int left = 0; left < image->width; left += step) {
            int r = 0, g = 0, b = 0, middle = 257 << (shift - 1); // 128, and a half for rounding
            for (int k = 0; k < step * step; k++) {
                size_t at = (size_t)(top + k / 2) * image->width + left + k % 2;
                Color c = over_black(image->pixels[at]);
                luma[at] = (16829 * c.r + 33039 * c.g + 6416 * c.b + (33 << 15)) >> 16;
                r += c.r, g += c.g, b += c.b;
            }
            *blue++ = (-9714 * r - 19070 * g + 28784 * b + middle) >> shift;
            *red++ = (28784 * r - 24103 * g - 4681 * b + middle) >> shift;
        }
    }
}
