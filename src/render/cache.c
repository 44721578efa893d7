#include "render/cache.h"

#include <string.h>

#include "base/memory.h"

struct CacheEntry {
    CacheEntry *next;
    uint64_t key, last_used;
    bool published;
    size_t bytes;
    _Alignas(MEMORY_ALIGNMENT) char block[];
};

uint64_t cache_hash(uint64_t hash, const void *words, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 8) {
        uint64_t word;
        memcpy(&word, (const char *)words + at, 8);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
        hash = (hash ^ hash >> 32) * 0xbf58476d1ce4e5b9u;
        hash ^= hash >> 29;
    }
    return hash;
}

void *cache_find(Cache *cache, uint64_t key) {
    for (CacheEntry *entry = cache->entries; entry; entry = entry->next) {
        if (!entry->published || entry->key != key) continue;
        entry->last_used = cache->picture;
        return entry->block;
    }
    return NULL;
}

// Drops the stale entries, but returns one of about the right size: its pages are already mapped.
static CacheEntry *recycle(Cache *cache, size_t bytes) {
    CacheEntry *spare = NULL;
    for (CacheEntry **link = &cache->entries; *link;) {
        CacheEntry *entry = *link;
        if (entry->published && cache->picture - entry->last_used < CACHE_PICTURES) {
            link = &entry->next;
            continue;
        }
        *link = entry->next;
        if (!spare && entry->bytes >= bytes && entry->bytes / 2 <= bytes)
            spare = entry;
        else
            memory_free(entry);
    }
    return spare;
}

void *cache_make(Cache *cache, size_t bytes, Error *error) {
    CacheEntry *entry = recycle(cache, bytes);
    if (!entry) {
        if (!(entry = memory_alloc(1, sizeof *entry + bytes, error))) return NULL;
        entry->bytes = bytes;
    }
    entry->published = false;
    entry->last_used = cache->picture;
    entry->next = cache->entries;
    cache->entries = entry;
    return entry->block;
}

void cache_publish(Cache *cache, uint64_t key) {
    cache->entries->key = key;
    cache->entries->published = true;
    cache->made++;
}

void cache_free(Cache *cache) {
    while (cache->entries) {
        CacheEntry *next = cache->entries->next;
        memory_free(cache->entries);
        cache->entries = next;
    }
}
