// SDL2_ttf measures and places glyphs in whole pixels. So advances come from a very large copy of each font,
// and a glyph is drawn several times too large, then averaged down at the fraction of a pixel where it is
// wanted.
#include "image/font.h"

#include <SDL_ttf.h>

#include "base/memory.h"
#include "base/role.h"
#include "files/path.h"
#include "files/read.h"
#include "platform/fonts.h"
#include "platform/thread.h"

enum {
    METRIC_SIZE = 2048,
    LARGEST_OVERSAMPLED = 96 * GLYPH_STEPS,
    ASCII = 128,
    CACHE_SLOTS = 8192,
    CACHE_BYTES = 6 << 20,
    MOST_BORROWED = 8,
    BLOCK = 128, // code points, which a font tends to have all or none of
    LAST_CODE = 0x10ffff,
};

static const char *const FILES[FACE_COUNT] = {"fonts/Inter-Regular.otf", "fonts/Inter-SemiBold.otf",
                                              "fonts/Inter-Italic.otf", "fonts/JetBrainsMono-Regular.ttf"};

typedef struct {
    Bytes file;
    TTF_Font *measuring, *drawing;
    int drawing_size;
    int advances[ASCII];            // 0 until known
    int16_t kernings[ASCII][ASCII]; // doubled, with 1 added once known
} Font;

typedef struct {
    uint64_t key; // 0 in an empty slot
    Glyph glyph;
} CacheSlot;

// A script that draws a great deal of text must not hold up the workbench, so each has its own.
typedef struct {
    Font fonts[FACE_COUNT];
    CacheSlot cache[CACHE_SLOTS];
    int cached_count;
    size_t cached_bytes;
} Typecase;

static Typecase typecases[ROLE_COUNT];
// The workbench borrows the system's fonts, so that people can read what they type. Scripts never do, since
// their pictures are the same everywhere.
static Font borrowed[MOST_BORROWED];
static int borrowed_count;
static bool is_lacking[LAST_CODE / BLOCK + 1];
static Mutex lock; // FreeType opens and closes one font at a time

static void close_font(Font *font) {
    if (font->measuring) TTF_CloseFont(font->measuring);
    if (font->drawing) TTF_CloseFont(font->drawing);
    memory_free(font->file.data);
    memset(font, 0, sizeof *font);
}

static TTF_Font *open_copy(SDL_RWops *file) {
    TTF_Font *copy = file ? TTF_OpenFontRW(file, 1, METRIC_SIZE) : NULL;
    if (copy) TTF_SetFontHinting(copy, TTF_HINTING_NONE);
    return copy;
}

static Font *open_font(Face face, Error *error) {
    Font *font = &typecases[thread_role].fonts[face];
    if (font->drawing) return font;
    char path[PATH_SIZE];
    Bytes file;
    if (!path_join(files_home(), FILES[face], path, error) || !files_read(path, &file, error)) return NULL;
    font->file = file;
    mutex_lock(&lock);
    if (TTF_WasInit() || TTF_Init() == 0)
        font->measuring = open_copy(SDL_RWFromConstMem(file.data, (int)file.size));
    if (font->measuring) font->drawing = open_copy(SDL_RWFromConstMem(file.data, (int)file.size));
    if (!font->drawing) {
        error_set(error, "cannot use the font %s: %s", path, TTF_GetError());
        close_font(font);
    }
    mutex_unlock(&lock);
    return font->drawing ? font : NULL;
}

static bool borrow(Font *font, uint32_t code) {
    SDL_RWops *file;
    for (int choice = 0; !font->drawing && (file = system_font_open(code, choice)); choice++) {
        mutex_lock(&lock);
        font->measuring = open_copy(file);
        if (font->measuring && TTF_GlyphIsProvided32(font->measuring, code))
            font->drawing = open_copy(system_font_open(code, choice));
        if (!font->drawing) close_font(font);
        mutex_unlock(&lock);
    }
    return font->drawing != NULL;
}

static Font *borrowed_with(uint32_t code) {
    if (!thread_is_interface() || code > LAST_CODE) return NULL;
    for (Font *font = borrowed; font < borrowed + borrowed_count; font++)
        if (TTF_GlyphIsProvided32(font->measuring, code)) return font;
    if (borrowed_count == MOST_BORROWED || is_lacking[code / BLOCK]) return NULL;
    is_lacking[code / BLOCK] = !borrow(&borrowed[borrowed_count], code);
    return is_lacking[code / BLOCK] ? NULL : &borrowed[borrowed_count++];
}

// The face's own font, unless only the other family or the system has the glyph.
static Font *font_with(Face face, uint32_t code, Error *error) {
    Font *font = open_font(face, error);
    if (!font || code < ASCII || TTF_GlyphIsProvided32(font->measuring, code)) return font;
    Font *other = open_font(face == FACE_MONO ? FACE_REGULAR : FACE_MONO, error);
    if (!other || TTF_GlyphIsProvided32(other->measuring, code)) return other;
    other = borrowed_with(code);
    return other ? other : font;
}

bool font_has_glyph(uint32_t code, bool *has, Error *error) {
    const Font *font = font_with(FACE_MONO, code, error);
    *has = font && TTF_GlyphIsProvided32(font->measuring, code);
    return font != NULL;
}

static int advance_of(Font *font, uint32_t code) {
    int advance = code < ASCII ? font->advances[code] : 0;
    if (advance == 0) TTF_GlyphMetrics32(font->measuring, code, NULL, NULL, NULL, NULL, &advance);
    if (code < ASCII) font->advances[code] = advance;
    return advance;
}

// Other marks are left out because Inter joins pairs of them, such as "->", into one glyph.
static bool is_kerned(uint32_t code) {
    return code < ASCII && (SDL_isalnum((int)code) || code == '.' || code == ',' || code == '\'');
}

static int width_of_pair(Font *font, char first, char second, bool kerned) {
    int width = 0;
    TTF_SetFontKerning(font->measuring, kerned);
    TTF_SizeUTF8(font->measuring, (char[]){' ', first, second, ' ', '\0'}, &width, NULL);
    return width;
}

// Only whole strings are measured with the font's own kerning tables.
static int kerning_of(Font *font, uint32_t first, uint32_t second) {
    int16_t *known = &font->kernings[first][second];
    if (*known == 0) {
        int kerning = width_of_pair(font, (char)first, (char)second, true) -
                      width_of_pair(font, (char)first, (char)second, false);
        *known = (int16_t)(2 * kerning + 1);
    }
    return (*known - 1) / 2;
}

bool font_advance(Face face, uint32_t previous, uint32_t code, double *kerning, double *advance,
                  Error *error) {
    Font *font = font_with(face, code, error);
    if (!font) return false;
    bool kerned = face != FACE_MONO && is_kerned(previous) && is_kerned(code);
    *kerning = kerned ? (double)kerning_of(font, previous, code) / METRIC_SIZE : 0;
    *advance = (double)advance_of(font, code) / METRIC_SIZE;
    return true;
}

static int floor_divide(int a, int b) { return a / b - (a % b < 0); }

// `left` and `top` place the picture's corner from the pen, in its own pixels, `factor` of which make a real
// one.
static void average_down(const SDL_Surface *picture, int left, int top, int factor, Glyph *glyph) {
    for (int row = 0; row < glyph->height; row++) {
        for (int column = 0; column < glyph->width; column++) {
            int sum = 0;
            for (int part = 0; part < factor * factor; part++) {
                int x = (glyph->left + column) * factor + part % factor - left;
                int y = (glyph->top + row) * factor + part / factor - top;
                if (x >= 0 && x < picture->w && y >= 0 && y < picture->h)
                    sum += ((const uint8_t *)picture->pixels)[y * picture->pitch + x];
            }
            glyph->coverages[row * glyph->width + column] = sum / (factor * factor);
        }
    }
}

static bool render_glyph(Font *font, uint32_t code, int size, int shift, Glyph *glyph, Error *error) {
    int factor = size <= LARGEST_OVERSAMPLED ? GLYPH_STEPS : 1;
    size = (size * factor + GLYPH_STEPS / 2) / GLYPH_STEPS;
    shift = shift * factor / GLYPH_STEPS;
    if (size != font->drawing_size) TTF_SetFontSize(font->drawing, font->drawing_size = size);

    int left = 0, right = 0, below = 0, above = 0;
    TTF_GlyphMetrics32(font->drawing, code, &left, &right, &below, &above, NULL);
    *glyph = (Glyph){0};
    if (right <= left || above <= below) return true;
    // With these two colours, the picture's bytes are coverages.
    SDL_Surface *picture = TTF_RenderGlyph32_Shaded(font->drawing, code, (SDL_Color){255, 255, 255, 255},
                                                    (SDL_Color){0, 0, 0, 255});
    if (!picture) return true; // a mark with no width of its own

    glyph->left = floor_divide(left + shift, factor);
    glyph->top = floor_divide(-above, factor);
    glyph->width = floor_divide(right + shift, factor) + 1 - glyph->left;
    glyph->height = floor_divide(-below, factor) + 1 - glyph->top;
    glyph->coverages = memory_alloc(glyph->width, glyph->height, error);
    if (glyph->coverages)
        average_down(picture, SDL_min(left, 0) + shift, -SDL_max(above, TTF_FontAscent(font->drawing)),
                     factor, glyph);
    SDL_FreeSurface(picture);
    return glyph->coverages != NULL;
}

static void empty_cache(Typecase *own) {
    for (int slot = 0; slot < CACHE_SLOTS; slot++) memory_free(own->cache[slot].glyph.coverages);
    memset(own->cache, 0, sizeof own->cache);
    own->cached_count = 0;
    own->cached_bytes = 0;
}

const Glyph *font_glyph(Face face, uint32_t code, int size, int shift, Error *error) {
    Typecase *own = &typecases[thread_role];
    if (own->cached_count > CACHE_SLOTS / 2 || own->cached_bytes > CACHE_BYTES) empty_cache(own);
    uint64_t key = (uint64_t)size << 40 | (uint64_t)shift << 36 | (uint64_t)face << 32 | code;
    size_t slot = (key * 0x9e3779b97f4a7c15U >> 51) % CACHE_SLOTS;
    while (own->cache[slot].key != 0 && own->cache[slot].key != key) slot = (slot + 1) % CACHE_SLOTS;
    if (own->cache[slot].key == key) return &own->cache[slot].glyph;

    Font *font = font_with(face, code, error);
    Glyph glyph;
    if (!font || !render_glyph(font, code, size, shift, &glyph, error)) return NULL;
    own->cache[slot] = (CacheSlot){key, glyph};
    own->cached_count++;
    own->cached_bytes += (size_t)glyph.width * glyph.height;
    return &own->cache[slot].glyph;
}

void font_release(void) {
    for (Typecase *each = typecases; each < typecases + ROLE_COUNT; each++) {
        empty_cache(each);
        for (int face = 0; face < FACE_COUNT; face++) close_font(&each->fonts[face]);
    }
    while (borrowed_count > 0) close_font(&borrowed[--borrowed_count]);
    if (TTF_WasInit()) TTF_Quit();
}
