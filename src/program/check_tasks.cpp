#include "program/check_tasks.hpp"

#include <algorithm>

#include "core/access.hpp"
#include "exec/space.hpp"
#include "program/io/input.hpp"

namespace gridcheck {

template <class Wire>
void fields(Wire& wire, Violation& v) {
  wire(v.kind, v.family, v.group, v.value, v.count, v.cells);
}

namespace cli {
namespace {

/// Each takes a few MB, and so many parse more than a node can read.
constexpr int most_threads = 32;

/// What one thread keeps from task to task.
class Checker {
 public:
  explicit Checker(const CheckArguments& arguments) : arguments_(arguments), judge_(arguments) {}

  tasks::Bytes run(const FilePlan& file, const tasks::Task& task) {
    if (file.way == FilePlan::Way::whole) return {};
    try {
      if (!open_ || &open_->plan != &file) open_.emplace(file, arguments_);
      return file.way == FilePlan::Way::parts ? read_part(*open_, task) : make_pass(*open_, task);
    } catch (const io::InputError& error) {
      if (file.way == FilePlan::Way::passes) throw tasks::PermanentError(error.what());
      return {};
    } catch (...) {
      open_.reset();  // A new descriptor may succeed where this one has failed.
      throw;
    }
  }

 private:
  tasks::Bytes read_part(OpenFile& file, const tasks::Task& task) {
    const std::int64_t part = task.number - file.plan.first_task;
    const std::int64_t cut = file.plan.cut(part);
    const std::int64_t reach = std::max<std::int64_t>(file.plan.size / file.plan.tasks, 1 << 20);
    if (!file.can_be_cut) return {};
    // A guess reads a few boards. Where they are as large as parts, rank 0 is faster alone.
    if (file.format().layout != io::Layout::npy && file.format().shape.cells() > reach / 16)
      return {};
    const auto from = part == 0 ? io::ReadPosition() : file.reader->resynchronize(cut, cut + reach);
    if (!from) return {};
    PartResult result{*from, {}, {}};
    file.reader->select(*from, file.plan.cut(part + 1));
    for (; file.reader->next(chunk_); task.poll())
      judge_.judge(*file.rules, chunk_, result.verdicts);
    result.to = file.reader->place();
    return tasks::pack(result);
  }

  static tasks::Bytes make_pass(OpenFile& file, const tasks::Task& task) {
    const std::int64_t pass = task.number - file.plan.first_task;
    const std::int64_t each = file.passes->count();
    const Report report =
        file.passes->check(pass / each, pass % each, [&](std::int64_t) { task.poll(); });
    return tasks::pack(report.blanks(), report.violation_count(), report.violations());
  }

  const CheckArguments& arguments_;
  Judge judge_;
  std::optional<OpenFile> open_;
  io::Chunk chunk_;
};

}  // namespace

Report unpack_report(std::string_view result_of_pass) {
  detail::Counts counts;
  detail::Listing listing;
  tasks::Unpacker{result_of_pass}(counts.blanks, counts.violations, listing.violations);
  return detail::Access::report(counts, nullptr, std::move(listing));
}

OpenFile::OpenFile(const FilePlan& file, const CheckArguments& arguments)
    : plan(file), input(file.path) {
  file.require_same(input);
  if (file.way == FilePlan::Way::passes) {
    array = std::make_unique<io::NpyArray>(input, arguments.reading);
    passes = std::make_unique<io::Passes>(*array, arguments.memory_limit());
    return;
  }
  reader = io::open_reader(input, arguments.reading);
  can_be_cut = input.size() && (reader->format().layout != io::Layout::npy || io::is_npy(input));
  if (arguments.reading.memory_limit && format().shape.cells() > arguments.memory_limit() / 8) {
    throw io::InputError(file.path,
                         "a board is too large for --memory-limit: only a named .npy file is "
                         "checked in passes");
  }
  rules = format().shape.rules();
}

tasks::TaskRunner check_labour(CheckArguments arguments, CheckPlan plan) {
  struct State {
    CheckArguments arguments;
    CheckPlan plan;
    std::vector<std::unique_ptr<Checker>> checkers;
  };
  const auto any_is = [&](FilePlan::Way way) {
    return std::any_of(plan.files.begin(), plan.files.end(),
                       [&](const FilePlan& file) { return file.way == way; });
  };
  // A pass uses all threads.
  const int threads = any_is(FilePlan::Way::parts) && !any_is(FilePlan::Way::passes)
                          ? std::min(detail::host_threads(), most_threads)
                          : 1;
  auto state = std::make_shared<State>(State{std::move(arguments), std::move(plan), {}});
  for (int thread = 0; thread < threads; ++thread)
    state->checkers.push_back(std::make_unique<Checker>(state->arguments));
  const auto run = [state](const tasks::Task& task) {
    return state->checkers[task.thread]->run(state->plan.file_of(task.number), task);
  };
  return {run, threads};
}

}  // namespace cli
}  // namespace gridcheck
