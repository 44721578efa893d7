#include "noise/random.h"

#include <math.h>

#include "base/portable_math.h"

uint32_t random_bits(Random *random) {
    uint32_t state = random->state += 0x6D2B79F5;
    uint32_t a = (state ^ state >> 15) * (state | 1);
    uint32_t b = (a + (a ^ a >> 7) * (a | 61)) ^ a;
    return b ^ b >> 14;
}

double random_draw(Random *random) { return random_bits(random) * 0x1p-32; }

uint32_t random_below(Random *random, uint64_t count) { return random_bits(random) * count >> 32; }

// Box and Muller's method, less its second result, so that the state stays one word.
double random_normal(Random *random) {
    double radius = sqrt(-2 * portable_log(1 - random_draw(random)));
    return radius * portable_cos(2 * PI * random_draw(random));
}

uint32_t seed_from_text(const char *text, size_t length) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    return hash;
}

// One step of SplitMix64: a bijection in which each input bit reaches every output bit.
static uint64_t mix(uint64_t bits) {
    bits += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint32_t seed_derive(uint32_t seed, uint32_t name) { return mix((uint64_t)seed << 32 | name) >> 32; }

double random_hash(uint32_t seed, const int64_t indices[3]) {
    uint64_t bits = mix(seed);
    for (int i = 0; i < 3; i++) bits = mix(bits ^ (uint64_t)indices[i]);
    return (double)(bits >> 11) * 0x1p-53;
}
