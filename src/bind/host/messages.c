// host.send, and taking messages in: plain data, with up to two images beside it.
#include "base/cancel.h"
#include "base/memory.h"
#include "bind/host/host.h"
#include "bind/image/image.h"
#include "script/packing.h"
#include "script/sandbox/interrupt.h"
#include "window/mailbox.h"

// Laying out more text than this would hold the workbench up.
enum { LARGEST_MESSAGE = 1 << 20, LONGEST_PROBLEM = 1 << 16 };
enum { LARGEST_REQUEST = 64 << 20 }; // it holds the files under edit

static void release(void *message) { message_free(message); }
static const BindClass MESSAGE_CLASS = {"message", NULL, NULL, release};

static int send_message(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1 + MESSAGE_IMAGES);
    void **slot = bind_new(L, &MESSAGE_CLASS);
    Error error;
    Message *message = *slot = memory_zeroed(1, sizeof *message, &error);
    if (!message) return bind_fail(L, &error);
    size_t largest = thread_is_interface() ? LARGEST_REQUEST : LARGEST_MESSAGE;
    message->bytes = packing_pack(L, 1, 0, largest, &message->size);
    for (int i = 0; i < MESSAGE_IMAGES; i++) {
        if (lua_isnil(L, 2 + i)) continue;
        const Image *image = bind_check(L, 2 + i, &IMAGE_CLASS);
        if (!(message->images[i] = image_crop(image, image_box(image), &error))) return bind_fail(L, &error);
        message->images[i]->scale = image->scale;
    }
    *slot = NULL;
    mailbox_send(thread_is_interface() ? ROLE_SCRIPT : ROLE_INTERFACE, message);
    return 0;
}

static void add_images(lua_State *L, Message *message) {
    lua_createtable(L, MESSAGE_IMAGES, 0);
    for (int i = 0; i < MESSAGE_IMAGES; i++) {
        if (!message->images[i]) continue;
        void **slot = bind_new(L, &IMAGE_CLASS);
        memory_adopt(message->images[i]->pixels);
        memory_adopt(*slot = message->images[i]);
        message->images[i] = NULL;
        lua_rawseti(L, -2, i + 1);
    }
    lua_pushliteral(L, "images");
    lua_insert(L, -2);
    lua_rawset(L, -3);
}

bool bind_push_message(lua_State *L) {
    void **slot = bind_new(L, &MESSAGE_CLASS);
    Message *message = *slot = mailbox_take();
    if (message) {
        packing_push(L, message->bytes);
        add_images(L, message);
        *slot = NULL;
        message_free(message);
    }
    lua_remove(L, message ? -2 : -1);
    return message != NULL;
}

static int explain_unless_stopped(lua_State *L) {
    return cancel_reason() == CANCEL_NONE ? blame_explain(L) : 1;
}

// Tells the workbench of the error on top of the stack. No Lua takes part, since a script may have wrecked it
// all.
static void send_problem(lua_State *L) {
    size_t length = 0;
    const char *problem = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &length) : "";
    lua_pushcfunction(L, send_message);
    lua_createtable(L, 0, 1);
    lua_pushlstring(L, problem, length < LONGEST_PROBLEM ? length : LONGEST_PROBLEM);
    lua_setfield(L, -2, "problem");
    lua_call(L, 1, 0);
}

// This calls rather than resumes, so that a script's stray coroutine.yield is an error of its own.
static int serve(lua_State *L) {
    int handler = lua_upvalueindex(1), explainer = lua_gettop(L) + 1;
    for (lua_pushcfunction(L, explain_unless_stopped); mailbox_wait(); lua_settop(L, explainer)) {
        interrupt_poll(L);
        lua_pushvalue(L, handler);
        int status = bind_push_message(L) ? lua_pcall(L, 1, 0, explainer) : LUA_OK;
        if (status == LUA_ERRMEM) cancel_request(CANCEL_MEMORY);
        interrupt_poll(L);
        if (status != LUA_OK) send_problem(L);
    }
    lua_pushvalue(L, handler);
    lua_pushcclosure(L, serve, 1);
    return 1;
}

int bind_serve_messages(lua_State *L) {
    lua_pushcclosure(L, serve, 1);
    lua_call(L, 0, 1);
    return 1;
}

void bind_open_host_messages(lua_State *L) {
    bind_class(L, &MESSAGE_CLASS);
    lua_pushcfunction(L, send_message);
    lua_setfield(L, -2, "send");
}
