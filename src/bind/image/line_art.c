// Plots the lines that an image has kept, for the SVG writer.
#include "base/memory.h"
#include "bind/image/image.h"
#include "image/line_art/plot.h"

static void release_plot(void *plot) {
    plot_release(plot);
    memory_free(plot);
}

static const BindClass PLOT_CLASS = {"plot", NULL, NULL, release_plot};

static int keep_all_lines(lua_State *L) {
    lua_pushboolean(L, bind_keep_all_lines(L, bind_boolean(L, 1, "on")));
    return 1;
}

static const LineArt *lines_of(lua_State *L) {
    bind_visible_image(L, 1);
    return bind_canvas(L, 1)->lines;
}

static void push_opaque(lua_State *L, Color color) {
    color.a = 255;
    bind_push_color(L, color);
}

// Sets a field of the table on top of the stack.
static void set_number(lua_State *L, const char *name, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, name);
}

static int survey_lines(lua_State *L) {
    const LineArt *art = lines_of(L);
    if (!art) return 0;
    lua_settop(L, 1);
    enum { SURVEY = 2, COLORS, USES };
    for (int i = SURVEY; i <= USES; i++) lua_newtable(L);
    for (int i = 0, colors = 0; i < art->marks.count; i++) {
        const Mark *mark = (const Mark *)art->marks.items + i;
        if (mark->kind == MARK_FILL && mark->is_paper) continue;
        push_opaque(L, mark->color);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, USES) == LUA_TNIL) {
            lua_pushvalue(L, -2);
            lua_rawseti(L, COLORS, ++colors);
        }
        lua_pushnumber(L, lua_tonumber(L, -1) + mark->count);
        lua_replace(L, -2);
        lua_rawset(L, USES);
    }
    lua_setfield(L, SURVEY, "uses");
    lua_setfield(L, SURVEY, "colors");
    lua_pushboolean(L, art->has_pixels);
    lua_setfield(L, SURVEY, "has_pixels");
    if (art->paper.a == 0) return 1;
    push_opaque(L, art->paper);
    lua_setfield(L, SURVEY, "paper");
    return 1;
}

static void push_stroke(lua_State *L, const Spot *spots, int count) {
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (int i = 0; i < count; i++) {
        enum { LONGEST = 48 };
        int x = spots[i].x, y = spots[i].y;
        luaL_addsize(&text,
                     snprintf(luaL_prepbuffsize(&text, LONGEST), LONGEST, "%s%d.%02d,%d.%02d", i ? " " : "",
                              x / STEPS_PER_MM, x % STEPS_PER_MM, y / STEPS_PER_MM, y % STEPS_PER_MM));
    }
    luaL_pushresult(&text);
}

static void push_layer(lua_State *L, const Plot *plot, const PlotPen *pen) {
    lua_createtable(L, pen->route.strokes.count, 1);
    for (int i = 0; i < pen->route.strokes.count; i++) {
        Stroke stroke = ((const Stroke *)pen->route.strokes.items)[i];
        push_stroke(L, (const Spot *)pen->route.spots.items + stroke.first, stroke.count);
        lua_rawseti(L, -2, i + 1);
    }
    if (pen->length > 0) set_number(L, "width", pen->widths / pen->length * plot->scale);
}

static void push_text(lua_State *L, const Plot *plot, const LineArt *art, const Mark *mark) {
    Transform page = {plot->scale, 0, 0, plot->scale, plot->corner.x, plot->corner.y};
    Transform t = transform_compose(&page, mark->placing);
    bind_push_numbers(L, (double[]){t.xx, t.yx, t.xy, t.yy, t.dx, t.dy}, 6);
    lua_pushlstring(L, (const char *)art->text.items + mark->first, mark->count);
    lua_setfield(L, -2, "text");
    set_number(L, "size", mark->size);
    set_number(L, "face", mark->face + 1);
    set_number(L, "align", mark->align + 1);
    set_number(L, "pen", plot_pen_for(plot, mark->color) + 1);
}

static void option_pens(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    Plot *plot = field;
    int count = bind_pure_list(L, index, name);
    if (count < 1 || count > PLOT_MAX_PENS)
        bind_error(L, "%s must list 1 to %d colours", name, PLOT_MAX_PENS);
    for (; plot->pen_count < count; plot->pen_count++) {
        lua_rawgeti(L, index, plot->pen_count + 1);
        plot->pens[plot->pen_count].color = bind_color(L, -1, "each of pens");
        lua_pop(L, 1);
    }
}

static int plot_lines(lua_State *L) {
    static const Option options[] = {
        {"scale", option_double, offsetof(Plot, scale), .low = 1e-9, .high = 1e4, .required = true},
        {"corner", option_pair, offsetof(Plot, corner), .high = 1e4},
        {"hatch", option_double, offsetof(Plot, hatch), .low = 0.05, .high = 1e4},
        {"pens", option_pens, 0, .required = true},
        {NULL},
    };
    const LineArt *art = lines_of(L);
    if (!art) return bind_error(L, "this image has kept no lines");
    void **slot = bind_new(L, &PLOT_CLASS);
    Error error;
    Plot *plot = *slot = memory_zeroed(1, sizeof *plot, &error);
    if (!plot) return bind_fail(L, &error);
    options_read(L, 2, "save", options, plot);
    if (fmax(art->whole.high.x, art->whole.high.y) * plot->scale > 2e4)
        return bind_error(L, "the page is too large");
    if (!plot_make(plot, art, &error)) return bind_fail(L, &error);
    lua_createtable(L, plot->pen_count, 0);
    for (int i = 0; i < plot->pen_count; i++) {
        push_layer(L, plot, &plot->pens[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_createtable(L, plot->texts.count, 0);
    for (int i = 0; i < plot->texts.count; i++) {
        int mark = ((const int *)plot->texts.items)[plot->texts.count - 1 - i];
        push_text(L, plot, art, (const Mark *)art->marks.items + mark);
        lua_rawseti(L, -2, i + 1);
    }
    return 2;
}

void bind_open_line_art(lua_State *L) {
    static const luaL_Reg functions[] = {{"keep_all_lines", keep_all_lines},
                                         {"survey_lines", survey_lines},
                                         {"plot_lines", plot_lines},
                                         {NULL, NULL}};
    bind_class(L, &PLOT_CLASS);
    luaL_getsubtable(L, -1, "support");
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}
