// What one thread searches with, and the two bounds on a colour that every search uses.
#pragma once

#include "node.hpp"
#include "solo.hpp"
#include "table.hpp"

namespace blokus {

struct Candidate {
  float promise;
  int move;
};

// What each feature of a move adds to its promise, at a glance and then up close.
struct OrderWeights {
  float shut, gain, own_plan, contact, taken, foes_plan, history;
  float contested, replies, own_moves, sure, close_history;
};

struct Worker {
  Table& table;
  const OrderWeights weights;
  Busy* busy = nullptr;  // Set while other threads search too.
  Reaches reaches;
  StopCheck stop_check;
  Counts counts{};
  // By colour and placement: how often it has lately been the move that worked, from 0 to 1.
  std::array<std::vector<float>, 4> history;
  std::vector<Candidate> candidates;  // A stack: each node in the current line has a stretch.

  Worker(Table& shared, const OrderWeights& order, const Catalogues& catalogues, std::size_t bytes)
      : table(shared), weights(order), reaches(bytes) {
    for (int c = 0; c < 4; ++c) history[c].assign(catalogues.of_colour[c].placements.size(), 0.f);
  }

  void visit() { ++counts[kNode], stop_check.tick(); }

  Reach* packed(Reach* reach) {
    if (reach->least < reach->most && !reach->packed)
      pack(reaches, stop_check, reach, kCheapEffort);
    return reach;
  }

  // Exactly what a colour gains when it is alone.
  int alone(Reach* reach) {
    pack(reaches, stop_check, reach, kAnyEffort);
    return reach->least;
  }

  // No play lets a colour gain more than it could alone.
  int at_most(Reach* reach) { return packed(reach)->most; }

  // Whoever moves a colour can make sure of what it can place where no other colour reaches, its
  // partner included. Forced moves cannot spoil that: the colour's own come after the plan and
  // only add points, and the partner's lie elsewhere.
  int at_least(Reach* reach, const Cells& room_of_others) {
    if (reach->least == reach->most && !(reach->plan & room_of_others)) return reach->least;
    return packed(reaches.without(reach, room_of_others))->least;
  }
};

}  // namespace blokus
