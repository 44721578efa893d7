// nb.color, and reading ramps.
#include <string.h>

#include "bind/image/image.h"
#include "image/ramp.h"

int bind_push_color(lua_State *L, Color color) {
    char text[COLOR_TEXT_SIZE];
    color_format(color, text);
    lua_pushstring(L, text);
    return 1;
}

// Reads the { position, colour } on top of the stack.
static void read_stop(lua_State *L, Ramp *ramp, int stop) {
    int pair = lua_gettop(L);
    if (!lua_istable(L, pair) || lua_rawlen(L, pair) != 2)
        bind_refuse(L, pair, "each of a ramp's stops", "{ position, colour }");
    lua_rawgeti(L, pair, 1);
    lua_rawgeti(L, pair, 2);
    ramp->positions[stop] =
        bind_number_in(L, pair + 1, "a stop's position", stop ? ramp->positions[stop - 1] : 0, 1);
    ramp->colors[stop] = bind_color(L, pair + 2, "a stop's colour");
    lua_settop(L, pair);
}

void option_ramp(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    Ramp *ramp = field;
    if (!lua_istable(L, index)) {
        bool is_gray = lua_type(L, index) == LUA_TSTRING && strcmp(bind_string(L, index, name), "gray") == 0;
        ramp_named(ramp, is_gray ? 0 : bind_choice(L, index, name, RAMP_NAMES));
        return;
    }
    ramp->count = bind_pure_list(L, index, name);
    if (ramp->count < 1 || ramp->count > RAMP_MAX_STOPS)
        bind_error(L, "%s must have 1 to %d colours, not %d", name, RAMP_MAX_STOPS, ramp->count);
    ramp_space_evenly(ramp);
    bool placed = false;
    for (int stop = 0; stop < ramp->count; stop++) {
        if (lua_rawgeti(L, index, stop + 1) == LUA_TTABLE && stop == 0) placed = true;
        if (placed)
            read_stop(L, ramp, stop);
        else
            ramp->colors[stop] = bind_color(L, -1, "each of a ramp's colours");
        lua_pop(L, 1);
    }
}

double bind_channel(lua_State *L, int index, const char *name) {
    static const double MOST_OVERSHOOT =
        2; // noise overshoots a little; more is a level of 255, or a percentage
    double channel = bind_number(L, index, name);
    if (channel > MOST_OVERSHOOT)
        bind_error(L, "%s must be from 0 to 1, not %.14g; divide by 255 or 100, or clamp it with math.min",
                   name, channel);
    return clamp_between(channel, 0, 1);
}

static double alpha_at(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? 1 : bind_channel(L, index, "the alpha");
}

static int rgb(lua_State *L) {
    double red = bind_channel(L, 1, "red"), green = bind_channel(L, 2, "green"),
           blue = bind_channel(L, 3, "blue");
    return bind_push_color(
        L, (Color){color_level(red), color_level(green), color_level(blue), color_level(alpha_at(L, 4))});
}

static int hsl(lua_State *L) {
    double hue = bind_number(L, 1, "the hue"), saturation = bind_channel(L, 2, "the saturation");
    double lightness = bind_channel(L, 3, "the lightness");
    return bind_push_color(L, color_from_hsl(hue, saturation, lightness, alpha_at(L, 4)));
}

static int channels(lua_State *L) {
    Color color = bind_color(L, 1, "the colour");
    const uint8_t levels[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++) lua_pushnumber(L, levels[i] / 255.0);
    return 4;
}

static int parse(lua_State *L) {
    Color color;
    const char *text = lua_type(L, 1) == LUA_TSTRING ? lua_tostring(L, 1) : "";
    if (color_parse(text, &color) && strlen(text) == lua_rawlen(L, 1)) return bind_push_color(L, color);
    lua_pushnil(L);
    return 1;
}

static int mix(lua_State *L) {
    Color from = bind_color(L, 1, "the first colour"), to = bind_color(L, 2, "the second colour");
    return bind_push_color(L, color_mix(from, to, bind_number(L, 3, "t")));
}

static int with_alpha(lua_State *L) {
    Color color = bind_color(L, 1, "the colour");
    color.a = color_level(bind_channel(L, 2, "the alpha"));
    return bind_push_color(L, color);
}

static int look_up(lua_State *L) {
    Ramp ramp;
    option_ramp(L, 1, "the ramp", NULL, &ramp);
    return bind_push_color(L, ramp_color(&ramp, clamp_between(bind_number(L, 2, "t"), 0, 1)));
}

void bind_open_color(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"rgb", rgb},          {"hsl", hsl},      {"channels", channels}, {"mix", mix},
        {"alpha", with_alpha}, {"ramp", look_up}, {"parse", parse},       {NULL, NULL},
    };
    luaL_newlib(L, functions);
    lua_setfield(L, -2, "color");
}
