// image:save, which chooses a writer by the path's extension.
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "bind/image.h"
#include "files/path.h"
#include "formats/png_write.h"

enum { MOST_TEXTS = 256 };

static int by_key(const void *a, const void *b) {
    return strcmp(((const PngText *)a)->key, ((const PngText *)b)->key);
}

// Sorted, because Lua's order of keys would make the file differ from run to run.
static void option_texts(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    PngPicture *picture = field;
    if (!lua_istable(L, index)) bind_refuse(L, index, name, "a table of strings");
    PngText *texts = bind_scratch(L, MOST_TEXTS, sizeof *texts);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (picture->text_count == MOST_TEXTS) bind_error(L, "%s may have at most %d keys", name, MOST_TEXTS);
        texts[picture->text_count].key = bind_string(L, -2, "each key of text");
        texts[picture->text_count++].value = bind_string(L, -1, "each value of text");
    }
    qsort(texts, picture->text_count, sizeof *texts, by_key);
    picture->texts = texts;
}

static bool write_png(lua_State *L, const Image *image, const char *path, int options, Error *error) {
    PngPicture picture = {image->width, image->height, PNG_PIXELS_COLOR, image->pixels};
    options_read(L, options, "image:save", (const Option[]){{"text", option_texts}, {NULL}}, &picture);
    return png_save(&picture, path, error);
}

// A writer reads its own options from the table at the stack index `options`.
static const struct {
    const char *extension;
    bool (*write)(lua_State *L, const Image *image, const char *path, int options, Error *error);
} WRITERS[] = {
    {".png", write_png},
};

int bind_image_save(lua_State *L) {
    lua_settop(L, 3);
    const Image *image = bind_visible_image(L, 1);
    const char *given = bind_string(L, 2, "the path");
    for (int i = 0; i < COUNT_OF(WRITERS); i++) {
        if (!path_has_extension(given, WRITERS[i].extension)) continue;
        Error error;
        return WRITERS[i].write(L, image, bind_output_path(L, 2), 3, &error) ? 0 : bind_fail(L, &error);
    }
    for (int i = 0; i < COUNT_OF(WRITERS); i++) lua_pushfstring(L, i ? " or %s" : "%s", WRITERS[i].extension);
    lua_concat(L, COUNT_OF(WRITERS));
    return bind_error(L, "cannot save an image as '%.200s'; the name must end in %s", given,
                      lua_tostring(L, -1));
}
