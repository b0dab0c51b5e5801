#pragma once

#include <map>
#include <optional>
#include <vector>

#include "tasks/bench.hpp"

namespace gridcheck::detail::tasks {

/// Who runs which task. It only decides, and sends nothing.
class Dispatcher {
 public:
  Dispatcher(Index tasks, int ranks) : tasks_(tasks), room_(ranks) {}

  void enlist(int rank, int appetite) {
    room_[rank] = appetite;
    window_ += 4 * appetite;
  }
  void add(Bytes input) { inputs_[tasks_++] = std::move(input); }
  void report(int rank, Outcome outcome) {
    ++room_[rank];
    early_bytes_ += outcome.bytes.size();
    early_[outcome.task] = std::move(outcome);
  }

  std::map<int, std::vector<Order>> hand_out() {
    std::map<int, std::vector<Order>> orders;
    for (int rank = 0; rank < static_cast<int>(room_.size()); ++rank) {
      for (; room_[rank] > 0 && early_bytes_ < 1U << 25U &&
             handed_ < lesser(tasks_, taken_ + window_);
           ++handed_, --room_[rank]) {
        auto input = inputs_.extract(handed_);
        orders[rank].push_back({handed_, input ? std::move(input.mapped()) : Bytes()});
      }
    }
    return orders;
  }

  std::optional<Outcome> next_in_order() {
    auto next = early_.extract(taken_);
    if (!next) return std::nullopt;
    ++taken_;
    early_bytes_ -= next.mapped().bytes.size();
    return std::move(next.mapped());
  }

  bool is_finished() const { return taken_ == tasks_; }

 private:
  Index tasks_;
  Index handed_ = 0;
  Index taken_ = 0;
  Index window_ = 0;  ///< Bounds the results that wait for their turn.
  std::size_t early_bytes_ = 0;
  std::vector<int> room_;
  std::map<Index, Bytes> inputs_;
  std::map<Index, Outcome> early_;
};

}  // namespace gridcheck::detail::tasks
