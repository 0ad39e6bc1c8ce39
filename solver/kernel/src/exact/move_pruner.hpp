// Moves that are proved to fail without being played.
#pragma once

#include "static_bound.hpp"

namespace blokus {

// Figures are as the mover's side sees them. A move fails if it gets less than `needed`.
class MovePruner {
 public:
  MovePruner(Worker& worker, const Node& node, int needed)
      : worker_(worker), node_(node), needed_(needed), side_(side_of(node.role[0])) {}

  // The most that the move can get, if that is known to be too little.
  std::optional<int> ceiling(int move) {
    Reach* mover = node_.mover();
    for (int i = 0; i < answer_count_; ++i)
      if (!(mover->placement(move).cells & *answers_[i].cells))
        return ++worker_.counts[kAnswered], answers_[i].ceiling;
    if (!weight_of(node_.role[0])) return std::nullopt;

    // No move of this colour lets its partner gain more, or touches what a foe is sure of. So a
    // move that leaves the colour itself too little fails, whatever it does to the others.
    if (!from_others_) from_others_ = -StaticBound(worker_, -side_).plain(node_, kNeverEnough, 1);
    Reach* rest = worker_.reaches.after(mover, move);
    const int certain = *from_others_ + mover->gain(move);
    if (certain + rest->most >= needed_ && certain + worker_.at_most(rest) >= needed_)
      return std::nullopt;
    return ++worker_.counts[kHopeless], certain + rest->most;
  }

  // A reply has just beaten one move. If it is the next colour's, and is enough even with the
  // mover's whole reach still counted against it, then it beats every move that leaves it room.
  void learn(const Placement* reply) {
    if (node_.colours < 2 || side_ * weight_of(node_.role[1]) >= 0) return;
    if (answer_count_ == kMostAnswers || seen_count_ == kMostSeen) return;
    if (std::find(seen_, seen_ + seen_count_, reply) != seen_ + seen_count_) return;
    seen_[seen_count_++] = reply;
    for (int move = 0; move < node_.reach[1]->moves; ++move) {
      if (&node_.reach[1]->placement(move) != reply) continue;
      if (const auto sure =
              StaticBound(worker_, -side_).given(node_, 1 - needed_, 1, move, node_.mover()->next))
        answers_[answer_count_++] = {&reply->cells, -*sure};
      return;
    }
  }

 private:
  static constexpr int kMostAnswers = 4, kMostSeen = 8;
  struct Answer {
    const Cells* cells;
    int ceiling;
  };

  Worker& worker_;
  const Node& node_;
  const int needed_, side_;
  std::optional<int> from_others_;
  Answer answers_[kMostAnswers];
  const Placement* seen_[kMostSeen];
  int answer_count_ = 0, seen_count_ = 0;
};

}  // namespace blokus
