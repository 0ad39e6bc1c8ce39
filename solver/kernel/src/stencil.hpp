// Finding every place where a shape fits.
#pragma once

#include "outlines.hpp"

namespace blokus {

// One plane for each of kSteps, so that a shape is tested at every place on the board at once.
struct Stencil {
  static constexpr int kSize = kSteps.size();
  Plane at[kSize];

  // `at[i]` becomes the squares from which step i leads into the plane.
  void take(const Plane& given) {
    Plane plane = given;
    unrolled<0, kSize>([&]<int i>() {
      if (i && kSteps[i].columns != kSteps[i ? i - 1 : 0].columns) plane = left(plane);
      at[i] = up(plane, -kSteps[i].rows);
    });
  }

  // A shape is joined, so one that would wrap round the board crosses a spare bit and does not fit.
  template <int S>
  Plane::Lane all(int lane) const {
    Plane::Lane found = at[0].lanes[lane];
    each_step<S>([&](int step) { found &= at[step].lanes[lane]; });
    return found;
  }
  template <int S>
  Plane::Lane any(int lane) const {
    Plane::Lane found = at[0].lanes[lane];
    each_step<S>([&](int step) { found |= at[step].lanes[lane]; });
    return found;
  }

  // The same, for a shape that is not known to the compiler.
  Plane all(int shape) const {
    const auto& steps = kStepsOf[shape];
    return at[0] & at[steps[0]] & at[steps[1]] & at[steps[2]] & at[steps[3]];
  }
  Plane any(int shape) const {
    const auto& steps = kStepsOf[shape];
    return at[0] | at[steps[0]] | at[steps[1]] | at[steps[2]] | at[steps[3]];
  }

  // Notes places of a shape, for `covered`.
  void add(int shape, const Plane& places) {
    at[0] |= places;
    for (int step : kStepsOf[shape]) at[step] |= places;
  }

  // The other way round: the squares that step i leads to from `at[i]`, for any i.
  Plane covered() const {
    Plane plane{};
    unrolled<0, kSize>([&]<int n>() {
      constexpr int i = kSize - 1 - n;
      if (n && kSteps[i].columns != kSteps[n ? i + 1 : 0].columns) plane = right(plane);
      plane |= up(at[i], kSteps[i].rows);
    });
    return plane;
  }

  template <int S, class Visit>
  static void each_step(Visit visit) {
    unrolled<0, kOutlines[S].cells.size>([&]<int cell>() {
      constexpr int step = kOutlines[S].step_number(cell);
      visit(step);
    });
  }

 private:
  // The steps to each shape's other squares. A small shape's last ones are 0.
  static constexpr auto kStepsOf = [] {
    std::array<std::array<u8, 4>, kShapes> steps{};
    for (int s = 0; s < kShapes; ++s)
      for (int cell = 1; cell < kOutlines[s].cells.size; ++cell)
        steps[s][cell - 1] = u8(kOutlines[s].step_number(cell));
    return steps;
  }();
};

}  // namespace blokus
