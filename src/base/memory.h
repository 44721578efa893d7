// The counted allocator. C and Lua draw on one budget, which is what --memory sets. Safe on any thread.
// The interface thread has an account of its own, with no limit, so a script cannot starve it.
#pragma once

#include <stddef.h>

#include "base/error.h"

enum {
    MEMORY_ALIGNMENT = 64
}; // of every block, and the slack after it: a vector load may overrun by this much

// These take a count and a size so that the product is checked. They return NULL with an ERROR_MEMORY.
void *memory_alloc(size_t count, size_t size, Error *error);
void *memory_zeroed(size_t count, size_t size, Error *error);
// Keeps the contents. `block` may be NULL, and stays valid after a failure.
void *memory_resize(void *block, size_t count, size_t size, Error *error);
void *memory_copy(const void *block, Error *error);
void memory_free(void *block);
// Moves a block that another thread made to this thread's account.
void memory_adopt(void *block);

// For an allocator that gets its memory elsewhere, as Lua's does. Charging fails at the limit.
bool memory_charge(size_t bytes);
void memory_refund(size_t bytes);

void memory_set_limit(size_t bytes); // 0 lifts it
size_t memory_limit(void);
size_t memory_used(void);
size_t memory_used_by_blocks(void); // the part that Lua's collector cannot see

// Called before an allocation on this thread is refused, to free what is no longer reachable. NULL removes
// it.
void memory_set_reclaimer(void (*reclaim)(void));
// Called if that was not enough, to give up what is reachable but can be spared.
void memory_set_last_resort(void (*give_up)(void));

// For tests: the allocation after this many more fails, once. A negative count turns that off.
// Returns what was left of the previous count, which is negative if its failure happened.
long long memory_fail_after(long long count);
