// The most that one colour gains if no other moves. Every bound in the search comes from this.
#pragma once

#include "control.hpp"
#include "reach.hpp"

namespace blokus {

// Branch and bound over sets of placements, so that no set is met twice in another order.
template <int W>
class Packer {
 public:
  Packer(Reach& reach, StopCheck& stop_check, u64 effort)
      : reach_(reach), catalogue_(*reach.catalogue), stop_check_(stop_check), effort_(effort) {}

  // Raises `least`, and lowers `most` to meet it unless the effort runs out.
  void run() {
    const int whole = squares_in(reach_.hand);
    const bool bonuses = reach_.hand & kMayFinish;
    if (reach_.least < whole) look_for(std::min<int>(reach_.most, whole), reach_.least, 0);
    if (bonuses && reach_.least >= whole) {
      reach_.least = u8(std::max<int>(reach_.least, whole + kAllPlacedBonus));
      // The single square can go last exactly when no other piece needs a corner from it.
      single_last_ = true;
      if (reach_.least < reach_.most)
        look_for(whole, whole - 1, kAllPlacedBonus + kSingleLastBonus);
    }
    if (effort_) reach_.most = reach_.least;
  }

 private:
  void look_for(int goal, int known, int bonus) {
    goal_ = goal, best_ = known;
    if (best_ < goal_)
      extend(reach_.alive<W>(), reach_.legal<W>(), reach_.hand & kEveryPiece, 0, Cells{});
    if (best_ > known) reach_.least = u8(best_ + bonus), reach_.plan = plan_;
  }

  // True to stop: the goal is met, or the effort is spent.
  bool extend(Set<W> alive, Set<W> legal, Hand pieces, int squares, const Cells& used) {
    if (squares > best_) {
      best_ = squares, plan_ = used;
      if (best_ >= goal_) return true;
    }
    if (!--effort_) return true;
    stop_check_.tick();
    while (legal && squares + squares_in(pieces) > best_) {
      // Settle the biggest piece. A packing that has it has a chain of corners that leads to it,
      // and the last link that is legal now can be played first. So try its legal placements,
      // then the legal ones that open the rest, and so on outwards. Then do without the piece.
      const Set<W>& biggest = catalogue_.of_piece<W>(std::bit_width(pieces) - 1);
      Set<W> ring = alive & biggest, outside = alive - biggest;
      while (ring) {
        const bool stop = (ring & legal).any_of([&](int p) {
          const Placement& placement = catalogue_.placements[p];
          const Set<W> rest = alive - catalogue_.clashes<W>(p);
          const Hand left = catalogue_.pieces_in<W>(rest, pieces & ~placement.piece);
          alive.remove(p);  // Every packing that has p is covered here, since p is legal now.
          if (squares + placement.size + squares_in(left) <= best_) return false;
          const bool gives_corners = !single_last_ || placement.piece != kSingleSquare;
          const Set<W> open = gives_corners ? legal | catalogue_.opens<W>(p) : legal;
          return extend(rest, open & rest, left, squares + placement.size, used | placement.cells);
        });
        if (stop) return true;
        Set<W> openers{};
        (ring - legal).each([&](int p) { openers |= catalogue_.opens<W>(p); });
        ring = openers & outside, outside -= ring;
      }
      alive -= biggest, legal &= alive;
      pieces = catalogue_.pieces_in<W>(alive, pieces);
    }
    return false;
  }

  Reach& reach_;
  const Catalogue& catalogue_;
  StopCheck& stop_check_;
  u64 effort_;
  int goal_ = 0, best_ = 0;
  Cells plan_{};
  bool single_last_ = false;
};

constexpr u64 kCheapEffort = 3000, kAnyEffort = ~u64{0};

inline void pack(Reaches& reaches, StopCheck& stop_check, Reach* reach, u64 effort) {
  if (reach->least == reach->most) return;
  if (reach->hand & kUnstarted) {
    // The packer takes what is legal to stay legal, which holds only from the second piece on.
    int most = 0;
    for (int move = 0; move < reach->moves && reach->least < reach->most; ++move) {
      Reach* rest = reaches.after(reach, move);
      const int gain = reach->gain(move);
      if (gain + rest->most > reach->least) pack(reaches, stop_check, rest, effort);
      if (gain + rest->least > reach->least)
        reach->least = u8(gain + rest->least),
        reach->plan = rest->plan | reach->placement(move).cells;
      most = std::max(most, gain + rest->most);
    }
    reach->most = u8(std::clamp<int>(most, reach->least, reach->most));
  } else {
    with_width(reach->catalogue->blocks,
               [&]<int W>() { Packer<W>(*reach, stop_check, effort).run(); });
  }
  reach->packed = true;
}

}  // namespace blokus
