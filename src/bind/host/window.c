// host.window: the window, as the workbench sees it.
#include "window/window.h"
#include "bind/host/host.h"
#include "bind/image/image.h"

static int get_size(lua_State *L) {
    WindowSize size = window_size();
    lua_pushinteger(L, size.width);
    lua_pushinteger(L, size.height);
    lua_pushnumber(L, size.scale);
    return 3;
}

static void set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

static void set_boolean(lua_State *L, const char *key, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

static void add_details(lua_State *L, const Event *event) {
    static const char *const buttons[] = {NULL, "left", "middle", "right"};
    static const char *const text_keys[EVENT_QUIT + 1] = {[EVENT_KEY] = "key",
                                                          [EVENT_KEY_UP] = "key",
                                                          [EVENT_TEXT] = "text",
                                                          [EVENT_DROP] = "path",
                                                          [EVENT_COMPOSE] = "text"};
    if (text_keys[event->kind]) {
        lua_pushstring(L, event->text);
        lua_setfield(L, -2, text_keys[event->kind]);
    }
    if (event->button) {
        lua_pushstring(L, buttons[event->button]);
        lua_setfield(L, -2, "button");
        lua_pushinteger(L, event->clicks);
        lua_setfield(L, -2, "clicks");
    }
    if (event->kind == EVENT_KEY) set_boolean(L, "repeated", event->repeated);
    if (event->kind == EVENT_KEY && event->command) set_boolean(L, "command", true);
    if (event->kind == EVENT_COMPOSE) {
        lua_pushinteger(L, event->caret);
        lua_setfield(L, -2, "caret");
    }
    if (event->kind == EVENT_WHEEL) {
        set_number(L, "dx", event->dx);
        set_number(L, "dy", event->dy);
    }
}

static void push_event(lua_State *L, const Event *event) {
    static const char *const kinds[] = {"move", "press",  "release", "wheel", "leave",   "key", "key_up",
                                        "text", "resize", "drop",    "blur",  "compose", "quit"};
    lua_createtable(L, 0, 8);
    lua_pushstring(L, kinds[event->kind]);
    lua_setfield(L, -2, "type");
    set_number(L, "x", event->x);
    set_number(L, "y", event->y);
    set_boolean(L, "shift", event->shift);
    set_boolean(L, "ctrl", event->ctrl);
    set_boolean(L, "alt", event->alt);
    add_details(L, event);
}

void bind_push_events(lua_State *L, void (*on_drop)(const char *path)) {
    lua_newtable(L);
    Event event;
    for (int count = 1; window_poll(&event); count++) {
        if (event.kind == EVENT_DROP) {
            path_adopt(event.text);
            on_drop(event.text);
        }
        push_event(L, &event);
        lua_rawseti(L, -2, count);
    }
}

// Reads x, y, width and height, if they are given.
static bool read_box(lua_State *L, int index, int box[4]) {
    if (lua_isnone(L, index)) return false;
    for (int i = 0; i < 4; i++) box[i] = (int)luaL_checkinteger(L, index + i);
    return true;
}

static int present(lua_State *L) {
    const Image *picture = bind_check(L, 1, &IMAGE_CLASS);
    int box[4] = {0, 0, picture->width, picture->height};
    read_box(L, 2, box);
    PixelBox changed = {box[0], box[1], box[0] + box[2], box[1] + box[3]};
    window_present(picture, box_intersect(changed, image_box(picture)));
    return 0;
}

static int set_title(lua_State *L) {
    window_set_title(bind_string(L, 1, "the title"));
    return 0;
}

static int set_cursor(lua_State *L) {
    static const char *const names[] = {"arrow", "hand", "text", "move", "sideways", NULL};
    window_set_cursor((Cursor)bind_choice(L, 1, "the cursor", names));
    return 0;
}

static int set_text_area(lua_State *L) {
    int box[4];
    window_set_text_area(read_box(L, 1, box) ? box : NULL);
    return 0;
}

static int set_clipboard(lua_State *L) {
    window_set_clipboard(bind_string(L, 1, "the text"));
    return 0;
}

static int get_clipboard(lua_State *L) {
    lua_pushstring(L, window_clipboard());
    return 1;
}

void bind_open_host_window(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"size", get_size},
        {"present", present},
        {"set_title", set_title},
        {"set_cursor", set_cursor},
        {"set_text_area", set_text_area},
        {"set_clipboard", set_clipboard},
        {"clipboard", get_clipboard},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    lua_setfield(L, -2, "window");
}
