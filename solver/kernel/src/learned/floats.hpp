// 32 floats, held as the widest vectors that the build has. Every width gives the same sums.
#pragma once

#include "../bits.hpp"

namespace blokus {

struct alignas(64) Floats {
#if defined(__AVX512F__)
  static constexpr int kWidth = 16;
#elif defined(__AVX2__)
  static constexpr int kWidth = 8;
#elif defined(__GNUC__)
  static constexpr int kWidth = 4;
#else
  static constexpr int kWidth = 1;
#endif
#if defined(__GNUC__)
  typedef float Lane __attribute__((vector_size(4 * kWidth), may_alias));
#else
  using Lane = float;
#endif
  Lane lanes[32 / kWidth];

  float* data() { return reinterpret_cast<float*>(lanes); }

  void operator+=(const Floats& other) {
    for (int i = 0; i < 32 / kWidth; ++i) lanes[i] += other.lanes[i];
  }
  void add(const Floats& other, float times) {
    for (int i = 0; i < 32 / kWidth; ++i) lanes[i] += other.lanes[i] * times;
  }

  // The dot product, with its own negative entries taken as zero.
  float positive_dot(const Floats& other) const {
    Floats terms;
    for (int i = 0; i < 32 / kWidth; ++i)
      terms.lanes[i] = (lanes[i] > 0 ? lanes[i] : Lane{}) * other.lanes[i];
    const float* term = terms.data();
    float sums[8];
    for (int i = 0; i < 8; ++i) sums[i] = (term[i] + term[i + 8]) + (term[i + 16] + term[i + 24]);
    return ((sums[0] + sums[4]) + (sums[1] + sums[5])) +
           ((sums[2] + sums[6]) + (sums[3] + sums[7]));
  }
};

// Bit i says whether `values[i]` is not zero.
inline u32 nonzero_of_eight(const float* values) {
#if defined(__AVX2__)
  return _mm256_movemask_ps(
      _mm256_cmp_ps(_mm256_loadu_ps(values), _mm256_setzero_ps(), _CMP_NEQ_OQ));
#else
  u32 found = 0;
  for (int i = 0; i < 8; ++i) found |= u32{values[i] != 0} << i;
  return found;
#endif
}

}  // namespace blokus
