// Copies values from one side of an isolate to the other. The source is only read, with raw calls that cannot
// raise an error, so none of its code runs and no error jumps from one state through the other.
#include <string.h>

#include "base/memory.h"
#include "bind/color_field/color_field.h"
#include "bind/field/field.h"
#include "bind/grid/grid.h"
#include "bind/image/image.h"
#include "bind/isolate/isolate.h"
#include "bind/mesh/mesh.h"
#include "bind/noise/random.h"
#include "bind/noise/seeds.h"
#include "bind/volume/volume.h"
#include "grid/surface.h"
#include "mesh/combine.h"
#include "script/sandbox/interrupt.h"

enum { DEEPEST = 100, ROOM = 8 + OPERATION_MAX_INPUTS };

typedef struct {
    const Transfer *transfer;
    lua_State *source, *target;
    int copies; // on the target's stack: what has been copied, by its address in the source
    int depth;
} Copier;

static void copy_value(Copier *copier, int index);

static void push_ledger_part(lua_State *L, const Isolate *isolate, int part) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, isolate);
    lua_rawgeti(L, -1, part);
    lua_remove(L, -2);
}

// 0 if that part of the ledger does not have the value.
static lua_Integer number_in(lua_State *L, const Isolate *isolate, int part, int index) {
    push_ledger_part(L, isolate, part);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 2);
    return number;
}

// For the value on top of the stack.
static void write_in_ledger(lua_State *L, const Isolate *isolate, int part, lua_Integer number) {
    push_ledger_part(L, isolate, part);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, number);
    lua_pushvalue(L, -2);
    lua_pushinteger(L, number);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

static int add_export(lua_State *L) {
    const Isolate *isolate = lua_touserdata(L, 1);
    push_ledger_part(L, isolate, LEDGER_EXPORTS);
    lua_Integer number = (lua_Integer)lua_rawlen(L, -1) + 1;
    lua_pop(L, 1);
    write_in_ledger(L, isolate, LEDGER_EXPORTS, number);
    lua_pushinteger(L, number);
    return 1;
}

// Gives a value of the source's a number, by which the target can name it.
static lua_Integer export_value(const Copier *copier, int index) {
    lua_State *source = copier->source;
    lua_Integer number = number_in(source, copier->transfer->isolate, LEDGER_EXPORTS, index);
    if (number) return number;
    lua_pushcfunction(source, add_export);
    lua_pushlightuserdata(source, copier->transfer->isolate);
    lua_pushvalue(source, index);
    if (lua_pcall(source, 2, 1, 0) != LUA_OK) bind_fail(copier->target, &(Error){.kind = ERROR_MEMORY});
    number = lua_tointeger(source, -1);
    lua_pop(source, 1);
    return number;
}

static void copy_function(const Copier *copier, int index) {
    lua_State *target = copier->target;
    const Isolate *isolate = copier->transfer->isolate;
    lua_Integer number = export_value(copier, index);
    push_ledger_part(target, isolate, LEDGER_IMPORTS);
    if (lua_rawgeti(target, -1, number) == LUA_TNIL) {
        lua_pop(target, 1);
        push_ledger_part(target, isolate, LEDGER_HANDLE);
        lua_pushinteger(target, copier->transfer->source_side);
        lua_pushinteger(target, number);
        lua_pushcclosure(target, isolate->proxy, 3);
        write_in_ledger(target, isolate, LEDGER_IMPORTS, number);
    }
    lua_remove(target, -2);
}

static void remember(const Copier *copier, const void *address) {
    lua_pushvalue(copier->target, -1);
    lua_rawsetp(copier->target, copier->copies, address);
}

static bool push_remembered(const Copier *copier, const void *address) {
    if (lua_rawgetp(copier->target, copier->copies, address) != LUA_TNIL) return true;
    lua_pop(copier->target, 1);
    return false;
}

// Only what makes an object usable crosses: the table of its methods, and `__call`. Anything else, such as
// `__eq`, would run the sender's code where the receiver does not expect it.
static bool copy_metatable(Copier *copier, int index) {
    lua_State *source = copier->source, *target = copier->target;
    if (!lua_getmetatable(source, index)) return false;
    bool has_any = false;
    lua_newtable(target);
    for (lua_pushnil(source); lua_next(source, -2); lua_pop(source, 1)) {
        const char *name = lua_type(source, -2) == LUA_TSTRING ? lua_tostring(source, -2) : "";
        bool is_wanted = lua_istable(source, -1) ? strcmp(name, "__index") == 0
                                                 : lua_isfunction(source, -1) && strcmp(name, "__call") == 0;
        if (!is_wanted) continue;
        copy_value(copier, lua_gettop(source));
        lua_setfield(target, -2, name);
        has_any = true;
    }
    lua_pop(source, 1);
    if (has_any)
        lua_setmetatable(target, -2);
    else
        lua_pop(target, 1);
    return has_any;
}

static void copy_table(Copier *copier, int index) {
    lua_State *source = copier->source, *target = copier->target;
    lua_newtable(target);
    remember(copier, lua_topointer(source, index));
    bool has_methods = false;
    for (lua_pushnil(source); lua_next(source, index); lua_pop(source, 1)) {
        has_methods |= lua_isfunction(source, -1);
        copy_value(copier, lua_gettop(source) - 1);
        copy_value(copier, lua_gettop(source));
        lua_rawset(target, -3);
    }
    has_methods |= copy_metatable(copier, index);
    // Sent back, as `object:method()` does, the guest's object is itself again.
    if (has_methods && copier->transfer->source_side == SIDE_GUEST)
        write_in_ledger(target, copier->transfer->isolate, LEDGER_IMPORTS, export_value(copier, index));
}

// For the field on top of the source's stack, whose inputs have been copied.
static void copy_node(Copier *copier, const Field *field) {
    lua_State *source = copier->source, *target = copier->target;
    for (int i = 0; i < field->input_count; i++)
        if (field->inputs[i].field)
            push_remembered(copier, field->inputs[i].field);
        else
            lua_pushnumber(target, field->inputs[i].number);
    Field *copy = bind_make_field(target, field->op, field->input_count);
    Error error;
    if (field->data && !(copy->data = memory_copy(field->data, &error))) bind_fail(target, &error);
    if (field->data && field->op == OP_SURFACE) {
        Surface *surface = copy->data;
        const Grid *grid = surface->grid;
        surface->grid = NULL; // the copy may be collected while there is no room for its grid
        if (!(surface->grid = grid_copy(grid, &error))) bind_fail(target, &error);
    }
    if (field->op == OP_CALLBACK) {
        lua_getiuservalue(source, -1, 1);
        copy_value(copier, lua_gettop(source));
        lua_pop(source, 1);
        lua_setiuservalue(target, -2, 1);
        bind_own_callback(target, copy->data);
    }
    lua_rawsetp(target, copier->copies, field);
}

// The index of an input that has not been copied, or -1.
static int uncopied_input(const Copier *copier, const Field *field) {
    for (int i = 0; i < field->input_count; i++) {
        if (!field->inputs[i].field) continue;
        if (!push_remembered(copier, field->inputs[i].field)) return i;
        lua_pop(copier->target, 1);
    }
    return -1;
}

// The way down the graph is kept on the source's stack, so its depth costs none of C's.
static void copy_field(Copier *copier, int index) {
    lua_State *source = copier->source;
    int bottom = lua_gettop(source);
    for (lua_pushvalue(source, index); lua_gettop(source) > bottom;) {
        if (!lua_checkstack(source, ROOM)) bind_fail(copier->target, &(Error){.kind = ERROR_MEMORY});
        const Field *field = bind_test(source, -1, &FIELD_CLASS);
        int input = uncopied_input(copier, field);
        if (input < 0) {
            copy_node(copier, field);
            lua_pop(source, 1);
        } else {
            lua_getiuservalue(source, -1, 1);
            lua_rawgeti(source, -1, input + 1);
            lua_remove(source, -2);
        }
    }
    push_remembered(copier, bind_test(source, index, &FIELD_CLASS));
}

// The class of a value whose object is one block with no pointers in it, or NULL.
static const BindClass *class_in_one_block(lua_State *L, int index) {
    static const BindClass *const CLASSES[] = {&RANDOM_CLASS, &SEED_CLASS, &VOLUME_CLASS, &CUBEMAP_CLASS,
                                               NULL};
    const BindClass *const *class = CLASSES;
    while (*class && !bind_test(L, index, *class)) class ++;
    return *class;
}

static void copy_object(Copier *copier, int index) {
    lua_State *source = copier->source, *target = copier->target;
    const BindClass *in_one_block = class_in_one_block(source, index);
    const void *object;
    void **slot;
    Error error;
    if ((object = bind_test(source, index, &GRID_CLASS))) {
        slot = bind_new_grid(target, "copy");
        *slot = grid_copy(object, &error);
    } else if ((object = bind_test(source, index, &IMAGE_CLASS))) {
        slot = bind_new(target, &IMAGE_CLASS);
        *slot = image_copy(object, &error);
    } else if ((object = bind_test(source, index, &MESH_CLASS))) {
        slot = bind_new(target, &MESH_CLASS);
        Mesh *copy = mesh_copy(object, 0, &error);
        *slot = copy ? mesh_finished(copy, &error) : NULL;
    } else if (in_one_block) {
        slot = bind_new(target, in_one_block);
        object = bind_test(source, index, in_one_block);
        *slot = memory_copy(object, &error);
    } else {
        bind_error(target, "%s cannot be passed to or from an answer",
                   lua_isthread(source, index) ? "a coroutine" : "this kind of object");
    }
    if (!*slot) bind_fail(target, &error);
    remember(copier, lua_topointer(source, index));
}

static void copy_color_field(Copier *copier, int index) {
    lua_getiuservalue(copier->source, index, 1);
    copy_value(copier, lua_gettop(copier->source));
    lua_pop(copier->source, 1);
    bind_make_color_field(copier->target);
    remember(copier, lua_topointer(copier->source, index));
}

static void copy_reference(Copier *copier, int index) {
    lua_State *source = copier->source, *target = copier->target;
    const Isolate *isolate = copier->transfer->isolate;
    interrupt_poll(target);
    if (++copier->depth > DEEPEST) bind_error(target, "tables are nested more than %d deep", DEEPEST);
    if (!lua_checkstack(source, ROOM)) bind_fail(target, &(Error){.kind = ERROR_MEMORY});
    luaL_checkstack(target, ROOM, NULL);
    lua_Integer own = number_in(source, isolate, LEDGER_IMPORTS, index);
    if (own) {
        push_ledger_part(target, isolate, LEDGER_EXPORTS);
        lua_rawgeti(target, -1, own);
        lua_remove(target, -2);
    } else if (lua_isfunction(source, index)) {
        copy_function(copier, index);
    } else if (lua_istable(source, index)) {
        if (!push_remembered(copier, lua_topointer(source, index))) copy_table(copier, index);
    } else if (bind_test(source, index, &FIELD_CLASS)) {
        if (!push_remembered(copier, bind_test(source, index, &FIELD_CLASS))) copy_field(copier, index);
    } else if (bind_test(source, index, &COLOR_FIELD_CLASS)) {
        if (!push_remembered(copier, lua_topointer(source, index))) copy_color_field(copier, index);
    } else if (!push_remembered(copier, lua_topointer(source, index))) {
        copy_object(copier, index);
    }
    copier->depth--;
}

static bool copy_plain(lua_State *source, int index, lua_State *target) {
    switch (lua_type(source, index)) {
    case LUA_TNIL: lua_pushnil(target); return true;
    case LUA_TBOOLEAN: lua_pushboolean(target, lua_toboolean(source, index)); return true;
    case LUA_TSTRING:
        lua_pushlstring(target, lua_tostring(source, index), lua_rawlen(source, index));
        return true;
    case LUA_TNUMBER:
        if (lua_isinteger(source, index))
            lua_pushinteger(target, lua_tointeger(source, index));
        else
            lua_pushnumber(target, lua_tonumber(source, index));
        return true;
    default: return false;
    }
}

static void copy_value(Copier *copier, int index) {
    if (!copy_plain(copier->source, index, copier->target)) copy_reference(copier, index);
}

void isolate_copy(lua_State *target, const Transfer *transfer) {
    Copier copier = {transfer, transfer->source, target};
    luaL_checkstack(target, transfer->count + ROOM, "too many values for an answer");
    for (int index = transfer->first; index < transfer->first + transfer->count; index++) {
        if (copy_plain(copier.source, index, target)) continue;
        if (!copier.copies) {
            lua_newtable(target);
            copier.copies = lua_gettop(target);
        }
        copy_reference(&copier, index);
    }
    if (copier.copies) lua_remove(target, copier.copies);
}
