// The network that sees the board, square by square. It corrects the value network's points.
//
// engines/estimate/board.py is the plain twin, and says what the layers and outputs are.
#pragma once

#include <span>
#include <utility>

#include "features.hpp"

namespace blokus::learned {

using Points = std::array<float, 4>;

// For each square, and each colour from the mover on, a bit for each of its sets that has it.
using Marks = u16[kSquares][4];

// Marks only the squares that some colour may get to, and gives those.
inline Plane mark_squares(const Survey& survey, Marks& marks) {
  std::memset(marks, 0, sizeof marks);
  Plane live{};
  for (const Prospects& p : survey.of) live |= p.level[kLevels - 1];
  for (int i = 0; i < 4; ++i) {
    const Prospects& p = survey.of[(survey.mover + i) % 4];
    int n = 0;
    const auto mark = [&](const Plane& plane) {
      (plane & live).each([&](int bit) { marks[kSquareOf[bit]][i] |= 1 << n; });
      ++n;
    };
    for (const Plane& plane : {p.room, p.corners, p.big, p.big_now, p.open, p.territory, p.safe})
      mark(plane);
    for (const Plane& plane : p.level) mark(plane);
  }
  return live;
}

struct BoardNetwork {
  static constexpr int kHand = 32, kMarks = 64, kWidth = 96, kHead = 128, kOut = 32;
  Layer hand, whole, square, owner, head, trust;
  std::vector<Layer> near;

  explicit BoardNetwork(std::span<const Layer> layers) {
    const auto next = [&](int inputs, int width) {
      if (layers.empty() || layers[0].inputs != inputs || layers[0].width != width)
        throw std::invalid_argument("the weights are for another network");
      return std::exchange(layers, layers.subspan(1))[0];
    };
    hand = next(kColourFeatures, kHand), whole = next(4 * kHand, kWidth);
    square = next(kMarks, kWidth), owner = next(kWidth, kOut);
    head = next(4 * (kHand + 1), kHead), trust = next(kHead, kOut);
    while (!layers.empty()) near.push_back(next(3 * kWidth, kWidth));
  }
};

// One thread's means to run it.
class BoardReader {
 public:
  // What to add to each colour's `gains`. They and its `features` go from the mover on.
  Points correction(const BoardNetwork& network, const Survey& survey, const i16* features,
                    const Points& gains) {
    alignas(64) i16 hands[4 * kHand], in[5 * kHand] = {}, head[BoardNetwork::kHead];
    alignas(64) i32 sums[kOut];
    network.hand.activate<4>(features, hands);
    list_squares(survey);
    start(network, hands);
    for (const Layer& layer : network.near) look_around(layer);
    Points found = covered(network.owner);

    for (int c = 0; c < 4; ++c)
      *std::copy_n(hands + c * kHand, kHand, in + c * (kHand + 1)) = i16(gains[c] * kOne / 32);
    network.head.activate(in, head);
    network.trust.multiply(head, 0, network.head.width, sums);
    for (int c = 0; c < 4; ++c) {
      const float offset = network.trust.output(sums, c * kOut / 4);
      const float trust = 1 / (1 + std::exp(-network.trust.output(sums, c * kOut / 4 + 1)));
      found[c] = trust * (found[c] + offset - gains[c]);
    }
    return found;
  }

 private:
  static constexpr int kHand = BoardNetwork::kHand, kWidth = BoardNetwork::kWidth;
  static constexpr int kOut = BoardNetwork::kOut, kAtOnce = 4;
  static constexpr int kNone = 400;  // The row of a square that is not live. It stays zero.
  using Rows = i16[kNone + 1][kWidth];

  // Gives each live square a row, and finds those of its four sides and then its four diagonals.
  void list_squares(const Survey& survey) {
    constexpr int kMargin = kStride + 1;
    u16 rows[kSquares + 2 * kMargin];
    std::ranges::fill(rows, kNone);
    count_ = 0;
    mark_squares(survey, marks_).each([&](int bit) {
      rows[kMargin + (squares_[count_] = kSquareOf[bit])] = u16(count_);
      ++count_;
    });
    for (int row = 0; row < count_; ++row)
      for (int i = 0; int step : {1, kStride, kStride + 1, kStride - 1})
        for (int sign : {1, -1}) around_[row][i++] = rows[kMargin + squares_[row] + sign * step];
  }

  // Calls `give(row, inputs)` and then `take(row, sums)` for each live square.
  template <int Inputs, class Give, class Take>
  void each_square(const Layer& layer, Give give, Take take) const {
    alignas(64) i16 in[kAtOnce * Inputs] = {};
    alignas(64) i32 sums[kAtOnce * kWidth];
    for (int first = 0; first < count_; first += kAtOnce) {
      const int rows = std::min(kAtOnce, count_ - first);
      for (int i = 0; i < rows; ++i) give(first + i, in + i * Inputs);
      layer.multiply<kAtOnce>(in, 0, Inputs, sums);
      for (int i = 0; i < rows; ++i) take(first + i, sums + i * layer.width);
    }
  }

  static i16 positive(i32 value) { return i16(std::clamp(value, 0, 32767)); }

  void start(const BoardNetwork& network, const i16* hands) {
    alignas(64) i32 common[kWidth];
    network.whole.multiply(hands, 0, 4 * kHand, common);
    for (int i = 0; i < kWidth; ++i) common[i] += network.whole.bias(i) + network.square.bias(i);
    const auto give = [&](int row, i16* in) {
      for (const u16 marks : marks_[squares_[row]])
        for (int n = 0; n < 16; ++n) *in++ = marks & 1 << n ? kOne : 0;
    };
    each_square<BoardNetwork::kMarks>(network.square, give, [&](int row, const i32* sums) {
      for (int i = 0; i < kWidth; ++i)
        states_[now_][row][i] = positive(rounded(sums[i] + common[i], kInputBits));
    });
  }

  void look_around(const Layer& layer) {
    const Rows& before = states_[now_];
    Rows& after = states_[now_ ^= 1];
    const auto give = [&](int row, i16* in) {
      in = std::copy_n(before[row], kWidth, in);
      for (const u16* at : {around_[row], around_[row] + 4}) {
        const i16 *a = before[at[0]], *b = before[at[1]], *c = before[at[2]], *d = before[at[3]];
        for (int i = 0; i < kWidth; ++i) *in++ = i16((a[i] + b[i] + c[i] + d[i] + 2) >> 2);
      }
    };
    each_square<3 * kWidth>(layer, give, [&](int row, const i32* sums) {
      for (int i = 0; i < kWidth; ++i)
        after[row][i] = positive(before[row][i] + rounded(sums[i] + layer.bias(i), kInputBits));
    });
  }

  // The squares that each colour is expected to cover, and what else they are worth to it.
  Points covered(const Layer& layer) const {
    Points found{};
    const auto give = [&](int row, i16* in) { std::copy_n(states_[now_][row], kWidth, in); };
    each_square<kWidth>(layer, give, [&](int row, const i32* sums) {
      float odds[4], total = 1;
      for (int c = 0; c < 4; ++c) {
        const float logit = std::min(layer.output(sums, c * kOut / 4), 40.f);
        total += odds[c] = marks_[squares_[row]][c] & 1 ? std::exp(logit) : 0;
      }
      for (int c = 0; c < 4; ++c)
        found[c] += odds[c] / total + layer.output(sums, c * kOut / 4 + 1) / 64;
    });
    return found;
  }

  Marks marks_;
  u16 squares_[kNone], around_[kNone][8];
  int count_ = 0, now_ = 0;
  alignas(64) Rows states_[2] = {};
};

}  // namespace blokus::learned
