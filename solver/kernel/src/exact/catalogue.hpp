// Every placement that a colour might still make from the root position, and how they relate.
//
// Placing a piece only ever takes room away, so no later position needs any other placement.
#pragma once

#include <algorithm>
#include <bitset>
#include <optional>
#include <vector>

#include "../hand.hpp"
#include "../shape.hpp"

namespace blokus {

using Board = std::bitset<kSquares>;

// What the rules core says about one colour.
struct Outlook {
  Board room, corners;
  Hand hand;
};

struct alignas(64) Placement {
  Cells cells;
  Spot spot;
  Hand piece;
  int size;
  Cells shuts;    // Its cells and those beside them: what its own colour loses.
  Cells corners;  // What its own colour gains, where there is room.
};

class Catalogue {
 public:
  int number = 0;  // Which of the root's colours this is, counting from the mover.
  int blocks = 1;
  Hand hand = 0;
  std::vector<Placement> placements;  // Big pieces first.
  std::vector<int> square_of;         // By cell.
  Cells room_at_root{}, corners_at_root{};
  // By cell. They are made from its square, so keys mean the same under every root.
  std::vector<Key> room_keys, corner_keys;

  // What p rules out: the placements that overlap it, lie beside it or use the same piece.
  template <int W>
  const Set<W>& clashes(int p) const {
    return row<W>(kFirstPlacementRow + 2 * p);
  }
  // What p gives a corner to. The relation is symmetric.
  template <int W>
  const Set<W>& opens(int p) const {
    return row<W>(kFirstPlacementRow + 2 * p + 1);
  }
  template <int W>
  const Set<W>& covering(int cell) const {
    return row<W>(kFirstCellRow + cell);
  }
  template <int W>
  const Set<W>& of_piece(int piece) const {
    return row<W>(piece);
  }
  template <int W>
  const Set<W>& everything() const {
    return row<W>(kPieces);
  }
  template <int W>
  const Set<W>& legal_at_root() const {
    return row<W>(kPieces + 1);
  }

  // Those of the `candidates` that open a placement in the set. It works from the smaller of the
  // two.
  template <int W>
  Set<W> opening(const Set<W>& set, const Set<W>& candidates) const {
    Set<W> found{};
    if (set.count() <= 2 * candidates.count()) {
      set.each([&](int p) { found |= opens<W>(p); });
      return found & candidates;
    }
    candidates.each([&](int p) { found.word[p >> 6] |= u64{bool(opens<W>(p) & set)} << (p & 63); });
    return found;
  }

  // The cells among `candidates` that a placement in the set covers.
  template <int W>
  Cells cells_of(const Set<W>& set, const Cells& candidates) const {
    Cells found;
    for (int i = 0; i < kMostCells / 64; ++i) {
      u64 word = 0;
      for (u64 rest = candidates.word[i]; rest; rest &= rest - 1)
        word |= u64{bool(set & covering<W>(64 * i + std::countr_zero(rest)))}
                << std::countr_zero(rest);
      found.word[i] = word;
    }
    return found;
  }

  // The placements that cover one of these cells.
  template <int W>
  Set<W> touching(const Cells& cells) const {
    Set<W> found{};
    cells.each([&](int cell) { found |= covering<W>(cell); });
    return found;
  }

  // The pieces among `candidates` that have a placement in the set.
  template <int W>
  Hand pieces_in(const Set<W>& set, Hand candidates) const {
    Hand found = 0;
    for (Hand rest = candidates & kEveryPiece; rest; rest &= rest - 1) {
      const int piece = std::countr_zero(rest);
      found |= Hand{bool(set & of_piece<W>(piece))} << piece;
    }
    return found;
  }

  static std::size_t bytes_for(std::size_t count) {
    return (kFirstPlacementRow + 2 * count) * blocks_for(int(count)) * sizeof(Block) +
           count * sizeof(Placement);
  }

  // `cell_of` gives each square's cell, or -1 for a square that nobody can reach.
  void fill(const std::vector<Shape>& shapes, const std::vector<Spot>& spots,
            const Outlook& outlook, const std::vector<int>& cell_of) {
    hand = outlook.hand;
    for (int square = 0; square < kSquares; ++square) {
      if (cell_of[square] < 0) continue;
      square_of.push_back(square);
      room_keys.push_back(Key::random(square));
      corner_keys.push_back(Key::random(kSquares + square));
      if (outlook.corners[square]) corners_at_root.add(cell_of[square]);
    }
    blocks = blocks_for(int(spots.size()));
    rows_.assign((kFirstPlacementRow + 2 * spots.size()) * blocks, Block{});
    placements.reserve(spots.size());
    const auto mark = [&](Cells& cells, int square) {
      if (square >= 0 && square < kSquares && cell_of[square] >= 0) cells.add(cell_of[square]);
    };
    with_width(blocks, [&]<int W>() {
      for (const Spot& spot : spots) {
        const Shape& shape = shapes[spot.shape];
        const int p = int(placements.size());
        Placement& placement = placements.emplace_back(
            Placement{{}, spot, Hand{1} << shape.piece, int(shape.squares.size()), {}, {}});
        for (int offset : shape.squares) {
          const int square = spot.origin + offset;
          mark(placement.cells, square);
          for (int step : {0, 1, -1, kStride, -kStride}) mark(placement.shuts, square + step);
          for (int step : {kStride + 1, kStride - 1, 1 - kStride, -1 - kStride})
            mark(placement.corners, square + step);
          row<W>(kFirstCellRow + cell_of[square]).add(p);
          if (outlook.corners[square]) row<W>(kPieces + 1).add(p);
        }
        placement.corners -= placement.shuts, room_at_root |= placement.cells;
        row<W>(shape.piece).add(p), row<W>(kPieces).add(p);
      }
      for (int p = 0; p < int(placements.size()); ++p) {
        const Set<W> clash =
            of_piece<W>(shapes[spots[p].shape].piece) | touching<W>(placements[p].shuts);
        row<W>(kFirstPlacementRow + 2 * p) = clash;
        row<W>(kFirstPlacementRow + 2 * p + 1) = touching<W>(placements[p].corners) - clash;
      }
    });
  }

 private:
  static constexpr int kFirstCellRow = kPieces + 2, kFirstPlacementRow = kFirstCellRow + kMostCells;
  template <int W>
  Set<W>& row(int i) {
    return reinterpret_cast<Set<W>*>(rows_.data())[i];
  }
  template <int W>
  const Set<W>& row(int i) const {
    return reinterpret_cast<const Set<W>*>(rows_.data())[i];
  }

  std::vector<Block> rows_;
};

// The placements that fit and can be linked to a corner, as `Outlook.in_reach` in Python
// finds them. Adds the squares that they cover to `covered`.
inline std::vector<Spot> spots_in_reach(const std::vector<Shape>& shapes, const Outlook& outlook,
                                        Board& covered) {
  struct Fit {
    int shape;
    Board origins, linked;
  };
  std::vector<Fit> fits;
  for (int s = int(shapes.size()) - 1; s >= 0; --s) {
    if (!(outlook.hand >> shapes[s].piece & 1)) continue;
    Board origins = ~Board{};
    for (int offset : shapes[s].squares) origins &= outlook.room >> offset;
    if (origins.any()) fits.push_back({s, origins, {}});
  }
  Board own;
  for (Board corners = outlook.corners, seen; corners != seen;) {
    seen = corners;
    for (Fit& fit : fits) {
      for (int offset : shapes[fit.shape].squares) fit.linked |= fit.origins & (corners >> offset);
      for (int offset : shapes[fit.shape].squares) own |= fit.linked << offset;
    }
    const Board across = own << kStride | own >> kStride;
    corners |= (across << 1 | across >> 1) & outlook.room;
  }
  covered |= own;
  std::vector<Spot> spots;
  const Board low_word(~u64{0});
  for (const Fit& fit : fits)
    for (int base = 0; base < kSquares; base += 64)
      for (u64 w = (fit.linked >> base & low_word).to_ullong(); w; w &= w - 1)
        spots.push_back({fit.shape, base + std::countr_zero(w)});
  return spots;
}

struct Catalogues {
  std::array<Catalogue, 4> of_colour;
  std::size_t bytes = 0;

  // Nothing if the position is too early: the relations grow with the square of the placements.
  static std::optional<Catalogues> make(const std::vector<Shape>& shapes,
                                        const std::array<Outlook, 4>& outlooks,
                                        std::size_t most_bytes) {
    Catalogues made;
    Board covered;
    std::vector<Spot> spots[4];
    for (int c = 0; c < 4; ++c) {
      spots[c] = spots_in_reach(shapes, outlooks[c], covered);
      if (spots[c].size() > 512 * kMostBlocks) return std::nullopt;
      made.bytes += Catalogue::bytes_for(spots[c].size());
    }
    if (covered.count() > kMostCells || made.bytes > most_bytes) return std::nullopt;
    std::vector<int> cell_of(kSquares, -1);
    for (int square = 0, cell = 0; square < kSquares; ++square)
      if (covered[square]) cell_of[square] = cell++;
    for (int c = 0; c < 4; ++c) {
      made.of_colour[c].number = c;
      made.of_colour[c].fill(shapes, spots[c], outlooks[c], cell_of);
    }
    return made;
  }
};

}  // namespace blokus
