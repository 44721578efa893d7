// An image's drawing state: transforms, clips and viewports; and placing one image on another.
#include "base/portable_math.h"
#include "bind/color_field/texture.h"
#include "bind/image/image.h"

static const char VISIT_METATABLE; // its address is a key in the registry

const char *const BLEND_NAMES[] = {"over", "add", NULL};

Point bind_point(lua_State *L, int index) {
    double x = bind_number(L, index, "x");
    return (Point){x, bind_number(L, index + 1, "y")};
}

Point bind_extent(lua_State *L, int index) {
    double width = bind_number(L, index, "the width");
    return (Point){width, bind_number(L, index + 1, "the height")};
}

static int push(lua_State *L) {
    Error error;
    return canvas_push(bind_canvas(L, 1), &error) ? 0 : bind_fail(L, &error);
}

static int pop(lua_State *L) {
    Error error;
    return canvas_pop(bind_canvas(L, 1), &error) ? 0 : bind_fail(L, &error);
}

static int translate(lua_State *L) {
    Canvas *canvas = bind_canvas(L, 1);
    Point by = bind_point(L, 2);
    canvas_transform(canvas, (Transform){1, 0, 0, 1, by.x, by.y});
    return 0;
}

static int scale(lua_State *L) {
    Canvas *canvas = bind_canvas(L, 1);
    double x = bind_number(L, 2, "the scale"), y = lua_isnoneornil(L, 3) ? x : bind_number(L, 3, "the scale");
    canvas_transform(canvas, (Transform){x, 0, 0, y, 0, 0});
    return 0;
}

static int rotate(lua_State *L) {
    Canvas *canvas = bind_canvas(L, 1);
    double angle = bind_number(L, 2, "the angle"), cosine = portable_cos(angle), sine = portable_sin(angle);
    canvas_transform(canvas, (Transform){cosine, sine, -sine, cosine, 0, 0});
    return 0;
}

static int clip(lua_State *L) {
    Canvas *canvas = bind_canvas(L, 1);
    Point at = bind_point(L, 2), size = bind_extent(L, 4);
    canvas_clip(canvas, at.x, at.y, fmax(0, size.x), fmax(0, size.y));
    return 0;
}

typedef struct {
    Canvas *canvas;
    int depth;
} Visit;

static int end_visit(lua_State *L) {
    const Visit *visit = lua_touserdata(L, 1);
    canvas_leave(visit->canvas, visit->depth);
    return 0;
}

// A value to be closed, unlike a protected call, leaves the stack of a failed `draw` for the traceback.
static void leave_on_return(lua_State *L, Canvas *canvas, int slot) {
    *(Visit *)lua_newuserdatauv(L, sizeof(Visit), 0) = (Visit){canvas, canvas->saved.count};
    lua_rawgetp(L, LUA_REGISTRYINDEX, &VISIT_METATABLE);
    lua_setmetatable(L, -2);
    lua_replace(L, slot);
    lua_toclose(L, slot);
}

static int within(lua_State *L) {
    Canvas *canvas = bind_canvas(L, 1);
    Point at = bind_point(L, 2), size = bind_extent(L, 4);
    if (!lua_isfunction(L, 6)) return bind_refuse(L, 6, "what draws within the rectangle", "a function");
    leave_on_return(L, canvas, 5);
    Error error;
    if (!canvas_enter(canvas, at.x, at.y, fmax(0, size.x), fmax(0, size.y), &error))
        return bind_fail(L, &error);
    lua_pushvalue(L, 1);
    lua_insert(L, 7);
    lua_call(L, lua_gettop(L) - 6, LUA_MULTRET);
    return lua_gettop(L) - 5;
}

static int place_image(lua_State *L) {
    bind_color_to_texture(L, 2);
    static const Option options[] = {
        {"width", option_double, offsetof(ImagePlacement, width), .high = 1e15},
        {"height", option_double, offsetof(ImagePlacement, height), .high = 1e15},
        {"smooth", option_boolean, offsetof(ImagePlacement, smooth)},
        {"radius", option_double, offsetof(ImagePlacement, radius), .low = -1e15, .high = 1e15},
        {"opacity", option_double, offsetof(ImagePlacement, opacity), .high = 1},
        {"blend", option_choice, offsetof(ImagePlacement, blend), .choices = BLEND_NAMES},
        {NULL},
    };
    Canvas *canvas = bind_canvas_to_draw_on(L);
    const Image *source = bind_visible_image(L, 2);
    Point at = bind_point(L, 3);
    ImagePlacement place = {at.x, at.y, -1, -1, .opacity = 1, .smooth = true};
    options_read(L, 5, "image:image", options, &place);
    place.radius = fmax(0, place.radius);
    if (place.width < 0 && place.height < 0) place.width = source->width / source->scale;
    if (place.width < 0) place.width = place.height * source->width / source->height;
    if (place.height < 0) place.height = place.width * source->height / source->width;
    Error error;
    bool drawn = canvas_image(canvas, source, &place, &error) &&
                 (!canvas->lines || canvas_image_lines(canvas, bind_canvas(L, 2)->lines, &place, &error));
    return drawn ? 0 : bind_fail(L, &error);
}

void bind_open_canvas(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"push", push}, {"pop", pop},       {"translate", translate}, {"scale", scale}, {"rotate", rotate},
        {"clip", clip}, {"within", within}, {"image", place_image},   {NULL, NULL},
    };
    bind_add_methods(L, &IMAGE_CLASS, methods);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, end_visit);
    lua_setfield(L, -2, "__close");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &VISIT_METATABLE);
}
