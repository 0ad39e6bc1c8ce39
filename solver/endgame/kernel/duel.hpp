// Two sides and one sum. The value of a node is the weighted points that are still to come.
#pragma once

#include "trial.hpp"

namespace blokus {

constexpr int kBeyondAnyValue = 500;

class Duel {
 public:
  // With a `width`, each mover tries only that many moves. The values are then estimates, and are
  // kept under other keys than proved ones.
  explicit Duel(Worker& worker, int width = kEveryMove)
      : worker_(worker), width_(width), salt_(width == kEveryMove ? 0 : scramble(width)) {}

  // Is the value at least `target`? If so the result is a lower bound that is at least `target`,
  // and if not, it is an upper bound below it. `favourite` is the side that is expected to get its
  // way. It only directs the effort: to that side's bounds, and to the order of its moves.
  int test(const Node& node, int target, int favourite) {
    worker_.visit();
    if (node.colours < 2) return lone_value(node);

    Known known{0, 0};
    for (int c = 0; c < node.colours; ++c) {
      const int weight = weight_of(node.role[c]);
      (weight > 0 ? known.upper : known.lower) += weight * node.reach[c]->most;
    }
    if (known.settles(target)) return ++worker_.counts[kBoundCut], known.bound(target);

    const Key key = node.key(salt_);
    if (const auto stored = worker_.table.find(key)) {
      known = Known::unpack(*stored);
      if (known.settles(target)) return ++worker_.counts[kTableCut], known.bound(target);
    }

    if (Node lesser, greater; node.split(lesser, greater)) {
      ++worker_.counts[kSplit];
      const int apart = exact(lesser);
      return apart + test(greater, target - apart, favourite);
    }

    const int sure = sure_of(node, favourite, needed_by(favourite, target));
    if (sure >= needed_by(favourite, target)) return ++worker_.counts[kBoundCut], favourite * sure;

    const u64 nodes_before = worker_.counts[kNode];
    const int bound = try_moves(node, target, favourite, known.move);
    (bound >= target ? known.lower : known.upper) = bound;
    worker_.table.store(key, known.pack(), worker_.counts[kNode] - nodes_before);
    return bound;
  }

  // Like `test`, but always by trying the moves. If the mover gets their way, `move` is how; it is
  // also tried first. Inside, values are as the mover's side sees them, and more is better.
  int try_moves(const Node& node, int target, int favourite, int& move) {
    Reach* mover = node.mover();
    const int side = side_of(node.role[0]), weight = weight_of(node.role[0]);
    const int needed = needed_by(side, target);
    int best = -kBeyondAnyValue, failures = 0;

    // No move of this colour lets its partner gain more, or touches what a foe is sure of. So a
    // move that leaves the colour itself too little fails, whatever it does to the others.
    std::optional<int> from_others;
    const auto hopeless = [&](int m) {
      if (!weight || (favourite == side && !failures)) return false;
      if (!from_others) from_others = -sure_of(node, -side, kNeverEnough, 1);
      Reach* rest = worker_.reaches.after(mover, m);
      const int certain = *from_others + mover->gain(m);
      if (certain + rest->most >= needed && certain + worker_.at_most(rest) >= needed) return false;
      best = std::max(best, certain + rest->most);
      return ++worker_.counts[kHopeless], true;
    };
    const auto works = [&](int m, const Node& next) {
      const int gain = weight * mover->gain(m);
      const int value = side * (gain + test(next, target - gain, failures ? -side : favourite));
      best = std::max(best, value), ++failures;
      return value >= needed;
    };
    const Ordering ordering{needed, move, width_, favourite == side || width_ != kEveryMove};
    const int found = first_that_works(worker_, node, ordering, hopeless, works);
    if (found >= 0) move = found;
    return side * best;
  }

  // What a side can make sure of without any search, from its own point of view, counting the
  // colours from `first` on. It stops improving the figure once that is `enough`, or cannot be.
  int sure_of(const Node& node, int side, int enough, int first = 0) {
    int sure = 0, dream = 0;
    for (int c = first; c < node.colours; ++c) {
      const int weight = side * weight_of(node.role[c]);
      if (weight > 0) sure += worker_.at_least(node.reach[c], node.room_of_others(c));
      if (weight < 0)
        sure -= node.reach[c]->most, dream += node.reach[c]->most - node.reach[c]->least;
    }
    if (enough != kNeverEnough && sure + dream < enough) return sure;
    for (int c = first; c < node.colours && sure < enough; ++c) {
      if (side * weight_of(node.role[c]) >= 0) continue;
      sure += node.reach[c]->most;
      sure -= worker_.at_most(node.reach[c]);
    }
    return sure;
  }

 private:
  struct Known {
    int lower, upper, move = -1;

    bool settles(int target) const { return lower >= target || upper < target; }
    int bound(int target) const { return lower >= target ? lower : upper; }
    u32 pack() const {
      return u32(lower + 512) | u32(upper + 512) << 10 | u32(move < 4095 ? move + 1 : 0) << 20;
    }
    static Known unpack(u32 bits) {
      return {int(bits & 1023) - 512, int(bits >> 10 & 1023) - 512, int(bits >> 20) - 1};
    }
  };

  // The target as one side sees it.
  static int needed_by(int side, int target) { return side > 0 ? target : 1 - target; }

  int lone_value(const Node& node) {
    const int weight = node.colours ? weight_of(node.role[0]) : 0;
    return weight ? weight * worker_.alone(node.mover()) : 0;
  }

  int exact(const Node& node) {
    if (node.colours < 2) return lone_value(node);
    int value = 0;
    for (int c = 0; c < node.colours; ++c) value += weight_of(node.role[c]) * node.reach[c]->most;
    for (int lower = -kBeyondAnyValue, upper = kBeyondAnyValue; lower < upper;) {
      const int target = std::max(value, lower + 1);
      value = test(node, target, target > value ? -1 : 1);
      (value >= target ? lower : upper) = value;
    }
    return value;
  }

  Worker& worker_;
  const int width_;
  const u64 salt_;
};

}  // namespace blokus
