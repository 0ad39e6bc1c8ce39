// What a side can make sure of without any search. Figures are as that side sees them: its own
// colours' gains less its rivals'.
#pragma once

#include "move_picker.hpp"

namespace blokus {

constexpr int kBeyondAnyValue = 500;

class StaticBound {
 public:
  StaticBound(Worker& worker, int side) : worker_(worker), side_(side) {}

  // Its own floors less its rivals' ceilings, over the colours from `first` on. The figure is not
  // improved further once it is `enough`, or cannot be.
  int plain(const Node& node, int enough = kNeverEnough, int first = 0) {
    int sure = 0, doubt = 0;
    for (int c = first; c < node.colours; ++c) {
      Reach* reach = node.reach[c];
      if (weight(node, c) > 0) sure += worker_.at_least(reach, node.room_of_others(c));
      if (weight(node, c) < 0) sure -= reach->most, doubt += reach->most - reach->least;
    }
    if (enough != kNeverEnough && sure + doubt < enough) return sure;
    for (int c = first; c < node.colours && sure < enough; ++c) {
      if (weight(node, c) >= 0) continue;
      sure += node.reach[c]->most;
      sure -= worker_.at_most(node.reach[c]);
    }
    return sure;
  }

  // A figure that is `enough`, if settling on a move in advance gives one.
  //
  // Each colour that moves sooner moves just once, and has only the placements that are legal for
  // it now. A move clear of all those cannot be prevented. `threatened` holds the cells that the
  // colours before `c` might cover.
  std::optional<int> ahead(const Node& node, int enough, int c = 0, Cells threatened = {}) {
    for (; c < node.colours; threatened |= node.reach[c++]->next) {
      const int move = weight(node, c) > 0 ? likeliest(node, c, threatened) : -1;
      if (move >= 0) return given(node, enough, c, move, threatened);
    }
    return std::nullopt;
  }

  // A figure that is `enough`, if there is one, provided that colour `c` gets to make this move.
  // No other piece then ever covers those cells, so they can be taken from everyone already.
  std::optional<int> given(const Node& node, int enough, int c, int move, const Cells& threatened) {
    const int gain = node.reach[c]->gain(move);
    Node after = node;
    for (int other = 0; other < node.colours; ++other)
      after.reach[other] =
          other == c
              ? worker_.reaches.after(node.reach[c], move)
              : worker_.reaches.without(node.reach[other], node.reach[c]->placement(move).cells);
    if (const int sure = gain + plain(after, enough - gain); sure >= enough) return sure;
    if (const auto rest = ahead(after, enough - gain, c + 1, threatened)) return gain + *rest;
    return std::nullopt;
  }

 private:
  int weight(const Node& node, int c) const { return side_ * weight_of(node.role[c]); }

  // The most promising move that takes contested cells and cannot be prevented, or -1.
  int likeliest(const Node& node, int c, const Cells& threatened) const {
    const Reach* reach = node.reach[c];
    const Cells contested = node.room_of_others(c);
    Candidate best{0, -1};
    for (int move = 0; move < reach->moves; ++move) {
      const Placement& placement = reach->placement(move);
      if (placement.cells & threatened || !(placement.cells & contested)) continue;
      const float history = worker_.history[reach->catalogue->number][reach->placement_of[move]];
      const float promise = 8 * history + placement.size + (placement.cells & contested).count();
      if (promise > best.promise) best = {promise, move};
    }
    return best.move;
  }

  Worker& worker_;
  const int side_;
};

}  // namespace blokus
