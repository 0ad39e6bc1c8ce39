// What the parts of the module share. _kernel.pyi describes them as Python sees them.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "hand.hpp"
#include "layer.hpp"
#include "limits.hpp"
#include "pages.hpp"
#include "shape.hpp"

namespace nb = nanobind;

namespace blokus {

using ShapesIn = std::vector<std::pair<int, std::vector<int>>>;
using LayersIn = std::vector<std::pair<nb::bytes, int>>;
using LimitsIn = std::tuple<double, int, std::size_t, std::uint64_t>;
// (room, corners, pieces, may finish, unstarted)
using OutlookIn = std::tuple<nb::bytes, nb::bytes, Hand, bool, bool>;
using SpotOut = std::pair<int, int>;
template <class Settings>
using FloatsIn = std::array<float, sizeof(Settings) / sizeof(float)>;

inline std::vector<Shape> shapes_from(const ShapesIn& given) {
  std::vector<Shape> shapes;
  for (const auto& [piece, squares] : given) shapes.push_back({piece, squares});
  return shapes;
}

inline std::vector<Layer> layers_from(const LayersIn& given) {
  std::vector<Layer> layers;
  for (const auto& [weights, width] : given)
    layers.emplace_back(weights.c_str(), weights.size(), width);
  return layers;
}

// Does `work(limits)` without the GIL. `cancelled()` is asked with it, and may raise.
template <class Cancelled, class Work>
void within(const LimitsIn& given, Cancelled cancelled, Work work) {
  std::exception_ptr raised;  // A KeyboardInterrupt, most likely.
  const auto poll = [&] {
    const nb::gil_scoped_acquire gil;
    try {
      return cancelled();
    } catch (...) {
      raised = std::current_exception();
      return true;
    }
  };
  const auto [seconds, threads, megabytes, effort] = given;
  const Limits limits{seconds, threads, megabytes * kMegabyte, poll, effort};
  {
    const nb::gil_scoped_release no_gil;
    work(limits);
  }
  if (raised) std::rethrow_exception(raised);
}

void bind_exact(nb::module_& module);
void bind_learned(nb::module_& module);
void bind_packing(nb::module_& module);

}  // namespace blokus
