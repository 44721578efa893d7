#include "formats/mtl.h"

#include <string.h>

static float share_of(double number) { return number > 0 ? number < 1 ? (float)number : 1 : 0; }

static bool read_color(Words *words, Vec3 *color) {
    double red, green, blue;
    if (!word_number(words_next(words), &red)) return false;
    if (!word_number(words_next(words), &green) || !word_number(words_next(words), &blue)) green = blue = red;
    *color = (Vec3){share_of(red), share_of(green), share_of(blue)};
    return true;
}

bool mtl_color(Bytes bytes, Word name, Vec3 *color) {
    Words words;
    Error not_text;
    if (!bytes.data || !words_begin(&words, bytes, &not_text)) return false;
    bool inside = false;
    do {
        Word key = words_next(&words);
        if (inside && word_is(key, "Kd")) return read_color(&words, color);
        if (!word_is(key, "newmtl")) continue;
        Word found = word_trimmed(words_rest(&words));
        inside = found.length == name.length && memcmp(found.start, name.start, name.length) == 0;
    } while (words_next_line(&words));
    return false;
}
