// Blocks of derived data, such as shadow maps, found by a hash of all that they were made from.
// It holds what the last few pictures used: making a block drops those that have gone unused for longer.
#pragma once

#include <stdint.h>

#include "base/buffer.h"

enum { CACHE_PICTURES = 4 };

typedef struct CacheEntry CacheEntry;

typedef struct {
    CacheEntry *entries;
    uint64_t picture; // the owner advances it
    unsigned made;    // how many blocks have been published
} Cache;

uint64_t cache_hash(uint64_t hash, const void *words, size_t bytes); // `bytes` is a multiple of 8

void *cache_find(Cache *cache, uint64_t key);
// The block has any contents, and cannot be found until it is published, so abandoning it is safe.
void *cache_make(Cache *cache, size_t bytes, Error *error);
// Files the block that was made last.
void cache_publish(Cache *cache, uint64_t key);
void cache_free(Cache *cache);
