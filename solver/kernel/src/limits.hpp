// What a search may use, and the clock that holds it to that.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace blokus {

struct Limits {
  double seconds;
  int threads;
  std::size_t bytes;
  // Called many times a second, on the thread that began the search. True cancels it.
  std::function<bool()> cancelled;
  // For the exact search: it stops at its next pause after this many steps. Unlike the time, that
  // is the same on every machine.
  std::uint64_t effort = ~std::uint64_t{0};
};

class Timer {
 public:
  explicit Timer(const Limits& limits) : limits_(limits) {}

  double share_used() const { return limits_.seconds > 0 ? elapsed() / limits_.seconds : 1; }
  bool out_of_time() const { return stopped_ || elapsed() >= limits_.seconds; }

  // Like `out_of_time`, but now and then it asks whether the search is cancelled.
  bool look_up() {
    if (elapsed() >= next_poll_) {
      stopped_ = stopped_ || limits_.cancelled();
      next_poll_ = elapsed() + kSecondsBetweenPolls;
    }
    return out_of_time();
  }

 private:
  static constexpr double kSecondsBetweenPolls = 0.02;
  using Clock = std::chrono::steady_clock;

  double elapsed() const { return std::chrono::duration<double>(Clock::now() - started_).count(); }

  const Limits& limits_;
  const Clock::time_point started_ = Clock::now();
  double next_poll_ = kSecondsBetweenPolls;
  bool stopped_ = false;
};

}  // namespace blokus
