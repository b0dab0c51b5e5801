#include "tasks/leader.hpp"

#include <utility>

#include "tasks/checkpoint.hpp"
#include "tasks/interrupt.hpp"

namespace gridcheck::detail::tasks {

Leader::Leader(Job job, Labour labour, Mail& mail, int ranks)
    : job_(std::move(job)), mail_(mail), dispatcher_(job_, ranks), bench_(std::move(labour)) {
  dispatcher_.enlist(0, bench_.threads());
  dispatcher_.add(std::move(job_.inputs));
}

void Leader::tell(int rank, Message message) {
  rank == 0 ? hand_over(message, bench_) : mail_.send(rank, pack(message));
}

void Leader::hear(int rank, std::vector<Outcome> outcomes, double now) {
  for (Outcome& outcome : outcomes) {
    const Index task = outcome.task;
    const std::vector<int> holders = dispatcher_.holders_of(task);
    const Bytes* const result = dispatcher_.report(rank, std::move(outcome), now);
    if (result == nullptr) continue;
    if (job_.checkpoint != nullptr && !result->empty())
      job_.checkpoint->save(dispatcher_.key_of(task), *result);
    if (job_.is_decided_by && job_.is_decided_by(task, *result)) is_decided_ = true;
    for (const int other : holders) {
      if (other != rank) tell(other, {Topic::recall, {}, 0, {{task, {}}}});
    }
  }
}

void Leader::take(const Outcome& outcome) {
  if (outcome.kind == Outcome::Kind::dropped) return;
  if (outcome.kind != Outcome::Kind::done) throw Error(outcome.bytes);
  Sequel sequel = job_.take(outcome.task, outcome.bytes);
  dispatcher_.add(std::move(sequel.more));
  for (const Index task : sequel.dropped) {
    for (const int rank : dispatcher_.holders_of(task))
      tell(rank, {Topic::recall, {}, 0, {{task, {}}}});
    dispatcher_.drop(task);
  }
}

bool Leader::tend() {
  // Taken first: the ranks are not to blame for the time that this takes.
  const double now =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  hear(0, bench_.collect(), now);
  while (const auto letter = mail_.receive()) {
    auto message = unpack<Message>(letter->bytes);
    if (message.topic == Topic::hello) dispatcher_.enlist(letter->rank, message.number);
    if (message.topic == Topic::signal) interruption = message.number;
    hear(letter->rank, std::move(message.outcomes), now);
  }
  throw_if_interrupted();
  while (const auto outcome = dispatcher_.next_in_order()) take(*outcome);
  if (is_decided_ || (job_.time_limit > 0 && now >= job_.time_limit)) {
    while (const auto outcome = dispatcher_.next_arrived()) take(*outcome);
    return false;
  }
  for (auto& [rank, orders] : dispatcher_.hand_out(now))
    tell(rank, {Topic::orders, {}, 0, std::move(orders)});
  return !dispatcher_.is_finished();
}

}  // namespace gridcheck::detail::tasks
