#include "driver/context.hpp"

#include <exception>

#include "comm/gpu.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail {

void Context::begin(Operation operation, FunctionRef<bool()> inspect, Same a, Same b, Same c) {
  const Same call{mix(static_cast<std::uint64_t>(operation), use_ == Use::once ? 0 : 256),
                  "the ranks are in different calls, or give different arguments"};
  marks_ = comm_.agree(
      [&] {
        instruction_set();  // It may throw, which a kernel must not.
        const bool on_device = inspect();
        // By a second plan, `given_` may be gone.
        if (!space_) budget_.space = &space_.emplace(given_, on_device);
        setup_.emplace("gridcheck::setup");
        comm_.prepare_messages();
        ask_mpi_about_device();
      },
      {call, a, b, c}, marks_);
  // Only now, when all ranks are known to want it.
  if (use_ == Use::repeatedly && !number_) number_ = comm_.share_duplicate();
}

void Context::ask_mpi_about_device() {
  if (space_->on_device() && comm_.size() > 1)
    space_->let_mpi_use_device(gpu_awareness(options.gpu_aware_mpi).direct);
}

void Context::change_space(bool on_device) {
  space_.emplace(given_, on_device);
  ask_mpi_about_device();
}

Arena& Context::small() const {
  if (small_) return *small_;
  const Index bytes = round_up(8 * Index{comm_.size()}, Arena::alignment) + 8 * Arena::alignment;
  budget_.require(Arena::cost(*space_, bytes));
  return small_.emplace(budget_, bytes);
}

void Context::refuse(Ranks ranks, const char* cause) {
  Comm(ranks).agree([&] { throw Error(cause); });
  std::terminate();  // The agreement has thrown.
}

void Context::prepare(Ranks ranks, FunctionRef<void()> prepare) {
  try {
    prepare();
  } catch (const std::exception&) {
    Comm(ranks).agree([] { throw; });
  }
}

Same Context::same_options() const {
  const std::uint64_t engine = mix(0, static_cast<std::uint64_t>(options.engine));
  return {mix(mix(engine, options.max_violations), options.max_cells),
          "the options differ between ranks: engine, max_violations or max_cells"};
}

}  // namespace gridcheck::detail
