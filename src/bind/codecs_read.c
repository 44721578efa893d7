// The codecs that read a file into a grid, an image or a mesh.
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "bind/codecs.h"
#include "bind/grid.h"
#include "bind/image.h"
#include "bind/mesh.h"
#include "files/path.h"
#include "formats/asc.h"
#include "formats/csv.h"
#include "formats/exr.h"
#include "formats/jpeg.h"
#include "formats/levels.h"
#include "formats/obj_read.h"
#include "formats/png_read.h"

static const size_t LARGEST_FILE = (size_t)1 << 31, LARGEST_RAW = (size_t)2 * LIMIT_SIDE * LIMIT_SIDE;
static const size_t LARGEST_MTL = 1 << 24;

static void release_png(void *file) {
    png_file_release(file);
    memory_free(file);
}

static const BindClass PNG_CLASS = {"png", NULL, NULL, release_png};

void bind_open_codec_readers(lua_State *L) { bind_class(L, &PNG_CLASS); }

static _Noreturn int fail_to_load(lua_State *L, const Error *error) {
    if (error->kind != ERROR_INPUT) bind_fail(L, error);
    bind_error(L, "cannot load '%s': %s", path_shown(lua_tostring(L, 1)), error->message);
}

// Reads the file that the first argument names. A block on the stack owns the bytes.
static Bytes read_file(lua_State *L, size_t largest) {
    const char *path = bind_string(L, 1, "the path");
    lua_settop(L, 3);
    void **slot = bind_new_block(L);
    Bytes bytes;
    Error error;
    if (!files_read_up_to(path, largest, &bytes, &error)) bind_fail(L, &error);
    *slot = bytes.data;
    if (bytes.size == 0) fail_to_load(L, &(Error){ERROR_INPUT, "it is empty"});
    return bytes;
}

static int read_grid_with(lua_State *L, Grid *(*reader)(Bytes, Error *), size_t largest) {
    Bytes bytes = read_file(L, largest);
    void **slot = bind_new_grid(L, "load");
    Error error;
    return (*slot = reader(bytes, &error)) ? 1 : fail_to_load(L, &error);
}

static int read_asc(lua_State *L) { return read_grid_with(L, asc_read, LARGEST_FILE); }
static int read_csv(lua_State *L) { return read_grid_with(L, csv_read, LARGEST_FILE); }
static int read_hgt(lua_State *L) { return read_grid_with(L, levels_read_hgt, LARGEST_RAW); }

static int read_raw(lua_State *L) {
    int size[2] = {0, 0};
    if (!lua_isnoneornil(L, 2)) option_size(L, 2, "the size", &(Option){0}, size);
    Bytes bytes = read_file(L, LARGEST_RAW);
    void **slot = bind_new_grid(L, "load");
    Error error;
    return (*slot = levels_read_raw(bytes, size[0], size[1], &error)) ? 1 : fail_to_load(L, &error);
}

static int read_exr(lua_State *L) {
    Bytes bytes = read_file(L, LARGEST_FILE);
    void **slot = bind_new_grid(L, "load");
    char note[EXR_NOTE_SIZE];
    Error error;
    if (!(*slot = exr_read(bytes, note, &error))) return fail_to_load(L, &error);
    lua_pushstring(L, note[0] ? note : NULL);
    return 2;
}

static PngFile *decode_png(lua_State *L, Bytes bytes) {
    void **slot = bind_new(L, &PNG_CLASS);
    Error error;
    PngFile *file = *slot = memory_zeroed(1, sizeof *file, &error);
    if (!file || !png_file_read(file, bytes, &error)) fail_to_load(L, &error);
    return file;
}

static void push_texts(lua_State *L, const char *texts) {
    lua_newtable(L);
    while (*texts) {
        const char *value = texts + strlen(texts) + 1;
        lua_pushstring(L, value);
        lua_setfield(L, -2, texts);
        texts = value + strlen(value) + 1;
    }
}

static int read_png_heights(lua_State *L) {
    HeightEncoding encoding =
        lua_isnoneornil(L, 2) ? HEIGHTS_UNSTATED : bind_choice(L, 2, "encoding", HEIGHT_ENCODING_NAMES);
    const PngFile *file = decode_png(L, read_file(L, LARGEST_FILE));
    void **slot = bind_new_grid(L, "load");
    Error error;
    if (!(*slot = png_file_heights(file, encoding, &error))) return fail_to_load(L, &error);
    push_texts(L, file->texts);
    lua_pushinteger(L, file->top);
    return 3;
}

static int read_image(lua_State *L) {
    Bytes bytes = read_file(L, LARGEST_FILE);
    const PngFile *file = jpeg_has_signature(bytes) ? NULL : decode_png(L, bytes);
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    if (!(*slot = file ? png_file_image(file, &error) : jpeg_image(bytes, &error)))
        return fail_to_load(L, &error);
    push_texts(L, file ? file->texts : "");
    return 2;
}

// A library that is missing, or that the sandbox hides, only means that there are no colours.
static bool find_mtl(void *obj_path, const char *name, Bytes *bytes, Error *error) {
    char folder[PATH_MAX], path[PATH_MAX];
    path_folder(obj_path, folder);
    return (path_join(folder, name, path, error) && files_read_up_to(path, LARGEST_MTL, bytes, error)) ||
           error->kind == ERROR_INPUT;
}

static int read_obj(lua_State *L) {
    Bytes bytes = read_file(L, LARGEST_FILE);
    char path[PATH_MAX];
    Error error;
    void **slot = bind_new(L, &MESH_CLASS);
    if (path_resolve(lua_tostring(L, 1), path, &error)) *slot = obj_read(bytes, find_mtl, path, &error);
    return *slot ? 1 : fail_to_load(L, &error);
}

const luaL_Reg CODEC_READERS[] = {
    {"read_asc", read_asc}, {"read_csv", read_csv},     {"read_hgt", read_hgt},
    {"read_raw", read_raw}, {"read_exr", read_exr},     {"read_png_heights", read_png_heights},
    {"read_obj", read_obj}, {"read_image", read_image}, {NULL, NULL},
};
