// Gathers the bindings for images and colours.
#include "bind/image/image.h"
#include "bind/modules.h"

void bind_open_image(lua_State *L) {
    bind_open_image_class(L);
    bind_open_canvas(L);
    bind_open_line_art(L);
    bind_add_methods(L, &IMAGE_CLASS, CANVAS_SHAPE_METHODS);
    bind_add_methods(L, &IMAGE_CLASS, CANVAS_TEXT_METHODS);
    bind_open_color(L);
}
