// The generator (mulberry32), and seeds made from text, from other seeds and from indices.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t state; // starts as the seed
} Random;

uint32_t random_bits(Random *random);
double random_draw(Random *random); // in [0, 1)
// floor(draw * count), for a count from 1 to 2^32.
uint32_t random_below(Random *random, uint64_t count);
double random_normal(Random *random); // takes two draws

uint32_t seed_from_text(const char *text, size_t length); // FNV-1a
uint32_t seed_derive(uint32_t seed, uint32_t name);

// In [0, 1). Every bit of each index counts.
double random_hash(uint32_t seed, const int64_t indices[3]);
