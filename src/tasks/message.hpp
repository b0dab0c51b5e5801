// What rank 0 and the others tell each other.
#pragma once

#include <cstdint>
#include <vector>

#include "tasks/worker_pool.hpp"

namespace gridcheck::detail::tasks {

enum class Topic : std::uint8_t {
  setup_data,     ///< From rank 0: a text,
  orders,         ///< orders,
  recall,         ///< orders to cancel,
  stop,           ///< and a text.
  hello,          ///< To rank 0: a number of threads,
  outcomes,       ///< outcomes,
  signal,         ///< its number,
  out_of_memory,  ///< nothing,
  goodbye,        ///< and nothing.
};

struct Message {
  Topic topic = Topic::goodbye;
  Bytes text = {};
  int number = 0;
  std::vector<Order> orders = {};
  std::vector<Outcome> outcomes = {};
};

template <class Wire>
void fields(Wire& wire, Message& message) {
  wire(message.topic, message.text, message.number, message.orders, message.outcomes);
}

inline void hand_over(Message& message, WorkerPool& pool) {
  for (Order& order : message.orders)
    message.topic == Topic::recall ? pool.recall(order.task) : pool.add(std::move(order));
}

}  // namespace gridcheck::detail::tasks
