// Drawing shapes, paths and batches from Lua.
#include "base/cancel.h"
#include "bind/grid/grid.h"
#include "bind/image/dots.h"
#include "bind/image/image.h"
#include "bind/image/style.h"

enum { ITEMS_PER_POLL = 256 };

static int draw(lua_State *L, Canvas *canvas, const Style *style) {
    Error error;
    return canvas_draw_path(canvas, style, &error) ? 0 : bind_fail(L, &error);
}

static int draw_styled(lua_State *L, Canvas *canvas, int index, const char *call, ShapeKind kind) {
    Style style = STYLE_DEFAULTS;
    settle_colors(&style, options_read(L, index, call, STYLE_OPTIONS, &style), kind);
    return draw(L, canvas, &style);
}

static int rect(lua_State *L) {
    Canvas *canvas = bind_canvas_to_draw_on(L);
    Point at = bind_point(L, 2), size = bind_extent(L, 4);
    Style style = STYLE_DEFAULTS;
    style.pen.join = JOIN_MITER;
    settle_colors(&style, options_read(L, 6, "image:rect", STYLE_OPTIONS, &style), SHAPE_CLOSED);
    Error error;
    return canvas_rect(canvas, at.x, at.y, size.x, size.y, &style, &error) ? 0 : bind_fail(L, &error);
}

// Noise is signed, so a radius made from it is often negative. Such a shape is left out.
static double radius_at(lua_State *L, int index) {
    return bind_number_in(L, index, "the radius", -1e15, 1e15);
}

static int circle(lua_State *L) {
    Canvas *canvas = bind_canvas_to_draw_on(L);
    Point center = bind_point(L, 2);
    double radius = radius_at(L, 4);
    path_ellipse(canvas_begin_path(canvas), center, (Point){radius, radius});
    return draw_styled(L, canvas, 5, "image:circle", SHAPE_CLOSED);
}

static int ellipse(lua_State *L) {
    Canvas *canvas = bind_canvas_to_draw_on(L);
    Point center = bind_point(L, 2), radii = {radius_at(L, 4), radius_at(L, 5)};
    path_ellipse(canvas_begin_path(canvas), center, radii);
    return draw_styled(L, canvas, 6, "image:ellipse", SHAPE_CLOSED);
}

static int line(lua_State *L) {
    Canvas *canvas = bind_canvas_to_draw_on(L);
    Path *path = canvas_begin_path(canvas);
    path_move(path, bind_point(L, 2));
    path_line(path, bind_point(L, 4));
    return draw_styled(L, canvas, 6, "image:line", SHAPE_STRAIGHT);
}

static double number_in_list(lua_State *L, int list, int position, const char *name) {
    bool is_number = lua_rawgeti(L, list, position) == LUA_TNUMBER;
    double number = lua_tonumber(L, -1);
    if (!is_number || !isfinite(number))
        bind_number(L, -2, lua_pushfstring(L, "item %d of %s", position, name));
    lua_pop(L, 1);
    return number;
}

// Argument 2: a flat list of numbers, or a list of {x, y}.
typedef struct {
    int count;
    bool paired;
} Points;

// `each` is how many points make one dot or line.
static Points read_points(lua_State *L, int each) {
    int length = bind_list(L, 2, "the points");
    bool paired = lua_rawgeti(L, 2, 1) == LUA_TTABLE;
    lua_pop(L, 1);
    if (paired && length % each != 0)
        bind_error(L, "the points must hold two {x, y} for each line, not %d in all", length);
    if (!paired && length % (2 * each) != 0)
        bind_error(L, "the points must hold %d numbers for each %s, not %d in all", 2 * each,
                   each == 1 ? "point" : "line", length);
    return (Points){paired ? length : length / 2, paired};
}

// Counts from 0.
static Point point_at(lua_State *L, Points points, int i) {
    double xy[2];
    if (points.paired) {
        lua_rawgeti(L, 2, i + 1);
        bind_numbers(L, lua_gettop(L), "each point", 2, xy);
        lua_pop(L, 1);
    } else {
        for (int axis = 0; axis < 2; axis++) xy[axis] = number_in_list(L, 2, 2 * i + axis + 1, "the points");
    }
    return (Point){xy[0], xy[1]};
}

static Canvas *trace_points(lua_State *L) {
    Canvas *canvas = bind_canvas_to_draw_on(L);
    Points list = read_points(L, 1);
    Path *path = canvas_begin_path(canvas);
    for (int i = 0; i < list.count; i++) path_line(path, point_at(L, list, i));
    return canvas;
}

static int polyline(lua_State *L) { return draw_styled(L, trace_points(L), 3, "image:polyline", SHAPE_OPEN); }

static int polygon(lua_State *L) {
    Canvas *canvas = trace_points(L);
    path_close(&canvas->path);
    return draw_styled(L, canvas, 3, "image:polygon", SHAPE_CLOSED);
}

// Adds the command that is on top of the stack.
static void add_command(lua_State *L, Path *path) {
    enum { MOVE, LINE, QUAD, CUBIC, ARC, CLOSE };
    static const char *const names[] = {"move", "line", "quad", "cubic", "arc", "close", NULL};
    static const int lengths[] = {2, 2, 4, 6, 5, 0};
    int list = lua_gettop(L), length = bind_list(L, list, "each of a path's commands") - 1;
    lua_rawgeti(L, list, 1);
    int command = bind_choice(L, list + 1, "a path's command", names);
    if (length != lengths[command])
        bind_error(L, "the command '%s' takes %d numbers, not %d", names[command], lengths[command], length);
    double n[6] = {0};
    for (int i = 0; i < length; i++) n[i] = number_in_list(L, list, i + 2, "a path's command");
    Point a = {n[0], n[1]}, b = {n[2], n[3]};
    switch (command) {
    case MOVE: path_move(path, a); break;
    case LINE: path_line(path, a); break;
    case QUAD: path_quad(path, a, b); break;
    case CUBIC: path_cubic(path, a, b, (Point){n[4], n[5]}); break;
    case ARC: path_arc(path, a, n[2], n[3], n[4] - n[3]); break;
    default: path_close(path);
    }
    lua_settop(L, list - 1);
}

static void poll_now_and_then(lua_State *L, int item) {
    Error error;
    if (item % ITEMS_PER_POLL == ITEMS_PER_POLL - 1 && !cancel_poll(&error)) bind_fail(L, &error);
}

static int draw_commands(lua_State *L) {
    Canvas *canvas = bind_canvas_to_draw_on(L);
    int count = bind_pure_list(L, 2, "the commands");
    Path *path = canvas_begin_path(canvas);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, 2, i + 1);
        add_command(L, path);
        poll_now_and_then(L, i);
    }
    return draw_styled(L, canvas, 3, "image:path", SHAPE_OPEN);
}

static void check_one_each(lua_State *L, int list, const char *name, int count) {
    if (list && bind_list(L, list, name) != count)
        bind_error(L, "%s must hold one item for each of the %d, not %d", name, count,
                   (int)lua_rawlen(L, list));
}

static Style style_of_item(lua_State *L, const Batch *batch, int position, bool dots) {
    Style style = batch->style;
    if (batch->colors) {
        lua_rawgeti(L, batch->colors, position);
        *(dots ? &style.fill : &style.stroke) = bind_color(L, -1, "each of colors");
        lua_pop(L, 1);
    }
    if (batch->opacities) {
        lua_rawgeti(L, batch->opacities, position);
        style.opacity *= bind_channel(L, -1, "each of opacities");
        lua_pop(L, 1);
    }
    if (batch->sizes)
        *(dots ? &style.radius : &style.pen.width) =
            clamp_between(number_in_list(L, batch->sizes, position, "sizes"), dots ? -1 : 0, 1e15);
    return style;
}

static int draw_batch(lua_State *L, bool dots) {
    Canvas *canvas = bind_canvas_to_draw_on(L);
    int each = dots ? 1 : 2;
    Points list = read_points(L, each);
    int count = list.count / each;
    Batch batch = bind_read_batch(L, 3, dots);
    check_one_each(L, batch.colors, "colors", count);
    check_one_each(L, batch.opacities, "opacities", count);
    check_one_each(L, batch.sizes, "sizes", count);
    for (int i = 0; i < count; i++) {
        Style style = style_of_item(L, &batch, i + 1, dots);
        Path *path = canvas_begin_path(canvas);
        Point first = point_at(L, list, each * i);
        if (dots) {
            path_ellipse(path, first, (Point){style.radius, style.radius});
        } else {
            path_move(path, first);
            path_line(path, point_at(L, list, each * i + 1));
        }
        draw(L, canvas, &style);
        poll_now_and_then(L, i);
    }
    return 0;
}

static int points(lua_State *L) {
    return bind_test(L, 2, &GRID_CLASS) ? bind_draw_dots(L) : draw_batch(L, true);
}
static int lines(lua_State *L) { return draw_batch(L, false); }

const luaL_Reg CANVAS_SHAPE_METHODS[] = {
    {"rect", rect},         {"circle", circle},   {"ellipse", ellipse},    {"line", line},
    {"polyline", polyline}, {"polygon", polygon}, {"path", draw_commands}, {"points", points},
    {"lines", lines},       {NULL, NULL},
};
