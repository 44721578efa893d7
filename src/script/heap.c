#include "script/heap.h"

#include <stddef.h>
#include <stdlib.h>

#include "base/memory.h"

typedef struct {
    _Alignas(max_align_t) uint64_t birth;
} Header;

void *heap_allocate(void *unused, void *block, size_t old_size, size_t new_size) {
    (void)unused;
    static uint64_t births;
    Header *header = block ? (Header *)block - 1 : NULL;
    size_t before = block ? old_size + sizeof *header : 0, after = new_size + sizeof *header;
    if (new_size == 0) {
        memory_refund(before);
        free(header);
        return NULL;
    }
    if (after > before && !memory_charge(after - before)) return NULL;
    Header *moved = realloc(header, after); // NOLINT(clang-analyzer-optin.portability.UnixAPI): never 0
    if (!moved) {
        if (after > before) memory_refund(after - before);
        return NULL;
    }
    if (after < before) memory_refund(before - after);
    if (!block) moved->birth = ++births;
    return moved + 1;
}

uint64_t heap_birth_order(lua_State *L, int index) {
    bool owns_block = lua_istable(L, index) || (lua_isfunction(L, index) && !lua_iscfunction(L, index));
    return owns_block ? ((const Header *)lua_topointer(L, index) - 1)->birth : 0;
}

void heap_keep_pace(lua_State *L) {
    enum { SLACK = 6 << 20 }; // little enough that a reused block is still in the cache
    static size_t live;       // after the last collection
    size_t blocks = memory_used_by_blocks();
    if (blocks < live) live = blocks;
    // A collection costs time in proportion to Lua's own heap, so a larger heap waits for more garbage.
    if (blocks - live < SLACK + live / 4 + (memory_used() - blocks)) return;
    lua_gc(L, LUA_GCCOLLECT);
    live = memory_used_by_blocks();
}
