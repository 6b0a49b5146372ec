/* Which vector instructions may be used here.
 *
 * `__builtin_cpu_supports` relies on the compiler's own library, and with Zig's it always says no.
 */
#include "sweep.h"

#ifdef HAS_X86_VECTORS
#include <cpuid.h>

/* The registers that the system must save as it switches between threads. */
enum { AVX_REGISTERS = 0x06, AVX512_REGISTERS = 0xE6 };

typedef struct {
    unsigned a, b, c, d;
} Features;

static Features features(unsigned leaf) {
    Features found = {0};
    __get_cpuid_count(leaf, 0, &found.a, &found.b, &found.c, &found.d);
    return found;
}

static bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static bool system_saves(unsigned registers) {
    if (!has_all(features(1).c, bit_OSXSAVE)) return false;
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return has_all(low, registers);
}

bool has_avx2(void) {
    return system_saves(AVX_REGISTERS) && has_all(features(1).c, bit_AVX | bit_POPCNT) &&
           has_all(features(7).b, bit_AVX2 | bit_BMI | bit_BMI2);
}

bool has_avx512(void) {
    Features later = features(7);
    return system_saves(AVX512_REGISTERS) &&
           has_all(later.b, bit_AVX512F | bit_AVX512BW | bit_AVX512CD) &&
           has_all(later.c, bit_AVX512VBMI | bit_AVX512VPOPCNTDQ);
}
#endif
