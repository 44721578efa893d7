#include "script/sandbox/heap.h"

#include <stddef.h>
#include <stdlib.h>

#include "base/memory.h"

typedef struct {
    _Alignas(max_align_t) uint64_t birth;
} Header;

static _Thread_local const char *newest_userdata; // its block

static void *reallocate(void *block, size_t old_size, size_t new_size) {
    static _Thread_local uint64_t births;
    Header *header = block ? (Header *)block - 1 : NULL;
    size_t before = block ? old_size + sizeof *header : 0, after = new_size + sizeof *header;
    if (new_size == 0) {
        memory_refund(before);
        free(header);
        return NULL;
    }
    if (new_size > SIZE_MAX / 4 || (after > before && !memory_charge(after - before))) return NULL;
    Header *moved = realloc(header, after); // NOLINT(clang-analyzer-optin.portability.UnixAPI): never 0
    if (!moved) {
        if (after > before) memory_refund(after - before);
        return NULL;
    }
    if (after < before) memory_refund(before - after);
    if (!block) moved->birth = ++births;
    if (!block && old_size == LUA_TUSERDATA) newest_userdata = (const char *)(moved + 1);
    return moved + 1;
}

static _Thread_local HeapActivity activity;

const HeapActivity *heap_activity(void) { return &activity; }

// Only this thread writes, so there is no need for a locked instruction.
static void count(atomic_uint *calls) {
    atomic_signal_fence(memory_order_seq_cst);
    atomic_store_explicit(calls, atomic_load_explicit(calls, memory_order_relaxed) + 1, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
}

void *heap_allocate(void *unused, void *block, size_t old_size, size_t new_size) {
    (void)unused;
    count(&activity.begun);
    void *moved = reallocate(block, old_size, new_size);
    count(&activity.ended);
    return moved;
}

// A userdata's bytes follow its user values, at a distance that is measured on a new one with as many.
static const void *block_of_userdata(lua_State *L, int index) {
    enum { MOST_VALUES = 8 };
    static _Thread_local ptrdiff_t offsets[MOST_VALUES];
    const char *bytes = lua_touserdata(L, index);
    int top = lua_gettop(L), values = 0;
    index = lua_absindex(L, index);
    for (; lua_getiuservalue(L, index, values + 1) != LUA_TNONE; lua_settop(L, top)) values++;
    if (values < MOST_VALUES && !offsets[values]) {
        const char *probe = lua_newuserdatauv(L, 0, values);
        offsets[values] = probe - newest_userdata;
    }
    lua_settop(L, top);
    return values < MOST_VALUES ? bytes - offsets[values] : NULL;
}

// NULL for a C function without upvalues, which is only an address in the program.
static const void *block_of(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TUSERDATA) return block_of_userdata(L, index);
    if (lua_isthread(L, index)) return lua_getextraspace(lua_tothread(L, index));
    if (lua_iscfunction(L, index)) {
        if (!lua_getupvalue(L, index, 1)) return NULL;
        lua_pop(L, 1);
    }
    return lua_islightuserdata(L, index) ? NULL : lua_topointer(L, index);
}

uint64_t heap_birth_order(lua_State *L, int index) {
    const Header *block = block_of(L, index);
    return block ? block[-1].birth : 0;
}

void heap_keep_pace(lua_State *L) {
    enum { SLACK = 6 << 20 };         // little enough that a reused block is still in the cache
    static _Thread_local size_t live; // after the last collection
    size_t blocks = memory_used_by_blocks();
    if (blocks < live) live = blocks;
    // A collection costs time in proportion to Lua's own heap, so a larger heap waits for more garbage.
    if (blocks - live < SLACK + live / 4 + (memory_used() - blocks)) return;
    lua_gc(L, LUA_GCCOLLECT);
    live = memory_used_by_blocks();
}
