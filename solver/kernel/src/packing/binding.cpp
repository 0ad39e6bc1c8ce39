// The packing searches as Python sees them.
#include "../binding.hpp"

#include <memory>

#include "beam.hpp"
#include "brancher.hpp"

namespace blokus {
namespace {

// Calls `visit(n)` for each member of a set that Python holds as an integer.
template <class Visit>
void each_in(const nb::bytes& set, Visit visit) {
  const char* bytes = set.c_str();
  for (int i = 0, size = int(set.size()); i < size; ++i)
    for (u32 bits = u8(bytes[i]); bits; bits &= bits - 1) visit(8 * i + std::countr_zero(bits));
}

Plane plane_from(const nb::bytes& bytes) {
  Plane plane{};
  each_in(bytes, [&](int square) { plane.add(bit_of(square)); });
  return plane;
}

auto beam(const std::vector<OutlookIn>& outlooks, const Beam::Shadows& shadows, int images,
          std::size_t width, u64 seed, const LimitsIn& limits, const nb::callable& poll) {
  std::vector<Beam::Side> sides;
  for (const auto& [room, corners, pieces, may_finish, unstarted] : outlooks)
    sides.push_back({plane_from(room), plane_from(corners), pieces | (unstarted ? kUnstarted : 0)});
  std::vector<std::pair<int, std::vector<int>>> line;
  within(
      limits, [&] { return nb::cast<bool>(poll()); },
      [&](const Limits& its) {
        Timer timer(its);
        for (auto [side, shape, square] :
             std::make_unique<Beam>(sides, shadows, images)->run(width, timer, seed)) {
          std::vector<int>& squares = line.emplace_back(side, 0).second;
          placed(shape, bit_of(square)).each([&](int bit) { squares.push_back(kSquareOf[bit]); });
        }
      });
  return line;
}

// A `Brancher` that speaks in the graph's numbers.
class PackingTree {
 public:
  using Sets = std::vector<nb::bytes>;

  PackingTree(const std::vector<std::array<int, 4>>& sides,
              const std::vector<std::tuple<int, int, bool, nb::bytes>>& pieces,
              const Sets& compatible, const Sets& touching, const Sets& needs,
              const nb::bytes& single_last, int limit)
      : ours_(compatible.size(), -1) {
    std::vector<Brancher::Side> its_sides;
    for (const auto& side : sides) its_sides.push_back(std::bit_cast<Brancher::Side>(side));
    std::vector<Brancher::Piece> its_pieces;
    for (const auto& [side, worth, single, placements] : pieces) {
      const int first = int(theirs_.size());
      each_in(placements, [&](int p) { ours_.at(p) = int(theirs_.size()), theirs_.push_back(p); });
      its_pieces.push_back({side, worth, single, first, int(theirs_.size())});
    }
    Brancher& brancher = brancher_.emplace(its_sides, its_pieces, int(needs.size()), limit);
    const auto fill = [&](Brancher::Word* row, const nb::bytes& set) {
      each_in(set, [&](int p) { ours_.at(p) < 0 ? void() : Brancher::add(row, ours_[p]); });
    };
    for (int p = 0; p < int(theirs_.size()); ++p) {
      fill(brancher.compatible(p), compatible[theirs_[p]]);
      fill(brancher.touching(p), touching.at(theirs_[p]));
    }
    for (int n = 0; n < int(needs.size()); ++n) fill(brancher.need(n), needs[n]);
    fill(brancher.single_last(), single_last);
  }

  nb::bytes start(const nb::bytes& roots, const nb::bytes& kept) {
    return bytes_of(brancher_->start(numbers_in(roots), numbers_in(kept)));
  }

  auto next(const nb::bytes& given, int target, int nodes) {
    Brancher::Stack stack(given.size() / sizeof(Brancher::Word));
    std::copy_n(given.c_str(), given.size(), reinterpret_cast<char*>(stack.data()));
    std::optional<Brancher::Numbers> found;
    int left = nodes;
    {
      const nb::gil_scoped_release no_gil;
      found = brancher_->next(stack, target, left);
    }
    if (found)
      for (int& p : *found) p = theirs_[p];
    return std::tuple(bytes_of(stack), found, nodes - left);
  }

 private:
  static nb::bytes bytes_of(const Brancher::Stack& stack) {
    return nb::bytes(stack.data(), stack.size() * sizeof(Brancher::Word));
  }

  Brancher::Numbers numbers_in(const nb::bytes& set) const {
    Brancher::Numbers numbers;
    each_in(set, [&](int p) { ours_.at(p) < 0 ? void() : numbers.push_back(ours_[p]); });
    return numbers;
  }

  Brancher::Numbers ours_, theirs_;
  std::optional<Brancher> brancher_;
};

}  // namespace

void bind_packing(nb::module_& module) {
  module.def("beam", &beam);
  nb::class_<PackingTree>(module, "PackingTree")
      .def(nb::init<const std::vector<std::array<int, 4>>&,
                    const std::vector<std::tuple<int, int, bool, nb::bytes>>&,
                    const PackingTree::Sets&, const PackingTree::Sets&, const PackingTree::Sets&,
                    const nb::bytes&, int>())
      .def("start", &PackingTree::start)
      .def("next", &PackingTree::next);
}

}  // namespace blokus
