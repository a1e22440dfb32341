/* The x86 vector forms of the kernels. kernels.pyx has the portable forms, and says what each does. */

#include <stddef.h>
#include <stdint.h>

#include "buckets.h"

#if defined(__GNUC__) && defined(__x86_64__)
#include <cpuid.h>
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,popcnt"))) static
#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define LOAD_HALF(address) _mm_loadu_si128((const __m128i *)(address))
#define STORE(address, value) _mm256_storeu_si256((__m256i *)(address), value)
#define EACH(count, i) _Pragma("GCC unroll 8") for (int i = 0; i < count; i++)

/* For each 8-bit mask, the positions of its set bits. */
static uint8_t set_bits[256][8];

/* Whether the operating system saves these registers, and cpuid's leaf 7 has these feature bits. */
static int has_cpu_features(uint32_t register_bits, uint32_t ebx_bits, uint32_t ecx_bits) {
    const uint32_t basic_bits = bit_OSXSAVE | bit_AVX | bit_POPCNT;
    uint32_t eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || (ecx & basic_bits) != basic_bits) return 0;
    __asm__("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    if ((eax & register_bits) != register_bits) return 0;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & ebx_bits) == ebx_bits &&
           (ecx & ecx_bits) == ecx_bits;
}

#define AVX_REGISTERS 0x06
#define AVX512_REGISTERS 0xE6

static int init_avx2(void) {
    for (int mask = 0; mask < 256; mask++)
        for (int bit = 0, n = 0; bit < 8; bit++)
            if (mask >> bit & 1) set_bits[mask][n++] = bit;
    return has_cpu_features(AVX_REGISTERS, bit_AVX2, 0);
}

AVX2 inline __m256i reduce_min(__m256i x) {
    x = _mm256_min_epi32(x, _mm256_permute2x128_si256(x, x, 1));
    x = _mm256_min_epi32(x, _mm256_shuffle_epi32(x, 0x4E));
    return _mm256_min_epi32(x, _mm256_shuffle_epi32(x, 0xB1));
}

AVX2 void avx2_probe_buckets(const Probe *probes, int n, int32_t *rows) {
    for (int i = 0; i < n; i++) {
        const Bucket *bucket = probes[i].bucket;
        __m256i same = _mm256_cmpeq_epi32(LOAD(bucket->fingerprints), _mm256_set1_epi32(probes[i].fingerprint));
        __m256i vacant = _mm256_cmpeq_epi32(LOAD(bucket->rows), _mm256_setzero_si256());
        int stops = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_or_si256(same, vacant)));
        rows[i] = stops ? bucket->rows[__builtin_ctz(stops)] : -1;
    }
}

AVX2 void avx2_sum_rows(const int8_t *table, const int32_t *rows, const int16_t *multipliers,
                        int n, const int16_t *origin, int8_t *out) {
    __m256i sum[2] = {LOAD(origin), LOAD(origin + 16)};
    for (int i = 0; i < n; i++) {
        __m256i multiplier = _mm256_set1_epi16(multipliers[i]);
        EACH(2, h) {
            __m256i row = _mm256_cvtepi8_epi16(LOAD_HALF(table + (size_t)rows[i] * 32 + h * 16));
            sum[h] = _mm256_add_epi16(sum[h], _mm256_mullo_epi16(row, multiplier));
        }
    }
    __m256i bytes = _mm256_packs_epi16(_mm256_srai_epi16(sum[0], 5), _mm256_srai_epi16(sum[1], 5));
    STORE(out, _mm256_max_epi8(_mm256_permute4x64_epi64(bytes, 0xD8), _mm256_set1_epi8(-127)));
}

AVX2 int32_t avx2_distances(const int8_t *query, const int8_t *blocks, const int32_t *norms,
                            int n_blocks, int32_t *out) {
    __m256i sign[8], size[8], minimum = _mm256_set1_epi32(INT32_MAX), ones = _mm256_set1_epi16(1);
    __m256i whole = LOAD(query);
    EACH(8, g) {
        sign[g] = _mm256_permutevar8x32_epi32(whole, _mm256_set1_epi32(g));
        size[g] = _mm256_abs_epi8(sign[g]);
    }
    for (int b = 0; b < n_blocks; b++, blocks += 256) {
        __m256i dot = _mm256_setzero_si256();
        EACH(8, g) {
            __m256i points = _mm256_sign_epi8(LOAD(blocks + g * 32), sign[g]);
            dot = _mm256_add_epi32(dot,
                                   _mm256_madd_epi16(_mm256_maddubs_epi16(size[g], points), ones));
        }
        __m256i distance = _mm256_sub_epi32(LOAD(norms + b * 8), _mm256_add_epi32(dot, dot));
        STORE(out + b * 8, distance);
        minimum = _mm256_min_epi32(minimum, distance);
    }
    return _mm256_cvtsi256_si32(reduce_min(minimum));
}

static int init_vnni(void) {
    return has_cpu_features(AVX512_REGISTERS, bit_AVX512F | bit_AVX512BW, bit_AVX512VNNI);
}

/* The instruction wants one side unsigned. Adding 128 to each point adds 128 times the query's sum. */
__attribute__((target("avx512f,avx512bw,avx512vnni"))) static int32_t
vnni_distances(const int8_t *query, const int8_t *blocks, const int32_t *norms, int n_blocks,
               int32_t *out) {
    __m512i whole = _mm512_castsi256_si512(LOAD(query)), shift = _mm512_set1_epi8(-128);
    __m512i upper = _mm512_setr_epi32(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
    __m512i parts[4], excess = _mm512_setzero_si512();
    EACH(4, g) {
        parts[g] = _mm512_permutexvar_epi32(_mm512_add_epi32(upper, _mm512_set1_epi32(2 * g)), whole);
        excess = _mm512_dpbusd_epi32(excess, shift, parts[g]);
    }
    __m512i start = _mm512_sub_epi32(_mm512_setzero_si512(), excess);
    __m256i minimum = _mm256_set1_epi32(INT32_MAX);
    for (int b = 0; b < n_blocks; b++, blocks += 256) {
        __m512i dots = start;
        EACH(4, g) {
            __m512i points = _mm512_xor_si512(_mm512_loadu_si512(blocks + g * 64), shift);
            dots = _mm512_dpbusd_epi32(dots, points, parts[g]);
        }
        __m256i dot = _mm256_add_epi32(_mm512_castsi512_si256(dots), _mm512_extracti64x4_epi64(dots, 1));
        __m256i distance = _mm256_sub_epi32(LOAD(norms + b * 8), _mm256_add_epi32(dot, dot));
        STORE(out + b * 8, distance);
        minimum = _mm256_min_epi32(minimum, distance);
    }
    return _mm256_cvtsi256_si32(reduce_min(minimum));
}

AVX2 int avx2_find_next_nearest(const int32_t *distances, int n_blocks, int32_t *after) {
    __m256i place = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), eight = _mm256_set1_epi32(8);
    __m256i none = _mm256_set1_epi32(INT32_MAX), minimum = none, floor = _mm256_set1_epi32(*after);
    for (int b = 0; b < n_blocks; b++, place = _mm256_add_epi32(place, eight)) {
        __m256i rank = _mm256_or_si256(_mm256_slli_epi32(LOAD(distances + b * 8), 9), place);
        __m256i open = _mm256_blendv_epi8(none, rank, _mm256_cmpgt_epi32(rank, floor));
        minimum = _mm256_min_epi32(minimum, open);
    }
    *after = _mm256_cvtsi256_si32(reduce_min(minimum));
    return *after & 511;
}

/* Store the lanes of `values` that are set in `wanted` at the front of `out`, and count them. */
AVX2 inline int store_wanted(int32_t *out, __m256i values, __m256i wanted) {
    int mask = _mm256_movemask_ps(_mm256_castsi256_ps(wanted));
    __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)set_bits[mask]));
    STORE(out, _mm256_permutevar8x32_epi32(values, order));
    return __builtin_popcount(mask);
}

AVX2 int avx2_keep_below(int32_t *values, int n_blocks, int32_t limit) {
    __m256i bound = _mm256_set1_epi32(limit);
    int n = 0;
    for (int b = 0; b < n_blocks; b++) {
        __m256i block = LOAD(values + b * 8);
        n += store_wanted(values + n, block, _mm256_cmpgt_epi32(bound, block));
    }
    return n;
}

AVX2 int avx2_gather_near(const int32_t *distances, const uint16_t *labels, int n_blocks,
                          int32_t minimum, int32_t max_gap, int32_t *out) {
    __m256i base = _mm256_set1_epi32(minimum), limit = _mm256_set1_epi32(max_gap);
    int n = 0;
    for (int b = 0; b < n_blocks; b++) {
        __m256i gap = _mm256_sub_epi32(LOAD(distances + b * 8), base);
        __m256i packed = _mm256_or_si256(_mm256_slli_epi32(gap, 16),
                                         _mm256_cvtepu16_epi32(LOAD_HALF(labels + b * 8)));
        n += store_wanted(out + n, packed, _mm256_cmpgt_epi32(limit, gap));
    }
    return n;
}

AVX2 int avx2_count_below(const int32_t *values, int n_blocks, int32_t limit) {
    __m256i bound = _mm256_set1_epi32(limit);
    __m256i counts = _mm256_setzero_si256();
    for (int b = 0; b < n_blocks; b++)
        counts = _mm256_sub_epi32(counts, _mm256_cmpgt_epi32(bound, LOAD(values + b * 8)));
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(counts), _mm256_extracti128_si256(counts, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1)));
}

AVX2 void avx2_mix_rows(const float *table, const int32_t *rows, const float *weights,
                        ptrdiff_t n, float *out) {
    __m256 sum[4];
    EACH(4, q) sum[q] = _mm256_loadu_ps(out + q * 8);
    for (ptrdiff_t i = 0; i < n; i++) {
        const float *row = table + (size_t)rows[i] * 32;
        __m256 weight = _mm256_set1_ps(weights[i]);
        EACH(4, q) sum[q] = _mm256_add_ps(sum[q], _mm256_mul_ps(_mm256_loadu_ps(row + q * 8), weight));
    }
    EACH(4, q) _mm256_storeu_ps(out + q * 8, sum[q]);
}

AVX2 void avx2_add_to_rows(float *table, const int32_t *rows, const float *weights, ptrdiff_t n,
                           const float *vector) {
    __m256 part[4];
    EACH(4, q) part[q] = _mm256_loadu_ps(vector + q * 8);
    for (ptrdiff_t i = 0; i < n; i++) {
        float *row = table + (size_t)rows[i] * 32;
        __m256 weight = _mm256_set1_ps(weights[i]);
        EACH(4, q) _mm256_storeu_ps(row + q * 8, _mm256_add_ps(_mm256_loadu_ps(row + q * 8),
                                                               _mm256_mul_ps(part[q], weight)));
    }
}

#else
#define init_avx2() 0
#define init_vnni() 0
#define vnni_distances NULL
#define avx2_probe_buckets NULL
#define avx2_sum_rows NULL
#define avx2_distances NULL
#define avx2_find_next_nearest NULL
#define avx2_gather_near NULL
#define avx2_count_below NULL
#define avx2_keep_below NULL
#define avx2_mix_rows NULL
#define avx2_add_to_rows NULL
#endif
