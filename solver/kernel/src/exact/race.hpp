// Winning with three or four players: one colour must end ahead of every rival at once.
#pragma once

#include "alpha_beta.hpp"

namespace blokus {

// By colour of the root: how many more points than that rival we must still gain. The last is
// for a rival who never moves, and so asks for points of our own.
constexpr int kRivals = 5;
using Leads = std::array<int, kRivals>;
constexpr int kNoLeadNeeded = -kBeyondAnyValue;

class Race {
 public:
  explicit Race(Worker& worker) : worker_(worker), search_(worker) {}

  // Can we gain every lead? If the mover gets their way, `move` is how; it is also tried first.
  bool test_root(const Node& node, const Leads& leads, int& move) {
    const bool ours = side_of(node.role[0]) > 0;
    // To beat them all we must be able to beat each, and that is a far cheaper question.
    for (int rival = 0; rival < kRivals; ++rival) {
      if (leads[rival] == kNoLeadNeeded) continue;
      int tried = move;
      if (search_.try_moves(against_only(node, rival), leads[rival], 1, tried) >= leads[rival])
        continue;
      if (!ours) move = tried;
      return false;
    }
    return try_moves(node, leads, move);
  }

 private:
  static int number(const Node& node, int c) { return node.reach[c]->catalogue->number; }

  static Node against_only(Node node, int rival) {
    for (int c = 0; c < node.colours; ++c)
      if (node.role[c] == kRival && number(node, c) != rival) node.role[c] = kSpoiler;
    return node;
  }

  bool test(Node node, Leads leads) {
    worker_.visit();
    int least = 0, most = 0;
    for (int c = 0; c < node.colours; ++c)
      if (node.role[c] == kOurs)
        most = worker_.at_most(node.reach[c]),
        least = worker_.at_least(node.reach[c], node.room_of_others(c));

    // A rival who cannot catch up, whatever happens, matters only as a spoiler from here on.
    // Of the rivals who are blocked, only the one furthest ahead matters.
    int open = 0, last_open = -1, blocked = -1;
    u64 salt = 1;
    for (int rival = 0; rival < kRivals; ++rival) {
      if (leads[rival] == kNoLeadNeeded) continue;
      int c = 0;
      while (c < node.colours && number(node, c) != rival) ++c;
      const bool moves = c < node.colours;
      if (most - (moves ? worker_.at_least(node.reach[c], node.room_of_others(c)) : 0) <
          leads[rival])
        return false;
      if (least - (moves ? worker_.at_most(node.reach[c]) : 0) >= leads[rival]) {
        leads[rival] = kNoLeadNeeded;
        if (moves) node.role[c] = kSpoiler;
      } else if (moves) {
        ++open, last_open = rival, salt += scramble(u64(c + 1) << 32 | u32(leads[rival]));
      } else if (blocked < 0 || leads[rival] > leads[blocked]) {
        blocked = rival;
      }
    }
    if (blocked >= 0)
      ++open, last_open = blocked, salt += scramble(u64{5} << 32 | u32(leads[blocked]));
    if (open == 0) return true;
    if (open == 1)
      return ++worker_.counts[kRaceSettled],
             search_.test(node, leads[last_open], 1) >= leads[last_open];

    const Key key = node.key(salt);
    if (const auto stored = worker_.table.find(key)) return ++worker_.counts[kTableCut], *stored;
    const u64 nodes_before = worker_.counts[kNode];
    int move = -1;
    const bool won = try_moves(node, leads, move);
    worker_.table.store(key, won, worker_.counts[kNode] - nodes_before);
    return won;
  }

  bool try_moves(const Node& node, const Leads& leads, int& move) {
    const bool ours = side_of(node.role[0]) > 0;
    const auto works = [&](int m, const Node& next) {
      Leads rest = leads;
      const int gain = node.mover()->gain(m);
      for (int rival = 0; rival < kRivals; ++rival) {
        if (rest[rival] == kNoLeadNeeded) continue;
        if (node.role[0] == kOurs) rest[rival] -= gain;
        if (rival == number(node, 0)) rest[rival] += gain;
      }
      return test(next, rest) == ours;
    };
    const int found =
        first_that_works(worker_, node, {.hint = move}, [](int) { return false; }, works);
    if (found >= 0) move = found;
    return (found >= 0) == ours;
  }

  Worker& worker_;
  AlphaBeta search_;
};

}  // namespace blokus
