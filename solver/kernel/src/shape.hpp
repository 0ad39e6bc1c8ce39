// Squares and shapes, as the rules core gives them.
#pragma once

#include <vector>

namespace blokus {

// Squares are numbered as in rules/squares.py: column * 21 + row.
constexpr int kStride = 21, kSquares = 20 * kStride;

// One orientation of a piece, as the squares that it covers when pushed to a1, ascending.
struct Shape {
  int piece;
  std::vector<int> squares;
};

// A placement: a shape, and how far it is shifted.
struct Spot {
  int shape, origin;
};

}  // namespace blokus
