// The exact search as Python sees it.
#include "../binding.hpp"

#include <stdexcept>

#include "driver.hpp"
#include "lessons.hpp"
#include "selfish.hpp"

namespace blokus {
namespace {

using Colours = std::array<OutlookIn, 4>;
using Roles = std::array<int, 4>;

Board board_from(const nb::bytes& bytes) {
  Board board;
  for (std::size_t i = bytes.size(); i--;) board = board << 8 | Board(u8(bytes.c_str()[i]));
  return board;
}

Outlook outlook_from(const OutlookIn& colour) {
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
  Exact(const ShapesIn& shapes, const LayersIn& order)
      : shapes_(shapes_from(shapes)), memory_{OrderNetworks(layers_from(order)), {}} {}

  std::optional<std::tuple<int, int, SpotOut>> narrow(
      const Colours& colours, const Roles& roles, int banked,
      std::vector<std::pair<int, int>> offsets, std::vector<std::pair<int, int>> conditions,
      int floor, int ceiling, std::optional<int> guess, const LimitsIn& limits,
      const nb::callable& poll) {
    const Objective objective{banked, std::move(offsets), std::move(conditions), floor, ceiling};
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
            found = pool.run(effort, true, job);
        });
    return found;
  }

  std::optional<std::tuple<int, int, std::vector<int>>> alone(const OutlookIn& colour, u64 effort,
                                                              const LimitsIn& limits,
                                                              const nb::callable& poll) {
    std::optional<std::tuple<int, int, std::vector<int>>> found;
    const auto job = [&](Worker& worker, const Node& root) {
      Reach* reach = root.mover();
      worker.visit();
      worker.pack(reach, effort);
      std::vector<int> squares;
      reach->plan.each([&](int cell) { squares.push_back(reach->catalogue->square_of[cell]); });
      return std::tuple(int(reach->least), int(reach->most), squares);
    };
    with_pool(
        {outlook_from(colour)}, {}, limits, [&] { return nb::cast<bool>(poll()); },
        [&](ThreadPool& pool) { found = pool.run(2 * effort, false, job); });
    return found;
  }

  nb::bytes lessons(const Colours& colours, const Roles& roles, int target, int favourite,
                    const LimitsIn& limits, const nb::callable& poll) {
    const auto job = [&](Worker& worker, const Node& root) {
      return tutor_.watch(worker, root, target, favourite), true;
    };
    with_pool(
        outlooks_from(colours), roles, limits, [&] { return nb::cast<bool>(poll()); },
        [&](ThreadPool& pool) { pool.run(std::get<3>(limits), false, job); });
    const std::vector<Lesson> lessons = std::exchange(tutor_.lessons, {});
    return nb::bytes(lessons.data(), lessons.size() * sizeof(Lesson));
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
    bool taken = false;
    within(given, cancelled, [&](const Limits& limits) {
      const auto catalogues =
          Catalogues::make(shapes_, outlooks, std::max(limits.bytes / 2, 8 * kMegabyte));
      if (!(taken = catalogues.has_value())) return;
      if (catalogues->of_colour[0].placements.empty())
        throw std::invalid_argument("the first colour has no move");
      ThreadPool pool(memory_, *catalogues, roles, limits);
      work(pool);
    });
    return taken;
  }

  std::vector<Shape> shapes_;
  Memory memory_;
  Tutor tutor_;
};

}  // namespace

void bind_exact(nb::module_& module) {
  nb::class_<Exact>(module, "Exact")
      .def(nb::init<const ShapesIn&, const LayersIn&>())
      .def("narrow", &Exact::narrow, nb::arg("colours"), nb::arg("roles"), nb::arg("banked"),
           nb::arg("offsets"), nb::arg("conditions"), nb::arg("floor"), nb::arg("ceiling"),
           nb::arg("guess").none(), nb::arg("limits"), nb::arg("poll"))
      .def("predict", &Exact::predict)
      .def("alone", &Exact::alone)
      .def("lessons", &Exact::lessons)
      .def("counts", &Exact::counts);
}

}  // namespace blokus
