// The learned evaluation: how a game is likely to end, and which moves are worth a look.
//
// engines/estimate/network.py is the plain twin, and says what the layers and outputs are.
#pragma once

#include <optional>

#include "board.hpp"

namespace blokus::learned {

struct Network {
  Layer colour, joint, last, out, move, context, choice;
  std::optional<BoardNetwork> board;

  explicit Network(const std::vector<Layer>& layers)
      : colour(layers.at(0)),
        joint(layers.at(1)),
        last(layers.at(2)),
        out(layers.at(3)),
        move(layers.at(4)),
        context(layers.at(5)),
        choice(layers.at(6)) {
    if (colour.inputs != kColourFeatures || joint.inputs != 4 * colour.width ||
        last.inputs != joint.width || out.inputs != last.width || move.inputs != kMoveFeatures ||
        move.width != 32 || context.inputs != last.width || context.width != 32 ||
        choice.width != 32)
      throw std::invalid_argument("the weights are for another network");
    if (layers.size() > 7) board.emplace(std::span(layers).subspan(7));
  }
};

// How a game is expected to end: each player's chance of winning, and each colour's points.
struct Value {
  float win[4], points[4];

  // With more points for each colour. One point adds `sharpness` to the log-odds of winning.
  Value plus(const Points& more, const State& state, float sharpness) const {
    if (more == Points{}) return *this;
    Value sum = *this;
    float total = 0;
    for (int c = 0; c < 4; ++c) {
      sum.points[c] += more[c];
      if (state.player[c] != kShared)
        sum.win[state.player[c]] *= std::exp(std::clamp(sharpness * more[c], -20.f, 20.f));
    }
    for (float each : sum.win) total += each;
    for (float& each : sum.win) each /= total;
    return sum;
  }
};

// The policy network's hidden layer, or a part of its sums.
struct Hidden {
  static constexpr int kSize = 32, kBits = 9;
  i16 units[kSize];

  void take(const i32* sums) {
    for (int i = 0; i < kSize; ++i) units[i] = i16(rounded(sums[i], kBits));
  }
  void operator+=(const Hidden& other) {
    for (int i = 0; i < kSize; ++i) units[i] += other.units[i];
  }
};

struct Forecast {
  Value value;
  Hidden context;   // What the position as a whole adds to each of its moves.
  float sharpness;  // What one point adds to the log-odds of winning.
  float spread[4];  // By colour: how far from the forecast its player's result usually is.
};

struct Choice {
  static constexpr int kBits = Hidden::kBits + kWeightBits;
  i32 rating;
  Move move;

  float logit() const { return float(rating) / (1 << kBits); }
};

// One thread's means to evaluate.
class Evaluator {
 public:
  Survey survey;

  explicit Evaluator(const Network& network) : network_(network) {
    for (int s = 0; s < kShapes; ++s)
      for (int part = 0;
           const Steps& steps : {kOutlines[s].cells, kOutlines[s].sides, kOutlines[s].tips}) {
        for (const Step& step : steps) touched_[s].push_back(3 * Squares::index_step(step) + part);
        ++part;
      }
    for (int i = 0; i < Hidden::kSize; ++i)
      choice_.units[i] = i16(rounded(network.choice.bias(i), kWeightBits));
  }

  // A row for each colour, from the mover on. The survey must be of this position.
  void describe(const State& state, i16* out) {
    for (int i = 0; i < 4; ++i)
      colour_features(state, survey, (survey.mover + i) % 4, packer_, out + i * kColourFeatures);
  }

  Forecast evaluate(const State& state) {
    survey.take(state);
    Forecast forecast{};
    Value& value = forecast.value;
    for (int c = 0; c < 4; ++c) value.points[c] = state.points[c];
    if (survey.mover < 0) return share_win(state, value), forecast;

    alignas(64) i16 in[4 * kColourFeatures], colours[4 * Layer::kWidest], joint[Layer::kWidest],
        last[Layer::kWidest];
    alignas(64) i32 sums[Layer::kWidest];
    describe(state, in);
    network_.colour.activate<4>(in, colours);
    network_.joint.activate(colours, joint);
    network_.last.activate(joint, last);
    network_.context.multiply(last, 0, network_.last.width, sums);
    for (int i = 0; i < Hidden::kSize; ++i)
      sums[i] += network_.context.bias(i) + network_.move.bias(i);
    forecast.context.take(sums);
    network_.out.multiply(last, 0, network_.last.width, sums);
    float out[13];
    for (int i = 0; i < 13; ++i) out[i] = network_.out.output(sums, i);

    forecast.sharpness = std::exp(std::clamp(out[12], -3.f, 4.f)) / 8;
    float logits[5] = {};
    for (int i = 0; i < 4; ++i) {
      const int c = (survey.mover + i) % 4;
      if (survey.of[c].alive) value.points[c] += 16 * out[i];
      logits[state.player[c]] += forecast.sharpness * value.points[c] + out[4 + i];
      forecast.spread[c] = std::max(8 * out[8 + i], 0.25f);
    }
    const float top = *std::max_element(logits, logits + state.players);
    float total = 0;
    for (int p = 0; p < state.players; ++p) total += value.win[p] = std::exp(logits[p] - top);
    for (float& win : value.win) win /= total;
    return forecast;
  }

  // What the board network adds to each colour's points. The survey must be of this position.
  Points correction(const State& state, const Value& value) {
    Points gains, by_colour{};
    if (!network_.board || survey.mover < 0) return by_colour;
    alignas(64) i16 in[4 * kColourFeatures];
    describe(state, in);
    for (int i = 0, c = survey.mover; i < 4; ++i, c = (c + 1) % 4)
      gains[i] = value.points[c] - state.points[c];
    const Points found = reader_.correction(*network_.board, survey, in, gains);
    for (int i = 0, c = survey.mover; i < 4; ++i, c = (c + 1) % 4)
      if (survey.of[c].alive) by_colour[c] = found[i];
    return by_colour;
  }

  // Rates every legal move. The survey must be of this position.
  void choices(const State& state, const Hidden& context, std::vector<Choice>& found) {
    multiply_squares(state);
    const Prospects& p = survey.of[survey.mover];
    found.clear();
    for (Hand rest = p.hand; rest; rest &= rest - 1) {
      const int piece = std::countr_zero(rest);
      if (!p.counts[piece][kLegal]) continue;
      i16 in[kPieceFeatures];
      alignas(64) i32 sums[Hidden::kSize];
      piece_features(state, survey, piece, in);
      network_.move.multiply(in, 3 * kSquareFeatures, kPieceFeatures, sums);
      Hidden common;
      common.take(sums), common += context;
      for (int s = kFirstShape[piece]; s < kFirstShape[piece + 1]; ++s)
        p.legal[s].each([&](int bit) {
          const Hidden* parts = parts_ + 3 * Squares::index_of_bit(bit);
          found.push_back({rating(common, parts, touched_[s]), move_at(s, bit)});
        });
    }
  }

 private:
  // The first layer is linear in sums over squares, so each square is multiplied out just once:
  // as one that a move covers, as a side, and as a tip.
  void multiply_squares(const State& state) {
    squares_.take(state, survey);
    const Prospects& p = survey.of[survey.mover];
    const Plane near = around(p.level[0]) & kWholeBoard;
    (near - p.room).each([&](int bit) {
      std::memset(parts_ + 3 * Squares::index_of_bit(bit), 0, 3 * sizeof(Hidden));
    });
    constexpr int kAtOnce = 4;
    for (int first_part : {0, 1}) {
      int indexes[kSquares + kAtOnce], count = 0;
      const Plane squares = first_part ? (near & p.room) - p.level[0] : p.level[0];
      squares.each([&](int bit) { indexes[count++] = Squares::index_of_bit(bit); });
      for (; count % kAtOnce; ++count) indexes[count] = indexes[0];
      alignas(64) i16 in[kAtOnce][64] = {};
      alignas(64) i32 sums[kAtOnce][Hidden::kSize];
      for (int n = 0; n < count; n += kAtOnce) {
        for (int i = 0; i < kAtOnce; ++i) squares_.read(indexes[n + i], in[i]);
        for (int part = first_part; part < 3; ++part) {
          network_.move.multiply<kAtOnce>(in[0], part * kSquareFeatures, kSquareFeatures, sums[0]);
          for (int i = 0; i < kAtOnce; ++i) parts_[3 * indexes[n + i] + part].take(sums[i]);
        }
      }
    }
  }

  i32 rating(const Hidden& common, const Hidden* parts, const std::vector<int>& touched) const {
    typedef Bits<8>::Lane Lane;
    typedef u16 Halves __attribute__((vector_size(sizeof(Lane)), may_alias, aligned(2)));
    constexpr int kLanes = Bits<8>::kLanes;
    Halves sum[kLanes];
    for (int i = 0; i < kLanes; ++i) sum[i] = reinterpret_cast<const Halves*>(&common)[i];
    for (int step : touched)
      for (int i = 0; i < kLanes; ++i) sum[i] += reinterpret_cast<const Halves*>(parts + step)[i];
    Words total{};
    for (int i = 0; i < kLanes; ++i)
      total = multiply_add(total, (Words)(sum[i] & ((sum[i] >> 15) - 1)),
                           (Words) reinterpret_cast<const Halves*>(&choice_)[i]);
    u32 all = 0;
    for (std::size_t i = 0; i < sizeof(Words) / 4; ++i) all += total[i];
    return i32(all);
  }

  static void share_win(const State& state, Value& value) {
    int totals[5] = {};
    for (int c = 0; c < 4; ++c) totals[state.player[c]] += state.points[c];
    const int best = *std::max_element(totals, totals + state.players);
    const auto winners = std::count(totals, totals + state.players, best);
    for (int p = 0; p < state.players; ++p) value.win[p] = float(totals[p] == best) / winners;
  }

  const Network& network_;
  Packer packer_;
  Squares squares_;
  BoardReader reader_;
  Hidden choice_;
  std::vector<int> touched_[kShapes];  // The steps in `parts_` to a move's squares, sides and tips.
  alignas(64) Hidden parts_[3 * Squares::kIndexes] = {};  // Those off the board stay zero.
};

}  // namespace blokus::learned
