// Stopping a search from outside, and counting what it does.
#pragma once

#include <array>
#include <atomic>
#include <functional>

#include "../bits.hpp"

namespace blokus {

// Thrown through a search to abandon it. Nothing half-proved is ever stored on the way out.
struct Stop {};

// Each long loop ticks this, and now and then it looks up to see whether to go on.
class StopCheck {
 public:
  u64 ticks = 0;
  std::function<bool()> must_stop;

  void tick() {
    if (++ticks % 64 == 0 && must_stop()) throw Stop{};
  }
};

// What the search did. Tests read these to make sure that they reach every pruning.
enum Event {
  kNode,
  kBoundCut,
  kTableCut,
  kAheadCut,
  kLateStep,
  kSharedRoom,
  kWrecked,
  kHurried,
  kCrowded,
  kSplit,
  kAnswered,
  kSpoiled,
  kOutweighed,
  kHopeless,
  kRaceSettled,
  kRaceWonAhead,
  kSelfishSkip,
  kSecondLook,
  kDeferred,
  kStoreFull,
  kEvents
};
constexpr std::array<const char*, kEvents> kEventNames = {
    "nodes",           "bound_cuts",      "table_cuts",       "ahead_cuts",     "late_steps",
    "shared_rooms",    "wrecked_plans",   "hurried_plans",    "crowded_pairs",  "splits",
    "answered_moves",  "spoiling_chains", "outweighed_moves", "hopeless_moves", "races_settled",
    "races_won_ahead", "selfish_skips",   "second_looks",     "deferred",       "stores_full"};
using Counts = std::array<u64, kEvents>;

// The positions that some thread is inside, and the move that it is trying at each.
// A wrong answer here costs time only.
class Busy {
 public:
  // -1 if no thread is there.
  int move_at(u64 name) const {
    const u64 entry = slots_[name % kSlots].load(std::memory_order_relaxed);
    return (entry ^ name) >> kMoveBits ? -1 : int(entry & kMoveMask);
  }

  // Says so for as long as it lives.
  class Claim {
   public:
    Claim(Busy& busy, u64 name, int move) : slot_(busy.slots_[name % kSlots]) {
      slot_.store((name & ~kMoveMask) | u64(move), std::memory_order_relaxed);
    }
    ~Claim() { slot_.store(0, std::memory_order_relaxed); }

   private:
    std::atomic<u64>& slot_;
  };

 private:
  static constexpr u64 kSlots = 2048, kMoveBits = 16, kMoveMask = (1 << kMoveBits) - 1;
  std::array<std::atomic<u64>, kSlots> slots_{};
};

}  // namespace blokus
