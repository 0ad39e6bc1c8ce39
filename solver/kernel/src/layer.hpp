// One layer of a network, in whole numbers. Every vector build gives the same sums.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "bits.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace blokus {

using i16 = std::int16_t;
using i32 = std::int32_t;

// An input of 1 is 2 to the power of kInputBits. A sum has the bits of an input and of a weight.
constexpr int kInputBits = 10, kWeightBits = 12, kSumBits = kInputBits + kWeightBits;

// A vector of 32-bit words. Each is a sum, or a pair of inputs or of weights.
typedef u32 Words __attribute__((vector_size(sizeof(Bits<8>::Lane)), may_alias));

// Adds to each sum the products of its two pairs.
inline Words multiply_add(Words sums, Words a, Words b) {
#if defined(__AVX512F__)
  return (Words)_mm512_dpwssd_epi32((__m512i)sums, (__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
  return sums + (Words)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
  return sums + (Words)_mm_madd_epi16((__m128i)a, (__m128i)b);
#elif defined(__aarch64__)
  const int16x8_t x = (int16x8_t)a, y = (int16x8_t)b;
  return sums +
         (Words)vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y));
#else
  const auto low = [](Words pairs) { return ((pairs & 0xFFFF) ^ 0x8000) - 0x8000; };
  return sums + low(a) * low(b) + low(a >> 16) * low(b >> 16);
#endif
}

// Bit i says whether pair i of these sixteen inputs is not all zero.
inline u32 nonzero_pairs(const i16* in) {
#if defined(__AVX2__)
  const __m256i pairs = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(in));
  return 255 ^ _mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(pairs, _mm256_setzero_si256()));
#else
  u32 found = 0;
  for (int i = 0; i < 8; ++i) found |= u32{(in[2 * i] | in[2 * i + 1]) != 0} << i;
  return found;
#endif
}

// A sum with fewer bits, to the nearest.
constexpr i32 rounded(i32 sum, int bits) { return ((sum >> (kSumBits - bits - 1)) + 1) >> 1; }

class Layer {
 public:
  static constexpr int kWidest = 512, kMostInputs = 1024;
  int inputs = 0, width = 0;

  Layer() = default;

  // From floats: `inputs` rows of `width` weights, and then a row of biases.
  Layer(const void* floats, std::size_t bytes, int its_width)
      : inputs(int(bytes / sizeof(float) / its_width) - 1), width(its_width) {
    if (width % 32 || width > kWidest || inputs < 0 || inputs % 2 || inputs > kMostInputs)
      throw std::invalid_argument("a layer has the wrong shape");
    std::vector<float> given((inputs + 1) * width);
    std::memcpy(given.data(), floats, given.size() * sizeof(float));
    blocks_.resize(inputs / 2 * width / kBlock), biases_.resize(width);
    for (int i = 0; i < int(given.size()); ++i) {
      const int row = i / width, column = i % width, at = row / 2 * width + column;
      if (!(std::abs(given[i]) < 7.99f)) throw std::invalid_argument("a weight is too large");
      const auto whole = [&](int bits) { return i32(std::lround(std::ldexp(given[i], bits))); };
      if (row == inputs)
        biases_[column] = whole(kSumBits);
      else
        blocks_[at / kBlock].pairs[at % kBlock] |= u32{u16(whole(kWeightBits))} << row % 2 * 16;
    }
  }

  i32 bias(int column) const { return biases_[column]; }

  // One of the layer's outputs, from its sums.
  float output(const i32* sums, int column) const {
    return float(sums[column] + biases_[column]) / (1 << kSumBits);
  }

  // `sums` gets what `count` rows of weights, from `first` on, make of each of several lists of
  // inputs. Each list is padded to a multiple of 16, and `sums` is aligned to 64 bytes.
  template <int Lists = 1>
  void multiply(const i16* in, int first, int count, i32* sums) const {
    const int stride = (count + 15) / 16 * 16;
    u64 used[kMostInputs / 128] = {};  // Most inputs are zero.
    for (int i = 0; i < count; i += 16)
      for (int list = 0; list < Lists; ++list)
        used[i / 128] |= u64{nonzero_pairs(in + list * stride + i)} << i / 2 % 64;
    const Words* rows = reinterpret_cast<const Words*>(blocks_.data()) + first / 2 * width / kWords;
    int at = 0;
    const auto tiles = [&]<int N>() {
      for (; at + N <= width / kWords; at += N)
        tile<Lists, N>(in, stride, used, rows + at, reinterpret_cast<Words*>(sums) + at);
    };
    if constexpr (Lists == 1) tiles.template operator()<12>();
    if constexpr (Lists > 1 && kWords == 16) tiles.template operator()<6>();
    if constexpr (Lists == 1 || kWords == 16) tiles.template operator()<4>();
    tiles.template operator()<2>();
  }

  // The whole layer, with its biases. What is below zero becomes zero.
  template <int Lists = 1>
  void activate(const i16* in, i16* out) const {
    alignas(64) i32 sums[Lists * kWidest];
    multiply<Lists>(in, 0, inputs, sums);
    for (int list = 0; list < Lists; ++list)
      for (int i = 0, at = list * width; i < width; ++i, ++at)
        out[at] = i16(std::clamp(rounded(sums[at] + biases_[i], kInputBits), 0, 32767));
  }

 private:
  static constexpr int kBlock = 16, kWords = sizeof(Words) / sizeof(u32);
  struct alignas(64) Block {
    u32 pairs[kBlock];
  };

  // N vectors of each list's sums, which stay in registers.
  template <int Lists, int N>
  void tile(const i16* in, int stride, const u64* used, const Words* rows, Words* out) const {
    Words sums[Lists][N] = {};
    const std::size_t across = width / kWords;
    for (int word = 0; 128 * word < stride; ++word)
      for (u64 rest = used[word]; rest; rest &= rest - 1) {
        const std::size_t i = 64 * word + std::countr_zero(rest);
        for (int list = 0; list < Lists; ++list) {
          u32 pair;
          std::memcpy(&pair, in + list * stride + 2 * i, sizeof pair);
          for (int n = 0; n < N; ++n)
            sums[list][n] = multiply_add(sums[list][n], rows[i * across + n], Words{} + pair);
        }
      }
    for (int list = 0; list < Lists; ++list)
      for (int n = 0; n < N; ++n) out[list * across + n] = sums[list][n];
  }

  std::vector<Block> blocks_;  // Two rows of weights at a time, the first in the low halves.
  std::vector<i32> biases_;
};

}  // namespace blokus
