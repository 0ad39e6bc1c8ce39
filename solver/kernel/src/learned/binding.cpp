// The learned search as Python sees it.
#include "../binding.hpp"

#include <nanobind/ndarray.h>

#include "self_play.hpp"

namespace blokus::learned {
namespace {

using ColourIn = std::tuple<nb::bytes, std::vector<int>, Hand, int, int>;
using StateIn = std::tuple<std::array<ColourIn, 4>, int, int, bool, nb::bytes>;
using TuningIn = std::array<float, sizeof(Tuning) / sizeof(float)>;
using ValueOut = std::array<float, 8>;
using LineOut = std::vector<std::pair<int, Move>>;
template <class T>
using Array = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

State state_from(const StateIn& given) {
  const auto& [colours, players, shared_by, bonuses, board] = given;
  State state{};
  for (int c = 0; c < 4; ++c) {
    const auto& [squares, starts, hand, points, player] = colours[c];
    state.own[c] = plane_from(squares);
    for (int i = 0; i < 4; ++i)
      state.starts[c][i] = u16(starts.size() > 4 ? kAnywhere : starts.at(i % starts.size()));
    state.hand[c] = hand, state.points[c] = std::int8_t(points), state.player[c] = u8(player);
  }
  state.players = u8(players), state.shared_by = u8(shared_by), state.bonuses = bonuses;
  state.board = plane_from(board);
  return state;
}

class Learned {
 public:
  Learned(const LayersIn& layers, const TuningIn& tuning)
      : network_(layers_from(layers)), thinker_(network_, std::bit_cast<Tuning>(tuning)) {}

  auto think(const StateIn& given, std::size_t top, u64 simulations, const LimitsIn& limits) {
    const State state = state_from(given);
    within(limits, [&](Limits& its) { return thinker_.think(state, top, simulations, its), true; });
    const Tree& tree = thinker_.tree;
    std::vector<std::pair<ValueOut, LineOut>> moves;
    for (const Edge* edge : tree.ranked(tree.root(), std::max<std::size_t>(top, 1))) {
      const TreeNode& child = *tree.child_of(*edge);
      LineOut line{{tree.root().mover, edge->move}};
      for (const TreeNode* node = &child; node->solved || node->visits >= kLeastVisitsForLine;) {
        const auto best = tree.ranked(*node, 1);
        if (best.empty()) break;
        line.emplace_back(node->mover, best[0]->move);
        node = tree.child_of(*best[0]);
      }
      moves.emplace_back(std::bit_cast<ValueOut>(child.value()), line);
    }
    return std::tuple(moves, std::to_array(tree.forecast().spread),
                      tree.root().solved || tree.full());
  }

  auto weighed() const {
    const Tree& tree = thinker_.tree;
    std::vector<std::tuple<Move, u32, float>> moves;
    for (const Edge& edge : tree.edges_of(tree.root()))
      if (const TreeNode* child = tree.child_of(edge))
        moves.emplace_back(edge.move, child->visits, child->value().win[tree.root().player]);
    return moves;
  }

  auto evaluate(const StateIn& given, bool corrected) {
    const State state = state_from(given);
    Tree::Walker& walker = thinker_.walker();
    Forecast forecast = walker.evaluator.evaluate(state);
    const Points more = corrected ? walker.evaluator.correction(state, forecast.value) : Points{};
    forecast.value = forecast.value.plus(more, state, forecast.sharpness);
    std::vector<std::pair<Move, float>> logits;
    if (walker.evaluator.survey.mover >= 0) {
      walker.evaluator.choices(state, forecast.context, walker.choices);
      for (const Choice& each : walker.choices) logits.emplace_back(each.move, each.logit());
    }
    return std::tuple(std::bit_cast<ValueOut>(forecast.value), std::to_array(forecast.spread),
                      logits);
  }

  auto self_play(const StateIn& given, int simulations, u64 seed, std::size_t most_moves) {
    const State state = state_from(given);
    const std::vector<Sample> samples =
        (nb::gil_scoped_release(), SelfPlay(thinker_, seed).game(state, simulations, most_moves));
    LineOut line;
    for (const Sample& sample : samples) line.emplace_back(sample.mover, sample.move);
    return std::pair(nb::bytes(samples.data(), samples.size() * sizeof(Sample)), line);
  }

  void describe(Array<const u8> samples, Array<float> colours, Array<float> moves,
                Array<u16> marks) {
    const std::size_t count = samples.size() / sizeof(Sample);
    const std::size_t with_moves = moves.size() / (kCandidates * kMoveFeatures);
    if (colours.size() != count * 4 * kColourFeatures)
      throw std::invalid_argument("the arrays differ in length");
    const nb::gil_scoped_release no_gil;
    Evaluator& evaluator = thinker_.walker().evaluator;
    Survey& survey = evaluator.survey;
    const auto squares = std::make_unique<Squares>();
    i16 in[4 * kColourFeatures];
    const auto write = [&](int size, float* out) {
      for (int i = 0; i < size; ++i) out[i] = float(in[i]) / kOne;
    };
    for (std::size_t n = 0; n < count; ++n) {
      Sample sample;
      std::memcpy(&sample, samples.data() + n * sizeof(Sample), sizeof(Sample));
      survey.take(sample.state);
      if (survey.mover < 0) throw std::invalid_argument("a sample's game is over");
      evaluator.describe(sample.state, in);
      write(4 * kColourFeatures, colours.data() + 4 * n * kColourFeatures);
      if (n < marks.size() / (4 * kSquares))
        mark_squares(survey, reinterpret_cast<Marks*>(marks.data())[n]);
      if (n >= with_moves) continue;
      squares->take(sample.state, survey);
      for (int i = 0; i < kCandidates; ++i) {
        const Move move = sample.moves[i < sample.candidates ? i : 0];
        move_features(sample.state, survey, *squares, kOutlines.at(move / kSquares),
                      move % kSquares, in);
        write(kMoveFeatures, moves.data() + (n * kCandidates + i) * kMoveFeatures);
      }
    }
  }

 private:
  static constexpr u32 kLeastVisitsForLine = 2;

  const Network network_;
  Thinker thinker_;
};

}  // namespace

void bind(nb::module_& module) {
  nb::class_<Learned>(module, "Learned")
      .def(nb::init<const LayersIn&, const TuningIn&>())
      .def("think", &Learned::think)
      .def("weighed", &Learned::weighed)
      .def("evaluate", &Learned::evaluate, nb::arg("state"), nb::arg("corrected") = false)
      .def("self_play", &Learned::self_play)
      .def("describe", &Learned::describe, nb::arg("samples").noconvert(),
           nb::arg("colours").noconvert(), nb::arg("moves").noconvert(),
           nb::arg("marks").noconvert());
}

}  // namespace blokus::learned
