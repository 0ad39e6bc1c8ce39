// The learned evaluation: how a game is likely to end, and which moves are worth a look.
//
// engines/estimate/network.py is the plain twin, and says what the layers and outputs are.
#pragma once

#include <cmath>
#include <stdexcept>

#include "features.hpp"
#include "floats.hpp"

namespace blokus {

// `inputs` rows of `width` weights, and then a row of biases.
class Layer {
 public:
  static constexpr int kWidest = 512, kMostInputs = 1024;
  int inputs = 0, width = 0;

  Layer(const void* weights, std::size_t bytes, int its_width)
      : inputs(int(bytes / sizeof(float) / its_width) - 1), width(its_width) {
    if (width % 32 || width > kWidest || inputs < 0 || inputs > kMostInputs)
      throw std::invalid_argument("a layer has the wrong shape");
    rows_.resize((inputs + 1) * width / 32);
    std::memcpy(rows_.data(), weights, rows_.size() * sizeof(rows_[0]));
  }

  // Adds `count` rows from `first` on to `out`, each times its input. Most inputs are zero.
  // `count` is a multiple of 8.
  void add(const float* in, int first, int count, float* out) const {
    u64 used[kMostInputs / 64] = {};
    for (int i = 0; i < count; i += 8) used[i / 64] |= u64{nonzero_of_eight(in + i)} << i % 64;
    const std::span<const u64> words(used, (count + 63) / 64);
    int at = 0;
    for (; width - at >= 96 && width - at != 128; at += 96)
      add_part<3>(in, words, row(first) + at / 32, out + at);
    for (; width - at >= 64; at += 64) add_part<2>(in, words, row(first) + at / 32, out + at);
    if (at < width) add_part<1>(in, words, row(first) + at / 32, out + at);
  }

  void start(float* out) const { std::memcpy(out, row(inputs), width * sizeof(float)); }
  void apply(const float* in, float* out) const { start(out), add(in, 0, inputs, out); }
  void activate(const float* in, float* out) const {
    apply(in, out);
    for (int i = 0; i < width; ++i) out[i] = std::max(out[i], 0.f);
  }
  const Floats* row(int i) const { return &rows_[i * width / 32]; }

 private:
  template <int N>
  void add_part(const float* in, std::span<const u64> used, const Floats* rows, float* out) const {
    Floats* outs = reinterpret_cast<Floats*>(out);
    Floats sums[N];
    for (int part = 0; part < N; ++part) sums[part] = outs[part];
    const int stride = width / 32;
    for (std::size_t word = 0; word < used.size(); ++word)
      for (u64 rest = used[word]; rest; rest &= rest - 1) {
        const std::size_t i = 64 * word + std::countr_zero(rest);
        for (int part = 0; part < N; ++part) sums[part].add(rows[i * stride + part], in[i]);
      }
    for (int part = 0; part < N; ++part) outs[part] = sums[part];
  }

  std::vector<Floats> rows_;
};

struct Network {
  Layer colour, joint, last, out, move, context, choice;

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
  }
};

// How a game is expected to end: each player's chance of winning, and each colour's points.
struct Value {
  float win[4], points[4];
};

struct Forecast {
  Value value;
  float sharpness;  // What one point adds to the log-odds of winning.
  float spread[4];  // By colour: how far from the forecast its player's result usually is.
};

struct Choice {
  float logit;
  Move move;
};

// One thread's means to evaluate. `choices` is for the position that was last evaluated.
class Evaluator {
 public:
  Survey survey;

  explicit Evaluator(const Network& network) : network_(network) {
    for (int s = 0; s < kShapes; ++s)
      for (int part = 0;
           const Steps& steps : {kOutlines[s].cells, kOutlines[s].sides, kOutlines[s].tips}) {
        for (const Step& step : steps) touched_[s].emplace_back(Squares::index_step(step), part);
        ++part;
      }
  }

  Forecast evaluate(const State& state) {
    survey.take(state);
    Forecast forecast{};
    Value& value = forecast.value;
    for (int c = 0; c < 4; ++c) value.points[c] = state.points[c];
    if (survey.mover < 0) return share_win(state, value), forecast;

    alignas(64) float in[kColourFeatures], colours[4 * Layer::kWidest], joint[Layer::kWidest],
        out[Layer::kWidest];
    for (int i = 0; i < 4; ++i) {
      colour_features(state, survey, (survey.mover + i) % 4, in);
      network_.colour.activate(in, colours + i * network_.colour.width);
    }
    network_.joint.activate(colours, joint);
    network_.last.activate(joint, summary_);
    network_.out.apply(summary_, out);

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

  // The first layer is linear in sums over squares, so each square is multiplied out just once.
  void choices(const State& state, std::vector<Choice>& found) {
    squares_.take(state, survey);
    float in[kSquareFeatures];
    u16 slot_of[Squares::kIndexes] = {}, slots = 0;
    squares_.each([&](int index) {
      u8 features[kSquareFeatures];
      squares_.read(index, features);
      for (int f = 0; f < kSquareFeatures; ++f) in[f] = features[f] / 32.f;
      slot_of[index] = slots += 3;
      for (int part = features[2] ? 0 : 1; part < 3; ++part)  // A move covers only level 0.
        network_.move.add(in, part * kSquareFeatures, kSquareFeatures,
                          (parts_[slots + part] = {}).data());
    });
    Floats common, of_piece;
    network_.context.apply(summary_, common.data());
    common += *network_.move.row(kMoveFeatures);
    int piece = -1;
    found.clear();
    survey.each_move([&](Move move) {
      const Outline& outline = kOutlines[move / kSquares];
      if (outline.piece != piece) {
        piece_features(state, survey, piece = outline.piece, in);
        network_.move.add(in, 3 * kSquareFeatures, kPieceFeatures, (of_piece = common).data());
      }
      Floats sum = of_piece;
      const u16* slot = slot_of + Squares::index_of(move % kSquares);
      for (const auto [step, part] : touched_[move / kSquares]) sum += parts_[slot[step] + part];
      found.push_back({sum.positive_dot(*network_.choice.row(0)), move});
    });
  }

 private:
  static void share_win(const State& state, Value& value) {
    int totals[5] = {};
    for (int c = 0; c < 4; ++c) totals[state.player[c]] += state.points[c];
    const int best = *std::max_element(totals, totals + state.players);
    const auto winners = std::count(totals, totals + state.players, best);
    for (int p = 0; p < state.players; ++p) value.win[p] = float(totals[p] == best) / winners;
  }

  const Network& network_;
  alignas(64) float summary_[Layer::kWidest];
  Squares squares_;
  std::vector<std::pair<short, short>> touched_[kShapes];  // Steps, each with its part of a move.
  Floats parts_[3 * 401] = {};  // The first three are for unusable squares, and stay zero.
};

}  // namespace blokus
