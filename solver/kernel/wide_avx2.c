/* The parts of wide.h for AVX2, which most x86 processors since 2013 have. */
#include "sweep.h"

#ifdef HAS_X86_VECTORS
#include <immintrin.h>

#define TARGET __attribute__((target("popcnt,bmi,bmi2,avx2")))
#define WIDE TARGET INLINE

enum { LANES = 8, GROUP = 3 };
typedef uint32_t Lanes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef __m256i Order;

static uint8_t orders[1 << LANES][LANES];

void prepare_avx2(void) {
    for (int set = 0; set < 1 << LANES; set++)
        for (int lane = 0, packed = 0; lane < LANES; lane++)
            if (set >> lane & 1) orders[set][packed++] = (uint8_t)lane;
}

WIDE Order order_for(unsigned set) {
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((void *)orders[set]));
}

WIDE Lanes pack(Lanes lanes, Order order) {
    return (Lanes)_mm256_permutevar8x32_epi32((__m256i)lanes, order);
}

WIDE Lanes pick(const uint32_t *table, Lanes index) {
    return pack(*(const Lanes *)table, (Order)index);
}

/* Each byte picks from `table` by its lowest four bits, or is 0 if its top bit is set. */
WIDE Lanes shuffle(const uint8_t table[16], Lanes index) {
    __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));
    return (Lanes)_mm256_shuffle_epi8(twice, (__m256i)index);
}

/* The constant turns off every byte but the lowest, and that too in the wrong half of the table. */
WIDE Lanes pick_byte(const uint8_t *table, Lanes index) {
    return shuffle(table, index + 0x80808070) | shuffle(table + 16, (index ^ 16) + 0x80808070);
}

WIDE Lanes left(Lanes bits, Lanes by) {
    return (Lanes)_mm256_sllv_epi32((__m256i)bits, (__m256i)by);
}

WIDE Lanes right(Lanes bits, Lanes by) {
    return (Lanes)_mm256_srlv_epi32((__m256i)bits, (__m256i)by);
}

WIDE Lanes count_each(Lanes bits) {
    static const uint8_t in_nibble[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    Lanes in_byte =
        shuffle(in_nibble, bits & 0x0F0F0F0F) + shuffle(in_nibble, bits >> 4 & 0x0F0F0F0F);
    __m256i in_half = _mm256_maddubs_epi16((__m256i)in_byte, _mm256_set1_epi8(1));
    return (Lanes)_mm256_madd_epi16(in_half, _mm256_set1_epi16(1));
}

/* A float's exponent tells which bit is set. */
WIDE Lanes cell_of(Lanes bit) {
    return (((Lanes)_mm256_cvtepi32_ps((__m256i)bit) >> 23) - 127) & 31;
}

WIDE unsigned lanes_set(Lanes bits) {
    return (unsigned)_mm256_movemask_ps((__m256)(bits == 0)) ^ 0xFF;
}

/* Plain loads and a transpose, since many processors gather slowly. */
WIDE void read_nodes(const Node *nodes, const uint32_t *at, Lanes *symbols, Lanes *link,
                     Lanes *rank) {
    __m256 two[4];
    for (int i = 0; i < 4; i++)
        two[i] = _mm256_loadu2_m128((void *)&nodes[at[i + 4]], (void *)&nodes[at[i]]);
    __m256 front = _mm256_unpacklo_ps(two[0], two[1]), back = _mm256_unpacklo_ps(two[2], two[3]);
    *symbols = (Lanes)_mm256_shuffle_ps(front, back, 0x44);
    *link = (Lanes)_mm256_shuffle_ps(front, back, 0xEE);
    *rank = (Lanes)_mm256_shuffle_ps(_mm256_unpackhi_ps(two[0], two[1]),
                                     _mm256_unpackhi_ps(two[2], two[3]), 0x44);
}

#include "wide.h"

TARGET bool sweep_avx2(const Node *nodes, const Board *board, Tally *tally) {
    return sweep_wide(nodes, board, tally);
}
#endif
