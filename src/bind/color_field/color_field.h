// Colour fields in Lua: four ordinary fields that are compiled and moved together. The library makes and
// blends them, and this runs them.
#pragma once

#include "bind/field/field.h"

enum { COLOR_CHANNELS = 4 };

typedef struct {
    Field *channels[COLOR_CHANNELS]; // red, green and blue in sRGB, and straight alpha; each from 0 to 1
    Field *whole;                    // reads all that they read
    Field *light[3];                 // red, green and blue in linear light if those come first, or NULL
    bool is_opaque;
    Program *program, *light_program;
} ColorField;

// Owns a ColorField. Its user value is the list of its parts: the channels, the whole, the alpha again (as a
// number if it is constant), the three of `light` or false, and then whatever the library keeps.
extern const BindClass COLOR_FIELD_CLASS;

// Replaces the list of parts on top of the stack with a colour field.
void bind_make_color_field(lua_State *L);

// Its results are the four channels.
const Program *bind_color_program(lua_State *L, ColorField *color);
// Its results are `light` and the alpha.
const Program *bind_light_program(lua_State *L, ColorField *color);
// The colours at `count` points. Leaves objects on the stack.
const Color *bind_sample_colors(lua_State *L, ColorField *color, const double *const axes[AXIS_COUNT],
                                int count);

// The other parts of bind_open_color_field. Each has the table support.color_fields on top of the stack.
void bind_open_color_moves(lua_State *L);
void bind_open_color_sampling(lua_State *L);
