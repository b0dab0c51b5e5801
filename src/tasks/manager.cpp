#include "tasks/manager.hpp"

#include <utility>

#include "core/fail.hpp"
#include "tasks/checkpoint.hpp"
#include "tasks/interrupt.hpp"

namespace gridcheck::detail::tasks {

Manager::Manager(Job job, TaskRunner runner, Messenger& messenger, int ranks)
    : job_(std::move(job)),
      messenger_(messenger),
      dispatcher_(job_, ranks),
      pool_(std::move(runner)) {
  dispatcher_.register_rank(0, pool_.threads());
  dispatcher_.add(std::move(job_.inputs));
}

void Manager::send(int rank, Message message) {
  rank == 0 ? hand_over(message, pool_) : messenger_.send(rank, pack(message));
}

void Manager::receive(int rank, std::vector<Outcome> outcomes, double now) {
  for (Outcome& outcome : outcomes) {
    const Index task = outcome.task;
    const std::vector<int> holders = dispatcher_.holders_of(task);
    const Bytes* const result = dispatcher_.report(rank, std::move(outcome), now);
    if (result == nullptr) continue;
    if (job_.checkpoint != nullptr && !result->empty())
      job_.checkpoint->save(dispatcher_.key_of(task), *result);
    if (job_.is_decided_by && job_.is_decided_by(task, *result)) is_decided_ = true;
    for (const int other : holders) {
      if (other != rank) send(other, {Topic::recall, {}, 0, {{task, {}}}});
    }
  }
}

void Manager::take(const Outcome& outcome) {
  if (outcome.kind == Outcome::Kind::dropped) return;
  if (outcome.kind != Outcome::Kind::done) throw Error(outcome.bytes);
  FollowUp follow_up = job_.take(outcome.task, outcome.bytes);
  dispatcher_.add(std::move(follow_up.more));
  for (const Index task : follow_up.dropped) {
    for (const int rank : dispatcher_.holders_of(task))
      send(rank, {Topic::recall, {}, 0, {{task, {}}}});
    dispatcher_.drop(task);
  }
}

bool Manager::communicate() {
  // Taken first: the ranks are not to blame for the time that this takes.
  const double now =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  receive(0, pool_.collect(), now);
  while (const auto packet = messenger_.receive()) {
    auto message = unpack<Message>(packet->bytes);
    if (message.topic == Topic::hello) dispatcher_.register_rank(packet->rank, message.number);
    if (message.topic == Topic::out_of_memory) fail("rank {}: out of memory", packet->rank);
    if (message.topic == Topic::signal) interruption = message.number;
    receive(packet->rank, std::move(message.outcomes), now);
  }
  throw_if_interrupted();
  while (const auto outcome = dispatcher_.next_in_order()) take(*outcome);
  if (is_decided_ || (job_.time_limit > 0 && now >= job_.time_limit)) {
    while (const auto outcome = dispatcher_.next_arrived()) take(*outcome);
    return false;
  }
  for (auto& [rank, orders] : dispatcher_.hand_out(now))
    send(rank, {Topic::orders, {}, 0, std::move(orders)});
  return !dispatcher_.is_finished();
}

}  // namespace gridcheck::detail::tasks
