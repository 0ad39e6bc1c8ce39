// One colour's whole future: the placements in its reach, and which of them are legal now.
//
// A position is four of these. Each recurs in a great many positions, so each is built once and
// remembers what is learnt about it: what follows its own moves, and its best score alone.
#pragma once

#include "../pages.hpp"
#include "catalogue.hpp"

namespace blokus {

struct alignas(64) Reach {
  Cells room;  // Every cell that a placement in reach covers.
  Key key;
  Hand hand;       // The pieces in reach.
  u16 moves;       // How many placements are legal.
  u8 least, most;  // Bounds on the points that it gains if no other colour moves.
  bool packed;     // solo.hpp has tightened those bounds as far as it cheaply can.
  const Catalogue* catalogue;
  Cells plan;         // The cells of one way to gain `least`.
  Reach** children;   // By move. Null until asked for.
  Cells next;         // The cells that its very next move might cover.
  u16* placement_of;  // By move: its number in the catalogue.

  // The two sets are stored right after this struct.
  template <int W>
  Set<W>& alive() {
    return reinterpret_cast<Set<W>*>(this + 1)[0];
  }
  template <int W>
  Set<W>& legal() {
    return reinterpret_cast<Set<W>*>(this + 1)[1];
  }

  const Placement& placement(int move) const { return catalogue->placements[placement_of[move]]; }

  int gain(int move) const {
    const Placement& p = placement(move);
    return (hand & ~kUnstarted) == (p.piece | kMayFinish) ? worth_of(hand) : p.size;
  }
};

// Thrown when the store has no room. The search starts again with an empty store, and loses
// little, since what it has proved is in the table.
struct StoreFull {};

// One thread's store of reaches.
class Reaches {
 public:
  // A quarter of the memory is for the two indexes, which start small and grow with the store.
  explicit Reaches(std::size_t bytes) : arena_(bytes / 4 * 3, kMegabyte), index_bytes_(bytes / 4) {
    resize(1024);
  }

  std::size_t size() const { return count_; }

  void clear() {
    used_ = 64, count_ = 0;
    std::fill(interned_.begin(), interned_.end(), Interned{});
    std::fill(shrunk_.begin(), shrunk_.end(), Shrunk{});
  }

  Reach* at_root(const Catalogue& catalogue) {
    return with_width(catalogue.blocks, [&]<int W>() {
      return make<W>(catalogue, catalogue.everything<W>(), catalogue.legal_at_root<W>(),
                     catalogue.hand);
    });
  }

  // What is left after the colour's own move.
  Reach* after(Reach* from, int move) {
    Reach*& child = from->children[move];
    if (!child) child = build_after(from, move);
    return child;
  }

  // What is left when other colours cover these cells.
  Reach* without(Reach* from, const Cells& covered) {
    const Cells gone = covered & from->room;
    if (!gone) return from;
    const Shrunk& known = shrunk_slot(from, gone);
    return known.from == from && known.gone == gone ? known.to : build_without(from, gone);
  }

 private:
  struct Interned {
    u32 hash, line;
  };  // Where in the arena, in units of 64 bytes. 0 is empty.
  struct Shrunk {
    Cells gone;
    Reach *from, *to;
  };

  Shrunk& shrunk_slot(const Reach* from, const Cells& gone) {
    return shrunk_[scramble(gone.hash(from->key.place)) & (shrunk_.size() - 1)];
  }

  Reach* build_after(Reach* from, int move) {
    const Catalogue& catalogue = *from->catalogue;
    const int p = from->placement_of[move];
    Reach* to = with_width(catalogue.blocks, [&]<int W>() {
      // A start corner is good for the first piece only.
      const Set<W> opened = catalogue.opens<W>(p);
      return make<W>(catalogue, from->alive<W>() - catalogue.clashes<W>(p),
                     from->hand & kUnstarted ? opened : opened | from->legal<W>(),
                     from->hand & ~kUnstarted & ~catalogue.placements[p].piece);
    });
    // This move, followed by the best of what is left, is one of the ways to play `from`.
    to->most = u8(std::min<int>(to->most, from->most - from->gain(move)));
    return to;
  }

  Reach* build_without(Reach* from, const Cells& gone) {
    const Catalogue& catalogue = *from->catalogue;
    Reach* to = with_width(catalogue.blocks, [&]<int W>() {
      Set<W> alive = from->alive<W>();
      gone.each([&](int cell) { alive -= catalogue.covering<W>(cell); });
      return make<W>(catalogue, alive, from->legal<W>(), from->hand);
    });
    // Alone, a colour never does better for having less room, and a plan that is not hit stands.
    to->most = std::min(to->most, from->most);
    if (to->least < from->least && !(from->plan & gone))
      to->least = from->least, to->plan = from->plan;
    shrunk_slot(from, gone) = {gone, from, to};
    return to;
  }

  // The one Reach for these placements, less those that no chain links to a legal one.
  template <int W>
  Reach* make(const Catalogue& catalogue, Set<W> alive, Set<W> legal, Hand hand) {
    legal &= alive;
    if (!legal) return &blocked_;
    Set<W> unlinked = alive - legal;
    for (Set<W> fresh = legal; unlinked && fresh; unlinked -= fresh) {
      Set<W> opened{};
      fresh.each([&](int p) { opened |= catalogue.opens<W>(p); });
      fresh = opened & unlinked;
    }
    alive -= unlinked;
    const Hand pieces = catalogue.pieces_in<W>(alive, hand);
    if (pieces != (hand & kEveryPiece)) hand = pieces | (hand & kUnstarted);

    if (2 * count_ >= interned_.size()) resize(2 * interned_.size());
    const u32 hash = u32(scramble(legal.hash(scramble(alive.hash(4 * hand + catalogue.number)))));
    std::size_t slot = hash & (interned_.size() - 1);
    for (; interned_[slot].line; slot = (slot + 1) & (interned_.size() - 1)) {
      if (interned_[slot].hash != hash) continue;
      Reach* old = reinterpret_cast<Reach*>(&arena_[std::size_t{64} * interned_[slot].line]);
      if (old->catalogue == &catalogue && old->hand == hand && old->alive<W>() == alive &&
          old->legal<W>() == legal)
        return old;
    }
    const u32 line = u32(used_ / 64);
    Reach* made = allocate<W>(catalogue, alive, legal, hand);
    interned_[slot] = {hash, line};
    return made;
  }

  template <int W>
  Reach* allocate(const Catalogue& catalogue, const Set<W>& alive, const Set<W>& legal, Hand hand) {
    const int moves = legal.count();
    const std::size_t fixed = sizeof(Reach) + 2 * sizeof(Set<W>);
    const std::size_t bytes = (fixed + moves * (sizeof(Reach*) + sizeof(u16)) + 63) / 64 * 64;
    if (used_ + bytes > arena_.size()) throw StoreFull{};
    Reach* reach = new (&arena_[used_]) Reach{};
    reach->children = reinterpret_cast<Reach**>(&arena_[used_ + fixed]);
    reach->placement_of = reinterpret_cast<u16*>(reach->children + moves);
    used_ += bytes, ++count_;
    std::fill_n(reach->children, moves, nullptr);
    reach->alive<W>() = alive, reach->legal<W>() = legal;
    reach->catalogue = &catalogue, reach->hand = hand, reach->moves = u16(moves);

    Cells room{};
    Key key = Key::random(kFlagNames + (hand >> kPieces));
    u16* listed = reach->placement_of;
    legal.each([&](int p) {
      *listed++ = u16(p);
      room |= catalogue.placements[p].cells, key += catalogue.placements[p].legal;
    });
    reach->next = room;
    (alive - legal).each([&](int p) {
      room |= catalogue.placements[p].cells, key += catalogue.placements[p].in_reach;
    });
    reach->room = room, reach->key = key;
    reach->least = u8(reach->gain(0)), reach->plan = reach->placement(0).cells;
    reach->most = u8(room.count() < squares_in(hand) ? room.count() : worth_of(hand));
    return reach;
  }

  void resize(std::size_t slots) {
    // The old indexes, half the size, exist beside the new for a moment.
    const std::size_t bytes = slots * sizeof(Interned) + shrunk_for(slots) * sizeof(Shrunk);
    if (count_ && bytes / 2 * 3 > index_bytes_) throw StoreFull{};
    Pages<Interned> larger(slots);
    for (const Interned& entry : interned_) {
      if (!entry.line) continue;
      std::size_t slot = entry.hash & (slots - 1);
      while (larger[slot].line) slot = (slot + 1) & (slots - 1);
      larger[slot] = entry;
    }
    interned_ = std::move(larger);
    if (shrunk_.size() != shrunk_for(slots)) shrunk_ = Pages<Shrunk>(shrunk_for(slots));
  }

  static std::size_t shrunk_for(std::size_t slots) {
    return std::min<std::size_t>(slots / 2, 1 << 17);
  }

  static constexpr u64 kFlagNames = u64{1} << 32;  // Beyond the name of any placement.

  Pages<char> arena_;
  Pages<Interned> interned_;
  Pages<Shrunk> shrunk_;  // Recent answers of `without`.
  std::size_t index_bytes_, used_ = 64, count_ = 0;
  Reach blocked_{};
};

}  // namespace blokus
