// malloc and free for base/memory.c, which keep a few large blocks for reuse. Safe on any thread.
//
// The system takes a large block back at once, and touching a fresh one costs more than filling it with
// noise.
#pragma once

#include <stddef.h>

void *recycle_take(size_t bytes);
void recycle_give(void *block, size_t bytes);
// Frees kept blocks until they come to no more than this.
void recycle_trim(size_t most);
