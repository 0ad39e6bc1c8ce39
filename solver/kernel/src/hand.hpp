// A set of pieces, and what it is worth. Bit n is the piece whose `Piece.number` is n.
#pragma once

#include <array>

#include "bits.hpp"

namespace blokus {

using Hand = u32;

constexpr int kPieces = 21;
constexpr Hand kEveryPiece = (1 << kPieces) - 1;
constexpr Hand kSingleSquare = 1;
// Two facts travel with the pieces:
constexpr Hand kMayFinish = 1 << kPieces;        // Bonuses count, and the whole hand is in reach.
constexpr Hand kUnstarted = 1 << (kPieces + 1);  // The colour has yet to place its first piece.

constexpr int kAllPlacedBonus = 15, kSingleLastBonus = 5;

inline int squares_in(Hand hand) {
  static constexpr auto kUpToFour = [] {
    std::array<u8, 512> squares{};
    for (u32 h = 0; h < 512; ++h)
      squares[h] = u8((h & 3) + 3 * std::popcount(h & 0xC) + 4 * std::popcount(h & 0x1F0));
    return squares;
  }();
  return kUpToFour[hand & 511] + 5 * std::popcount((hand & kEveryPiece) >> 9);
}

// The points for placing all of it.
inline int worth_of(Hand hand) {
  const int bonus = kAllPlacedBonus + (hand & kSingleSquare ? kSingleLastBonus : 0);
  return squares_in(hand) + (hand & kMayFinish ? bonus : 0);
}

}  // namespace blokus
