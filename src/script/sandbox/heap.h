// Lua's allocator: it draws on the memory budget, and numbers blocks in the order in which they were made.
#pragma once

#include <lua.h>
#include <stdatomic.h>
#include <stdint.h>

void *heap_allocate(void *unused, void *block, size_t old_size, size_t new_size);

// What a thread's allocator is doing, for an interruption's handler to read.
typedef struct {
    atomic_uint begun, ended; // calls
} HeapActivity;

// This thread's.
const HeapActivity *heap_activity(void);

// Orders objects by age, which unlike their addresses is the same on every run. 0 for other
// values.
uint64_t heap_birth_order(lua_State *L, int index);

// Collects if the memory that objects hold in C has grown enough. The collector cannot see that memory
// itself.
void heap_keep_pace(lua_State *L);
