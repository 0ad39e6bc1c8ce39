// Monte Carlo tree search, with the network in place of playouts (PUCT). It only ever estimates.
//
// The board network is too slow for every position, so it reads only those that are visited often.
// The positions below inherit its correction.
//
// Threads share the tree without locks. A mean may lose an update when two write it at once, which
// costs a little accuracy and nothing else.
#pragma once

#include <atomic>
#include <span>
#include <utility>

#include "../pages.hpp"
#include "network.hpp"

namespace blokus::learned {

// Values are compared in points, so one setting serves open games and decided ones alike.
struct Tuning {
  float explore;      // The weight of the prior against the mean.
  float first_play;   // An untried move is taken to be this many points worse than its position.
  float point_worth;  // What a point of lead is worth beside a win, which is worth 1.
  float temperature;  // Above 1, the prior is flatter than the policy.
  float caution;      // A move seen once is ranked this many points below its mean.
  float read_after;   // The board network starts once the root has this many visits.
};

template <class T>
class Relaxed {
 public:
  operator T() const { return value_.load(std::memory_order_relaxed); }
  void operator=(T value) { value_.store(value, std::memory_order_relaxed); }

 private:
  std::atomic<T> value_{};
};

struct Edge {
  Move move;
  u16 prior;                  // In 65,535ths.
  std::atomic<u32> child{0};  // Places in the arena are in units of 8 bytes, and 0 is none.
};

struct TreeNode {
  Relaxed<float> means[8];  // Of a Value.
  Relaxed<float> utility;   // For the player whose move leads here.
  Relaxed<u32> visits;
  Relaxed<float> correction[4];  // Its own once it is `read`, and until then its parent's.
  std::atomic<bool> read{false};
  std::atomic<u64> edges{0};  // Their place, their number << 32, and whether that is all << 48.
  float point;                // What one point is worth here to the player who moves.
  Relaxed<u8> threads;        // How many are below it now.
  Relaxed<bool> solved;       // The means are those of a whole tree, and will not change.
  std::int8_t mover, player;
  Hidden context;

  Value value() const {
    std::array<float, 8> now;
    std::ranges::copy(means, now.begin());
    return std::bit_cast<Value>(now);
  }
  Points corrected_by() const {
    return {correction[0], correction[1], correction[2], correction[3]};
  }
  void move_towards(const Value& value, float its_utility, float share) {
    const auto to = std::bit_cast<std::array<float, 8>>(value);
    for (int i = 0; i < 8; ++i) means[i] = means[i] + share * (to[i] - means[i]);
    utility = utility + share * (its_utility - utility);
  }
};

class Tree {
 public:
  static constexpr std::size_t kEveryEdge = kShapes * kSquares;

  // What one thread searches with.
  struct Walker {
    Evaluator evaluator;
    std::vector<Choice> choices = {};
    std::vector<float> odds = {};
  };

  Tuning tuning;
  bool threaded = false;

  explicit Tree(const Tuning& its_tuning) : tuning(its_tuning) {}

  // The next search starts from nothing.
  void forget() { root_ = nullptr; }

  // Makes this position the root, with at most this many of its likeliest moves. What is known of
  // it from the last search is kept.
  void plant(const State& state, std::size_t bytes, Walker& walker, std::size_t most = kEveryEdge) {
    if (arena_.size() != bytes / 8) arena_ = Pages<u64>(bytes / 8, kMegabyte), root_ = nullptr;
    const bool keep = root_ && used_ < arena_.size() / 2;
    const TreeNode* known = keep ? find(*root_, state_, state) : nullptr;
    if (!known) used_ = 1;
    state_ = state;
    forecast_ = walker.evaluator.evaluate(state);
    const Points correction = known ? known->corrected_by() : Points{};
    root_ = &node_at(new_node(state, forecast_, correction, walker.evaluator.survey.mover, 0));
    if (root_->solved) return;
    expand(*root_, state, walker, most);
    if (!known || !known->edges) return;
    root_->read = known->read.load();
    root_->visits = u32(known->visits), root_->move_towards(known->value(), 0, 1);
    const auto edges = edges_of(*root_), old = edges_of(*known);
    for (std::size_t i = 0; i < old.size() && old[i].move == edges[i].move; ++i)
      edges[i].child = old[i].child.load();
  }

  TreeNode& root() const { return *root_; }
  const Forecast& forecast() const { return forecast_; }
  bool full() const { return used_ + kSpare > arena_.size(); }

  std::span<Edge> edges_of(const TreeNode& node) const {
    const u64 edges = node.edges.load(std::memory_order_acquire);
    return {reinterpret_cast<Edge*>(&arena_[u32(edges)]), u16(edges >> 32)};
  }
  TreeNode* child_of(const Edge& edge) const {
    const u32 place = edge.child.load(std::memory_order_acquire);
    return place ? &node_at(place) : nullptr;
  }

  // Goes down to a new position, by the root's edge `first` if one is given, and back up.
  void simulate(Walker& walker, Edge* first = nullptr) {
    State state = state_;
    TreeNode* path[4 * kPieces + 2] = {root_};
    int depth = 0;
    Value value;
    for (;; first = nullptr) {
      TreeNode& node = *path[depth];
      if (node.solved && !first) {
        value = node.value();
        break;
      }
      if (due(node, depth) && !node.read.exchange(true))
        read_board({path, path + depth + 1}, state, walker);
      if (!node.edges.load(std::memory_order_acquire)) {
        walker.evaluator.survey.take(state);
        expand(node, state, walker, kMostEdges);
      }
      Edge& edge = first ? *first : select(node);
      state.play(node.mover, edge.move);
      if (TreeNode* child = child_of(edge)) {
        path[++depth] = child;
        if (threaded) child->threads = child->threads + 1;
        continue;
      }
      const Forecast forecast = walker.evaluator.evaluate(state);
      const int mover = walker.evaluator.survey.mover;
      u32 none = 0;
      const u32 place = new_node(state, forecast, node.corrected_by(), mover, node.player);
      value = node_at(place).value();
      edge.child.compare_exchange_strong(none, place);
      break;
    }
    for (bool solving = true; depth >= 0; --depth) {
      TreeNode& node = *path[depth];
      const int chooser = path[std::max(depth - 1, 0)]->player;
      node.visits = node.visits + 1;
      if (node.threads) node.threads = 0;
      if (node.solved) continue;
      const TreeNode* best = solving ? solution(node) : nullptr;
      if ((solving = best)) value = best->value();
      node.move_towards(value, utility_of(value, chooser), best ? 1 : 1.f / node.visits);
      if (best) node.solved = true;
    }
  }

  // The first `count` of a node's tried moves, best first.
  std::vector<Edge*> ranked(const TreeNode& node, std::size_t count) const {
    std::vector<std::pair<float, Edge*>> tried;
    for (Edge& edge : edges_of(node)) {
      const TreeNode* child = child_of(edge);
      if (!child) continue;
      const float doubt = child->solved ? 0 : tuning.caution / std::sqrt(float(child->visits));
      tried.emplace_back(doubt * node.point - child->utility, &edge);
    }
    count = std::min(count, tried.size());
    std::partial_sort(tried.begin(), tried.begin() + count, tried.end());
    std::vector<Edge*> best(count);
    for (std::size_t i = 0; i < count; ++i) best[i] = tried[i].second;
    return best;
  }

  // Leaves the root only its first `count` edges.
  void cut_root(std::size_t count) {
    if (count < edges_of(*root_).size()) root_->edges = u32(root_->edges) | u64(count) << 32;
  }

 private:
  static constexpr float kLasting = 0.5f;  // Four moves of search find the rest of a correction.
  static constexpr std::size_t kMostEdges = 40;
  static constexpr std::size_t kSpare = 1 << 15;  // More than all threads take in one step.

  TreeNode& node_at(u32 place) const { return reinterpret_cast<TreeNode&>(arena_[place]); }
  u32 allocate(std::size_t bytes) {
    return u32(used_.fetch_add(bytes / 8, std::memory_order_relaxed));
  }

  // The chance of winning first, and then the lead over the other players' mean.
  float utility_of(const Value& value, int player) const {
    float lead = 0;
    for (int c = 0; c < 4; ++c)
      if (state_.player[c] != kShared)
        lead += value.points[c] * (state_.player[c] == player ? 1 : -1.f / (state_.players - 1));
    return value.win[player] + tuning.point_worth * lead;
  }

  // Near the root a correction can change the choice, and further down it only refines a value.
  bool due(const TreeNode& node, u32 depth) const {
    return !node.read && node.visits >= 8 * depth * depth * depth &&
           root_->visits >= tuning.read_after;
  }

  // Gives the last node of a path its own correction, in place of the one that its means hold.
  void read_board(std::span<TreeNode*> path, const State& state, Walker& walker) {
    const Forecast forecast = walker.evaluator.evaluate(state);
    const TreeNode& last = *path.back();
    Points change = walker.evaluator.correction(state, forecast.value);
    for (int c = 0; c < 4; ++c) change[c] = kLasting * change[c] - last.correction[c];
    int chooser = path[0]->player;
    for (TreeNode* node : path.first(path.size() - 1)) {
      Points part = change;
      for (float& each : part) each *= std::min(float(last.visits) / node->visits, 1.f);
      add(*node, std::exchange(chooser, node->player), part, forecast.sharpness);
    }
    correct(*path.back(), chooser, change, forecast.sharpness);
  }

  void correct(TreeNode& node, int chooser, const Points& change, float sharpness) {
    add(node, chooser, change, sharpness);
    for (int c = 0; c < 4; ++c) node.correction[c] = node.correction[c] + change[c];
    for (const Edge& edge : edges_of(node))
      if (TreeNode* child = child_of(edge); child && !child->read)
        correct(*child, node.player, change, sharpness);
  }

  void add(TreeNode& node, int chooser, const Points& more, float sharpness) {
    const Value value = node.value().plus(more, state_, sharpness);
    if (!node.solved) node.move_towards(value, utility_of(value, chooser), 1);
  }

  u32 new_node(const State& state, const Forecast& forecast, const Points& correction, int mover,
               int chooser) {
    const u32 place = allocate(sizeof(TreeNode));
    TreeNode& node = *new (&arena_[place]) TreeNode{};
    const Value value =
        mover < 0 ? forecast.value : forecast.value.plus(correction, state, forecast.sharpness);
    node.move_towards(value, utility_of(value, chooser), 1);
    std::copy_n(correction.begin(), 4, node.correction);
    node.visits = 1, node.solved = mover < 0, node.context = forecast.context;
    node.mover = mover, node.player = mover < 0 ? 0 : state.mover_of(mover);
    const float win = value.win[node.player];
    node.point = win * (1 - win) * forecast.sharpness + tuning.point_worth;
    return place;
  }

  // The walker's survey must be of this position.
  void expand(TreeNode& node, const State& state, Walker& walker, std::size_t most) {
    std::vector<Choice>& choices = walker.choices;
    walker.evaluator.choices(state, node.context, choices);
    const std::size_t count = keep_likeliest(choices, most);
    std::vector<float>& odds = walker.odds;
    odds.resize(count);
    float total = 0;
    for (std::size_t i = 0; i < count; ++i)
      total += odds[i] = std::exp((choices[i].logit() - choices[0].logit()) / tuning.temperature);
    const u32 place = allocate(count * sizeof(Edge));
    for (std::size_t i = 0; i < count; ++i)
      new (&arena_[place + i]) Edge{choices[i].move, u16(1 + 65534 * odds[i] / total)};
    u64 none = 0;
    node.edges.compare_exchange_strong(none,
                                       place | count << 32 | u64{count == choices.size()} << 48);
  }

  // Sorts the likeliest to the front, and says how many: at most `most`.
  static std::size_t keep_likeliest(std::vector<Choice>& choices, std::size_t most) {
    const auto likelier = [](const Choice& a, const Choice& b) {
      return a.rating != b.rating ? a.rating > b.rating : a.move < b.move;
    };
    auto end = choices.end();
    if (choices.size() > most) {
      // Most are so unlikely that they need not even be compared.
      const i32 least =
          std::ranges::max(choices, {}, &Choice::rating).rating - (5 << Choice::kBits);
      end = choices.begin();
      for (const Choice& each : choices) *end = each, end += each.rating > least;
    }
    const std::size_t count = std::min<std::size_t>(most, end - choices.begin());
    std::nth_element(choices.begin(), choices.begin() + count - 1, end, likelier);
    std::sort(choices.begin(), choices.begin() + count, likelier);
    return count;
  }

  Edge& select(const TreeNode& node) const {
    const float point = node.point;
    const float reach = tuning.explore * point * std::sqrt(float(node.visits)) / 65535;
    const float untried = utility_of(node.value(), node.player) - tuning.first_play * point;
    Edge* best = nullptr;
    float most = -1e9f;
    for (Edge& edge : edges_of(node)) {
      const TreeNode* child = child_of(edge);
      const float promise =
          child ? child->utility - child->threads * point + reach * edge.prior / (1 + child->visits)
                : untried + reach * edge.prior;
      if (promise > most || !best) most = promise, best = &edge;
      if (!child) break;  // The rest are untried too, and less likely.
    }
    return *best;
  }

  // The best child, if every move has been followed to the end.
  const TreeNode* solution(const TreeNode& node) const {
    if (!(node.edges >> 48)) return nullptr;
    const TreeNode* best = nullptr;
    for (const Edge& edge : edges_of(node)) {
      const TreeNode* child = child_of(edge);
      if (!child || !child->solved) return nullptr;
      if (!best || child->utility > best->utility) best = child;
    }
    return best;
  }

  const TreeNode* find(const TreeNode& node, const State& at, const State& wanted) const {
    for (int c = 0; c < 4; ++c)
      if (at.own[c] - wanted.own[c]) return nullptr;
    State same = wanted;
    if (node.mover == wanted.turn) same.turn = at.turn;  // Any between have passed.
    if (at == same) return &node;
    for (const Edge& edge : edges_of(node)) {
      if (!edge.child) continue;
      State next = at;
      next.play(node.mover, edge.move);
      if (const TreeNode* found = find(*child_of(edge), next, wanted)) return found;
    }
    return nullptr;
  }

  Pages<u64> arena_;
  std::atomic<std::size_t> used_ = 1;
  State state_;
  TreeNode* root_ = nullptr;
  Forecast forecast_;
};

}  // namespace blokus::learned
