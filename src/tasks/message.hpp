// What rank 0 and the others tell each other.
#pragma once

#include <cstdint>
#include <vector>

#include "tasks/bench.hpp"

namespace gridcheck::detail::tasks {

enum class Topic : std::uint8_t {
  briefing,   ///< From rank 0: a text,
  orders,     ///< orders,
  recall,     ///< orders to cancel,
  dismissal,  ///< and a text.
  hello,      ///< To rank 0: a number of threads,
  outcomes,   ///< outcomes,
  signal,     ///< its number,
  goodbye,    ///< and nothing.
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

inline void hand_over(Message& message, Bench& bench) {
  for (Order& order : message.orders)
    message.topic == Topic::recall ? bench.recall(order.task) : bench.add(std::move(order));
}

}  // namespace gridcheck::detail::tasks
