// The image class: making images, and reading, comparing and replacing their pixels.
#include "bind/image/image.h"

#include <inttypes.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/stamp.h"
#include "bind/grid/grid.h"
#include "image/ramp.h"

static void release_state(void *canvas) {
    canvas_release(canvas);
    memory_free(canvas);
}

static const BindClass STATE_CLASS = {"drawing state", NULL, NULL, release_state};

Canvas *bind_canvas(lua_State *L, int index) {
    index = lua_absindex(L, index);
    Image *image = bind_check(L, index, &IMAGE_CLASS);
    lua_getiuservalue(L, index, 1);
    Canvas *canvas = bind_test(L, -1, &STATE_CLASS);
    lua_pop(L, 1);
    if (canvas) return canvas;
    void **slot = bind_new(L, &STATE_CLASS);
    Error error;
    if (!(canvas = memory_alloc(1, sizeof *canvas, &error))) bind_fail(L, &error);
    *canvas = canvas_on(image);
    *slot = canvas;
    lua_setiuservalue(L, index, 1);
    return canvas;
}

Canvas *bind_canvas_to_draw_on(lua_State *L) {
    bind_will_change(L, 1);
    return bind_canvas(L, 1);
}

static const char KEEPS_ALL_LINES; // its address is a key in the registry

static bool keeps_all_lines(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &KEEPS_ALL_LINES);
    bool keeps = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return keeps;
}

bool bind_keep_all_lines(lua_State *L, bool keeps) {
    bool before = keeps_all_lines(L);
    lua_pushboolean(L, keeps);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &KEEPS_ALL_LINES);
    return before;
}

// These two are for a new image on top of the stack.
static LineArt *start_lines(lua_State *L, Color paper) {
    Canvas *canvas = bind_canvas(L, -1);
    Error error;
    if (!(canvas->lines = line_art_new(image_box(canvas->image), paper, &error))) bind_fail(L, &error);
    return canvas->lines;
}

static void copy_lines(lua_State *L, const LineArt *source, PixelBox part) {
    if (!source) return;
    Transform move = {1, 0, 0, 1, -part.left, -part.top};
    PixelBox whole = {0, 0, box_width(part), box_height(part)};
    line_art_place(start_lines(L, source->paper), source, (Placing){&move, whole, {COLOR_WHITE}});
}

const Image *bind_visible_image(lua_State *L, int index) {
    index = lua_absindex(L, index);
    const Canvas *canvas = bind_canvas(L, index);
    if (canvas->state.floor == 0) return canvas->image;
    PixelBox box = box_intersect(canvas->state.viewport, image_box(canvas->image));
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    Image *part = *slot = image_crop(canvas->image, box, &error);
    if (!part) bind_fail(L, &error);
    part->scale = canvas->state.scale;
    copy_lines(L, canvas->lines, box);
    lua_replace(L, index);
    return part;
}

typedef struct {
    Color color;
    double scale;
    bool lines;
} Blank;

static int new_image(lua_State *L) {
    static const Option options[] = {
        {"color", option_color, offsetof(Blank, color)},
        {"scale", option_double, offsetof(Blank, scale), .low = 1.0 / 16, .high = 16},
        {"lines", option_boolean, offsetof(Blank, lines)},
        {NULL},
    };
    int width = (int)bind_integer_in(L, 1, "an image's width", 1, LIMIT_SIDE);
    int height = (int)bind_integer_in(L, 2, "an image's height", 1, LIMIT_SIDE);
    Blank blank = {.scale = 1, .lines = keeps_all_lines(L)};
    options_read(L, 3, "image.new", options, &blank);
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    Image *image = *slot = image_new(width, height, &error);
    if (!image) return bind_fail(L, &error);
    image->scale = blank.scale;
    image_fill(image, image_box(image), blank.color);
    if (blank.lines) start_lines(L, blank.color);
    return 1;
}

typedef struct {
    double range[2];
    Ramp ramp;
    Color void_color;
} Coloring;

static int from_grid(lua_State *L) {
    static const Option options[] = {
        {"range", option_pair, offsetof(Coloring, range)},
        {"ramp", option_ramp, offsetof(Coloring, ramp)},
        {"void", option_color, offsetof(Coloring, void_color)},
        {NULL},
    };
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    Coloring coloring = {0};
    ramp_named(&coloring.ramp, 0);
    const double *range = options_read(L, 2, "grid:image", options, &coloring) & 1 ? coloring.range : NULL;
    if (range && range[0] == range[1])
        return bind_error(L, "the ends of the range must differ, but both are %g", range[0]);
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    *slot = ramp_image(&coloring.ramp, grid, range, coloring.void_color, &error);
    return *slot ? 1 : bind_fail(L, &error);
}

static void push_length(lua_State *L, double length) {
    if (length == floor(length) && length < 1e15)
        lua_pushinteger(L, (lua_Integer)length);
    else
        lua_pushnumber(L, length);
}

static int size(lua_State *L) {
    Point logical = canvas_size(bind_canvas(L, 1));
    push_length(L, logical.x);
    push_length(L, logical.y);
    return 2;
}

static int pixel_size(lua_State *L) {
    const Canvas *canvas = bind_canvas(L, 1);
    lua_pushinteger(L, box_width(canvas->state.viewport));
    lua_pushinteger(L, box_height(canvas->state.viewport));
    push_length(L, canvas->state.scale);
    return 3;
}

// The pixel that arguments 2 and 3 name in the viewport, or NULL if it lies outside `box`.
static Color *pixel_inside(lua_State *L, const Canvas *canvas, PixelBox box) {
    PixelBox viewport = canvas->state.viewport;
    int x = viewport.left + (int)bind_integer_in(L, 2, "the column", 0, box_width(viewport) - 1);
    int y = viewport.top + (int)bind_integer_in(L, 3, "the row", 0, box_height(viewport) - 1);
    bool inside = x >= box.left && x < box.right && y >= box.top && y < box.bottom;
    return inside ? image_row(canvas->image, y) + x : NULL;
}

static int get(lua_State *L) {
    const Canvas *canvas = bind_canvas(L, 1);
    const Color *pixel = pixel_inside(L, canvas, image_box(canvas->image));
    return bind_push_color(L, pixel ? *pixel : (Color){0});
}

static const char REAL_PIXELS[] = "set counts real pixels, of which there are %d x %d here, so a loop over "
                                  "%g x %g %s; loop over canvas:pixel_size() instead";

// A loop over the logical size sets a good share of that rectangle's pixels, and ends at its far corner. One
// over the real size leaves the rectangle in its first row or column. Loops that count from 1 go one further.
static void hint_at_pixel_size(lua_State *L, CanvasState *state) {
    enum { FEWEST = 64, SPARSEST = 16 };
    int column = (int)lua_tointeger(L, 2), row = (int)lua_tointeger(L, 3);
    int columns = box_width(state->viewport), rows = box_height(state->viewport);
    Point size = state->size;
    PixelTally *tally = &state->tally;
    if (state->scale == 1 || tally->is_reported) return;
    if ((column >= columns && column < size.x) || (row >= rows && row < size.y))
        bind_error(L, REAL_PIXELS, columns, rows, size.x, size.y, "runs off the edge");
    tally->count++;
    if (column > tally->last_column) tally->last_column = column;
    if (row > tally->last_row) tally->last_row = row;
    if (tally->count < FEWEST || tally->count * SPARSEST < size.x * size.y) return;
    double across = tally->last_column, down = tally->last_row;
    bool is_inside = across <= size.x && down <= size.y && columns > size.x + 2 && rows > size.y + 2;
    if (!is_inside || across + 1 < 0.95 * size.x || down + 1 < 0.95 * size.y) return;
    tally->is_reported = true;
    bind_hint(L, REAL_PIXELS, columns, rows, size.x, size.y, "fills only a corner");
}

static int set(lua_State *L) {
    Canvas *canvas = bind_canvas_to_draw_on(L);
    hint_at_pixel_size(L, &canvas->state);
    Color *pixel = pixel_inside(L, canvas, canvas->state.clip), color = bind_color(L, 4, "the colour");
    if (pixel) *pixel = color;
    canvas->image->stamp = stamp_new();
    return 0;
}

static int clear(lua_State *L) {
    const Canvas *canvas = bind_canvas_to_draw_on(L);
    Color color = lua_isnoneornil(L, 2) ? (Color){0} : bind_color(L, 2, "the colour");
    image_fill(canvas->image, canvas->state.clip, color);
    if (canvas->lines) line_art_clear(canvas->lines, canvas->state.clip, color);
    return 0;
}

static int copy(lua_State *L) {
    const Image *whole = bind_check(L, 1, &IMAGE_CLASS);
    if (bind_visible_image(L, 1) != whole) {
        lua_settop(L, 1);
        return 1;
    }
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    if (!(*slot = image_copy(whole, &error))) return bind_fail(L, &error);
    copy_lines(L, bind_canvas(L, 1)->lines, image_box(whole));
    return 1;
}

static int bits(lua_State *L) {
    lua_pushinteger(L, image_is_deep(bind_check(L, 1, &IMAGE_CLASS)) ? 16 : 8);
    return 1;
}

static int checksum(lua_State *L) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, image_checksum(bind_visible_image(L, 1)));
    lua_pushstring(L, text);
    return 1;
}

static int difference(lua_State *L) {
    const Image *a = bind_visible_image(L, 1), *b = bind_visible_image(L, 2);
    int tolerance = lua_isnoneornil(L, 3) ? 0 : (int)bind_integer_in(L, 3, "the tolerance", 0, 255);
    void **slot = bind_new(L, &IMAGE_CLASS);
    ImageDifference found;
    Error error;
    if (!(*slot = image_difference(a, b, tolerance, &found, &error))) return bind_fail(L, &error);
    lua_pushinteger(L, found.largest);
    lua_pushinteger(L, (lua_Integer)found.count);
    lua_rotate(L, -3, 2);
    return 3;
}

static void release(void *image) { image_free(image); }

static const luaL_Reg METHODS[] = {
    {"size", size},         {"pixel_size", pixel_size}, {"get", get},
    {"set", set},           {"clear", clear},           {"copy", copy},
    {"checksum", checksum}, {"difference", difference}, {"bits", bits},
    {NULL, NULL},
};

const BindClass IMAGE_CLASS = {"image", METHODS, NULL, release};

void bind_open_image_class(lua_State *L) {
    bind_class(L, &IMAGE_CLASS);
    bind_class(L, &STATE_CLASS);
    bind_add_methods(L, &GRID_CLASS, (luaL_Reg[]){{"image", from_grid}, {NULL, NULL}});
    lua_newtable(L);
    luaL_setfuncs(L, (luaL_Reg[]){{"new", new_image}, {"from_grid", from_grid}, {NULL, NULL}}, 0);
    lua_setfield(L, -2, "image");
}
