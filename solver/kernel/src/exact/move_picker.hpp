// The order in which moves are tried. It decides the speed, and can never change a value.
//
// The best move to try is not the strongest but the one whose proof is smallest. The weights of
// the features are `OrderWeights` in kernel/__init__.py, and training/move_order.py fits them.
#pragma once

#include <cmath>

#include "worker.hpp"

namespace blokus {

constexpr int kEveryMove = 1 << 20;
constexpr int kNeverEnough = 1 << 20;

struct Ordering {
  int enough = kNeverEnough;  // What the mover's side needs. A move that is sure of it goes first.
  int hint = -1;              // A move to try before any other is looked at.
  int width = kEveryMove;     // The most moves to try.
  bool careful = true;  // False where every move is expected to fail, so order hardly matters.
};

class MovePicker {
 public:
  MovePicker(Worker& worker, const Node& node, const Ordering& ordering = {})
      : worker_(worker), w_(worker.weights), node_(node), first_(worker.candidates.size()) {
    std::vector<Candidate>& stack = worker.candidates;
    const Reach* mover = node.mover();
    const float* history = worker.history[mover->catalogue->number].data();
    for (int move = 0; move < mover->moves; ++move)
      stack.push_back({at_a_glance(move) + w_.history * history[mover->placement_of[move]], move});
    sort(mover->moves);

    // A close look builds the next position. That pays for more moves in a bigger game.
    const int looks = std::min<int>(mover->moves, 1 + node.moves_of_all() / 14);
    if (looks < 2 || !ordering.careful) return;
    for (int i = 0; i < looks; ++i) {
      Candidate& candidate = stack[first_ + i];
      int sure = 0;
      candidate.promise = up_close(candidate.move, sure) +
                          w_.close_history * history[mover->placement_of[candidate.move]];
      if (sure >= ordering.enough) {
        std::swap(candidate, stack[first_]);
        return;
      }
    }
    sort(looks);
  }

  ~MovePicker() { worker_.candidates.resize(first_); }
  MovePicker(const MovePicker&) = delete;

  int& operator[](int i) { return worker_.candidates[first_ + i].move; }

  // Learns that a move worked. A result that took more nodes teaches more.
  static void reward(Worker& worker, const Reach* mover, int move, u64 nodes) {
    float* history = worker.history[mover->catalogue->number].data();
    const float rate = std::min<int>(std::bit_width(nodes), 13) / 60.f;
    for (int other = 0; other < mover->moves; ++other)
      history[mover->placement_of[other]] *= 1 - rate;
    history[mover->placement_of[move]] += rate;
  }

 private:
  void sort(int count) {
    const auto begin = worker_.candidates.begin() + first_;
    std::sort(begin, begin + count, [](const Candidate& a, const Candidate& b) {
      return a.promise != b.promise ? a.promise > b.promise : a.move < b.move;
    });
  }

  bool is_foe(int c) const { return side_of(node_.role[c]) != side_of(node_.role[0]); }

  // Place a big piece of our own plan, and get in the way of the foes and their plans.
  float at_a_glance(int move) const {
    const Reach* mover = node_.mover();
    const Placement& placement = mover->placement(move);
    float promise = w_.shut * (placement.shuts & mover->room).count();
    if (weight_of(node_.role[0]))
      promise +=
          w_.gain * mover->gain(move) + w_.own_plan * (placement.cells & mover->plan).count();
    for (int c = 1; c < node_.colours; ++c) {
      const Cells taken = placement.cells & node_.reach[c]->room;
      if (!is_foe(c) || !taken) continue;
      promise += w_.contact + w_.taken * taken.count();
      if (weight_of(node_.role[c]))
        promise += w_.foes_plan * (taken & node_.reach[c]->plan).count();
    }
    return promise;
  }

  // Be sure of a lot, leave the next foe few replies, and leave the foes little to contest.
  float up_close(int move, int& sure) {
    worker_.stop_check.tick();
    Reach* after[4] = {worker_.reaches.after(node_.mover(), move)};
    for (int c = 1; c < node_.colours; ++c)
      after[c] = worker_.reaches.without(node_.reach[c], node_.mover()->placement(move).cells);
    sure = weight_of(node_.role[0]) ? node_.mover()->gain(move) : 0;
    float promise = 0;
    bool next_foe = true;
    for (int c = 0; c < node_.colours; ++c) {
      Cells others{};
      for (int other = 0; other < node_.colours; ++other)
        if (other != c) others |= after[other]->room;
      const bool counts = weight_of(node_.role[c]);
      if (is_foe(c)) {
        if (counts) sure -= worker_.at_most(after[c]);
        promise += w_.contested * (after[c]->room & others).count();
        if (next_foe) promise += w_.replies * std::log2(1.f + after[c]->moves);
        next_foe = false;
      } else {
        if (counts) sure += worker_.at_least(after[c], others);
        promise += w_.own_moves * std::log2(1.f + after[c]->moves);
      }
    }
    return promise + w_.sure * sure;
  }

  Worker& worker_;
  const OrderWeights& w_;
  const Node& node_;
  const std::size_t first_;
};

}  // namespace blokus
