// The kernel as Python sees it. _kernel.pyi describes it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "exact/driver.hpp"
#include "exact/selfish.hpp"

namespace nb = nanobind;

namespace blokus {
namespace {

// (room, corners, pieces, may finish, unstarted)
using ColourIn = std::tuple<nb::bytes, nb::bytes, Hand, bool, bool>;
using Colours = std::array<ColourIn, 4>;
using Roles = std::array<int, 4>;
using LimitsIn = std::tuple<double, int, std::size_t>;
using SpotOut = std::pair<int, int>;

Board board_from(const nb::bytes& bytes) {
  Board board;
  for (std::size_t i = bytes.size(); i--;) board = board << 8 | Board(u8(bytes.c_str()[i]));
  return board;
}

Outlook outlook_from(const ColourIn& colour) {
  const auto& [room, corners, pieces, may_finish, unstarted] = colour;
  const Hand flags = (may_finish ? kMayFinish : 0) | (unstarted ? kUnstarted : 0);
  return {board_from(room), board_from(corners), pieces | flags};
}

std::array<Outlook, 4> outlooks_from(const Colours& colours) {
  std::array<Outlook, 4> outlooks;
  std::ranges::transform(colours, outlooks.begin(), outlook_from);
  return outlooks;
}

class Exact {
 public:
  explicit Exact(const std::vector<std::pair<int, std::vector<int>>>& shapes) {
    for (const auto& [piece, squares] : shapes) shapes_.push_back({piece, squares});
  }

  std::optional<std::tuple<int, int, SpotOut>> narrow(
      const Colours& colours, const Roles& roles, int banked,
      std::vector<std::pair<int, int>> offsets, int floor, int ceiling, std::optional<int> guess,
      const LimitsIn& limits, const nb::callable& poll) {
    const Objective objective{banked, std::move(offsets), floor, ceiling};
    Bracket bracket{floor, ceiling, {-1, 0}};
    const auto cancelled = [&] { return nb::cast<bool>(poll(bracket.lower, bracket.upper)); };
    if (!with_pool(outlooks_from(colours), roles, limits, cancelled,
                   [&](ThreadPool& pool) { Driver(pool, objective, bracket).run(guess); }))
      return std::nullopt;
    return std::tuple(bracket.lower, bracket.upper,
                      SpotOut(bracket.move.shape, bracket.move.origin));
  }

  std::optional<std::pair<Gains, SpotOut>> predict(const Colours& colours, const Roles& roles,
                                                   const LimitsIn& limits,
                                                   const nb::callable& poll) {
    std::optional<std::pair<Gains, SpotOut>> found;
    const auto job = [](Worker& worker, const Node& root) {
      int move;
      const Gains gains = Selfish(worker).best_move(root, move);
      const Spot spot = root.mover()->placement(move).spot;
      return std::pair(gains, SpotOut(spot.shape, spot.origin));
    };
    with_pool(
        outlooks_from(colours), roles, limits, [&] { return nb::cast<bool>(poll()); },
        [&](ThreadPool& pool) {
          // In stretches, so that the table can grow in between.
          for (u64 effort = 4096; !found && !pool.out_of_time(); effort *= 2)
            found = pool.run(effort, false, job);
        });
    return found;
  }

  std::optional<std::tuple<int, int, std::vector<int>>> alone(const ColourIn& colour, u64 effort,
                                                              const LimitsIn& limits,
                                                              const nb::callable& poll) {
    std::optional<std::tuple<int, int, std::vector<int>>> found;
    const auto job = [&](Worker& worker, const Node& root) {
      Reach* reach = root.mover();
      worker.visit();
      pack(worker.reaches, worker.stop_check, reach, effort);
      std::vector<int> squares;
      reach->plan.each([&](int cell) { squares.push_back(reach->catalogue->square_of[cell]); });
      return std::tuple(int(reach->least), int(reach->most), squares);
    };
    with_pool(
        {outlook_from(colour)}, {}, limits, [&] { return nb::cast<bool>(poll()); },
        [&](ThreadPool& pool) { found = pool.run(2 * effort, false, job); });
    return found;
  }

  nb::dict counts() const {
    nb::dict named;
    for (int event = 0; event < kEvents; ++event) named[kEventNames[event]] = memory_.counts[event];
    return named;
  }

 private:
  // Does the work without the GIL. False if the position is too early for the kernel.
  template <class Cancelled, class Work>
  bool with_pool(const std::array<Outlook, 4>& outlooks, const Roles& roles, const LimitsIn& given,
                 Cancelled cancelled, Work work) {
    std::exception_ptr raised;  // By the poll: a KeyboardInterrupt, most likely.
    const Limits limits{std::get<0>(given), std::get<1>(given), std::get<2>(given) * kMegabyte,
                        [&] {
                          const nb::gil_scoped_acquire gil;
                          try {
                            return cancelled();
                          } catch (...) {
                            raised = std::current_exception();
                            return true;
                          }
                        }};
    {
      const nb::gil_scoped_release no_gil;
      const auto catalogues =
          Catalogues::make(shapes_, outlooks, std::max(limits.bytes / 2, 8 * kMegabyte));
      if (!catalogues) return false;
      if (catalogues->of_colour[0].placements.empty())
        throw std::invalid_argument("the first colour has no move");
      ThreadPool pool(memory_, *catalogues, roles, limits);
      work(pool);
    }
    if (raised) std::rethrow_exception(raised);
    return true;
  }

  std::vector<Shape> shapes_;
  Memory memory_;
};

// The builds of this file that the CPU can run, fastest first. Ask the portable build.
nb::list faster_builds() {
  nb::list names;
#if defined(__x86_64__) && defined(__GNUC__)
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  if (avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))
    names.append("avx512");
  if (avx2) names.append("avx2");
#endif
  return names;
}

}  // namespace
}  // namespace blokus

#define BLOKUS_DEFINE_MODULE(name, variable) NB_MODULE(name, variable)  // Expands the name first.
BLOKUS_DEFINE_MODULE(BLOKUS_MODULE, module) {
  using blokus::Exact;
  nb::class_<Exact>(module, "Exact")
      .def(nb::init<const std::vector<std::pair<int, std::vector<int>>>&>())
      .def("narrow", &Exact::narrow, nb::arg("colours"), nb::arg("roles"), nb::arg("banked"),
           nb::arg("offsets"), nb::arg("floor"), nb::arg("ceiling"), nb::arg("guess").none(),
           nb::arg("limits"), nb::arg("poll"))
      .def("predict", &Exact::predict)
      .def("alone", &Exact::alone)
      .def("counts", &Exact::counts);
  module.def("faster_builds", &blokus::faster_builds);
}
