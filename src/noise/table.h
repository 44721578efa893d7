// Reads a lattice's permutation for a vector of samples. Private to src/noise.
//
// It is read from registers, since a gather is several times slower, and far slower on some processors. Only
// the low 8 bits of an index count, and only the low 8 bits of an entry are set: 4 for a nibble.
#pragma once

#include "base/simd.h"
#include "noise/lattice.h"

#if SIMD_LANES > 4
// Word `index` modulo 32 of a table.
SIMD_INLINE Uints words_of_32(const void *words, Uints index) {
    const uint8_t *table = words;
#if SIMD_LANES == 16
    return (Uints)_mm512_permutex2var_epi32((__m512i)ints_load(table), (__m512i)index,
                                            (__m512i)ints_load(table + 64));
#else
    return (Uints)floats_blend((Ints)(index << 27), floats_of_16(table + 64, index),
                               floats_of_16(table, index));
#endif
}

// Brings bit `place` modulo 32 to the bottom.
SIMD_INLINE Uints bits_from(Uints words, Uints place) {
#if SIMD_LANES == 16
    return (Uints)_mm512_rorv_epi32((__m512i)words, (__m512i)place);
#else
    return words >> (place & 31);
#endif
}
#endif

// `ahead`, which is 0 or 1, is added to the index. Two lookups that differ only in that share most of their
// work. The 256 bytes are read as two halves of 32 words: bits 2 to 6 of the index pick a word from each, bit
// 7 picks the half, and bits 0 and 1 the byte.
SIMD_INLINE Uints table_entries(const Lattice *lattice, Uints index, int ahead) {
    const uint8_t *table = ahead ? lattice->table_ahead : lattice->table;
#if SIMD_LANES == 4
    return (Uints){table[index[0] & 255], table[index[1] & 255], table[index[2] & 255],
                   table[index[3] & 255]};
#else
    Uints low = words_of_32(table, index >> 2), high = words_of_32(table + 128, index >> 2);
#if SIMD_LANES == 16
    __mmask16 is_high = _mm512_test_epi32_mask((__m512i)index, _mm512_set1_epi32(128));
    return bits_from((Uints)_mm512_mask_blend_epi32(is_high, (__m512i)low, (__m512i)high), index << 3);
#else
    return bits_from((Uints)floats_blend((Ints)(index << 24), (Floats)high, (Floats)low), index << 3);
#endif
#endif
}

// The entries modulo 16. Packed two to a byte, they fit in one lookup of 32 words.
SIMD_INLINE Uints table_nibbles(const Lattice *lattice, Uints index, int ahead) {
#if SIMD_LANES == 4
    return table_entries(lattice, index, ahead);
#else
    return bits_from(words_of_32(lattice->nibbles[ahead], index >> 3), index << 2);
#endif
}

#if SIMD_LANES == 8
// AVX2 is slow to permute words, so it looks up the four corners of a face at once, as the bytes of each
// lane.

// A byte shuffle reads 16 entries, and gives 0 for a negative index. Taking 16 off the index each time, it
// reads every run of 16 up to the index's own and none after. Each run is stored as its exclusive or with the
// run before, so all but that last one cancel. The two halves of the vector may have tables of their own.
SIMD_INLINE __m256i bytes_of_128(const uint8_t runs[8][32], __m256i index) {
    __m256i found = _mm256_setzero_si256();
#pragma GCC unroll 8
    for (int run = 0; run < 8; run++) {
        found ^= _mm256_shuffle_epi8((__m256i)ints_load(runs[run]), index);
        index = _mm256_subs_epi8(index, _mm256_set1_epi8(16));
    }
    return found;
}

SIMD_INLINE __m256i halves_swapped(__m256i bytes) { return _mm256_permute4x64_epi64(bytes, 0x4E); }

// The low half of the vector finds the entries below 128, and the high half the rest. Each gives 0 for the
// other's.
SIMD_INLINE __m256i table_half(const Lattice *lattice, __m256i index) {
    return bytes_of_128(lattice->table_runs,
                        index ^ _mm256_set_m128i(_mm_set1_epi8(-128), _mm_setzero_si128()));
}

SIMD_INLINE __m256i table_bytes(const Lattice *lattice, __m256i index) {
    return table_half(lattice, index) ^ halves_swapped(table_half(lattice, halves_swapped(index)));
}

// The same in half the time, where a lane's last two bytes repeat its first two. Those do the other half's
// lookup.
SIMD_INLINE __m256i table_byte_pairs(const Lattice *lattice, __m256i index) {
    __m256i found = table_half(lattice, _mm256_blend_epi16(index, halves_swapped(index), 0xAA));
    found ^= _mm256_srli_epi32(halves_swapped(found), 16);
    return _mm256_shuffle_epi8(found, (__m256i)((ints_lane_numbers() & 3) * 0x04040404 + 0x01000100));
}

SIMD_INLINE __m256i table_byte_nibbles(const Lattice *lattice, __m256i index) {
    __m256i both = bytes_of_128(lattice->nibble_runs, index & _mm256_set1_epi8(127));
    return _mm256_blendv_epi8(both, _mm256_srli_epi32(both, 4), index);
}

// Each lane's low byte, four times.
SIMD_INLINE __m256i bytes_spread(Uints lanes) {
    return _mm256_shuffle_epi8((__m256i)lanes, (__m256i)((ints_lane_numbers() & 3) * 0x04040404));
}
#endif
