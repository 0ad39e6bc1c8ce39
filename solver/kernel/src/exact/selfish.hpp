// Selfish play: each player moves for their own points. `ExactSearch.predict` states the tie-break.
#pragma once

#include "move_picker.hpp"

namespace blokus {

// By player: the points that are still to come.
using Gains = std::array<u8, 4>;

class Selfish {
 public:
  explicit Selfish(Worker& worker) : worker_(worker) {}

  Gains best_move(const Node& node, int& move) {
    const int player = node.role[0] - (node.role[0] >= kSharedBy ? kSharedBy : kPlayer);
    const bool scores = node.role[0] < kSharedBy;
    Node two_sided = node;  // The mover against the rest, for the order alone.
    for (int c = 0; c < node.colours; ++c)
      two_sided.role[c] = node.role[c] == kPlayer + player ? kOurs
                          : node.role[c] < kSharedBy       ? kRival
                                                           : kHelper;

    Gains best{};
    move = -1;
    const auto consider = [&](int m, const Node& next) {
      Gains now{};
      if (scores) now[player] = u8(node.mover()->gain(m));
      if (move >= 0) {
        // At its very best, the mover gets all that it could alone, and the rest get only what
        // they are sure of: a selfish player never settles for less than that.
        Gains dream = now;
        for (int c = 0; c < next.colours; ++c) {
          if (next.role[c] >= kSharedBy) continue;
          const int owner = next.role[c] - kPlayer;
          dream[owner] += owner == player ? worker_.at_most(next.reach[c])
                                          : worker_.at_least(next.reach[c], next.room_of_others(c));
        }
        if (liking(dream, player) <= liking(best, player))
          return void(++worker_.counts[kSelfishSkip]);
      }
      const Gains all = sum(now, gains(next));
      if (move < 0 || liking(all, player) > liking(best, player)) best = all, move = m;
    };
    MovePicker order(worker_, two_sided);
    for (int i = 0; i < node.mover()->moves; ++i)
      consider(order[i], node.play(worker_.reaches, order[i]));
    return best;
  }

 private:
  static Gains sum(Gains a, const Gains& b) {
    for (int player = 0; player < 4; ++player) a[player] += b[player];
    return a;
  }

  static std::array<int, 6> liking(const Gains& g, int player) {
    return {g[player], g[player] - g[0] - g[1] - g[2] - g[3], -g[0], -g[1], -g[2], -g[3]};
  }

  Gains gains(const Node& node) {
    worker_.visit();
    Gains found{};
    if (node.colours < 2) {
      if (node.colours && node.role[0] < kSharedBy)
        found[node.role[0] - kPlayer] = u8(worker_.alone(node.mover()));
      return found;
    }
    const Key key = node.key(0);
    if (const auto stored = worker_.table.find(key))
      return ++worker_.counts[kTableCut], std::bit_cast<Gains>(*stored);
    // Adding the same gains to two outcomes never changes which is liked more, so parts add.
    if (Node lesser, greater; node.split(lesser, greater))
      return ++worker_.counts[kSplit], sum(gains(lesser), gains(greater));
    const u64 nodes_before = worker_.counts[kNode];
    int move;
    found = best_move(node, move);
    worker_.table.store(key, std::bit_cast<u32>(found), worker_.counts[kNode] - nodes_before);
    return found;
  }

  Worker& worker_;
};

}  // namespace blokus
