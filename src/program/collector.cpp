#include "program/collector.hpp"

#include <gridcheck/validate.hpp>

#include "program/drawing.hpp"
#include "program/files.hpp"
#include "tasks/interrupt.hpp"
#include "tasks/retry.hpp"

namespace gridcheck::cli {
namespace {

constexpr int most_drawings = 3;

}  // namespace

Collector::Collector(const CheckArguments& arguments, const CheckPlan& plan, io::OutputFile& out)
    : arguments_(arguments),
      plan_(plan),
      out_(out),
      judge_(arguments),
      progress_(arguments.each && out.is_terminal()) {}

bool Collector::lists_more() const {
  return !arguments_.each &&
         static_cast<int>(summary_.findings.size()) < most_listed(arguments_.json);
}

/// A pipe cannot be read again.
void Collector::with_file(const FilePlan& plan, detail::FunctionRef<void(bool)> read) {
  const auto attempt = [&](int earlier) {
    if (!open_ || earlier > 0) open_.emplace(plan, arguments_);
    read(earlier > 0);
  };
  plan.size > 0 ? tasks::with_retries(attempt) : attempt(0);
}

void Collector::take(std::int64_t task, std::string_view result) {
  tasks::throw_if_interrupted();
  const FilePlan& plan = plan_.file_of(task);
  if (!open_ || task == plan.first_task) {
    open_.reset();
    with_file(plan, [](bool) {});
    summary_.sources.push_back({plan.path, open_->format()});
    place_ = {};
  }
  if (plan.way == FilePlan::Way::passes) {
    take_pass(task - plan.first_task, unpack_report(result));
  } else {
    take_part(plan, task - plan.first_task, result);
  }
  progress_.show(summary_.boards(), "board", task + 1, plan_.tasks());
  if (task + 1 < plan.first_task + plan.tasks) return;
  open_->input.require_unchanged();
  summary_.sources.back().skipped_lines = place_.before.skipped;
  summary_.skipped_lines += place_.before.skipped;
  if (task + 1 == plan_.tasks() || place_.before.suspects > 0) progress_.clear();
  warn_of_suspects(plan.path, place_);
}

void Collector::take_part(const FilePlan& plan, std::int64_t part, std::string_view bytes) {
  const auto result = bytes.empty() ? PartResult() : tasks::unpack<PartResult>(bytes);
  const io::ReadPosition::Counts& counts = result.to.before;
  const bool is_known =
      result.counts_skipped || counts.lines <= counts.boards * open_->format().records();
  if (!open_->can_be_cut && part > 0) return;
  if (!bytes.empty() && open_->can_be_cut && is_known && same_position(result.from, place_)) {
    add(result.verdicts, place_.before.boards, place_.before.lines);
    if (result.verdicts.tally.invalid > 0 && lists_more()) read_part(plan, part, false);
    place_ = counted_from(place_, result.to);
  } else {
    read_part(plan, part, true);
    place_ = open_->reader->place();
  }
  if (part + 1 == plan.tasks || !open_->can_be_cut) open_->reader->finish(place_);
}

void Collector::read_part(const FilePlan& plan, std::int64_t part, bool for_verdicts) {
  for (std::int64_t chunks = 0; for_verdicts || lists_more(); ++chunks) {
    tasks::throw_if_interrupted();
    Verdicts verdicts;
    with_file(plan, [&](bool is_reopened) {
      io::Reader& reader = *open_->reader;
      if (chunks == 0 || is_reopened)
        reader.select(place_, open_->can_be_cut ? plan.cut(part + 1) : INT64_MAX);
      for (std::int64_t counted = is_reopened ? chunks : 0; counted > 0; --counted)
        reader.next(chunk_);
      verdicts = {};
      if (reader.next(chunk_)) judge_.judge(*open_->rules, chunk_, verdicts);
    });
    if (verdicts.tally.invalid + verdicts.tally.partial + verdicts.tally.complete == 0) return;
    if (for_verdicts) add(verdicts, chunk_.boards_before, 0);
    if (verdicts.tally.invalid > 0) list_invalid_boards(*open_->rules);
    progress_.show(summary_.boards(), "board", plan.first_task + part, plan_.tasks());
  }
}

void Collector::take_pass(std::int64_t pass, const Report& report) {
  const std::int64_t each = open_->passes->count();
  report_ = pass % each == 0 ? report : io::Passes::merge(report_, report);
  if (pass % each + 1 < each) return;
  add(judge_.of_board(report_), pass / each, 0);
  list(report_, pass / each + 1, 0);
}

void Collector::add(const Verdicts& verdicts, std::int64_t boards_before,
                    std::int64_t lines_before) {
  add_to(summary_.tally, verdicts.tally);
  summary_.violation_count += verdicts.violation_count;
  if (!arguments_.each) return;
  if (!arguments_.json) return out_.write(each_as_text(verdicts));
  write_each_as_json(verdicts, as_json_string(summary_.sources.back().name), boards_before,
                     lines_before, out_);
}

/// A batch has no reports, so the few boards whose violations are listed are validated again.
void Collector::list_invalid_boards(const Rules& rules) {
  const std::int64_t size = rules.cell_count();
  auto malformed = chunk_.malformed.begin();
  for (std::int64_t i = 0; i < chunk_.boards() && lists_more(); ++i) {
    if (judge_.statuses()[i] != Status::invalid) continue;
    if (malformed != chunk_.malformed.end() && malformed->board == i) {
      summary_.findings.push_back({summary_.sources.size() - 1,
                                   chunk_.boards_before + i + 1,
                                   chunk_.lines[i],
                                   {},
                                   {},
                                   malformed++->cause});
      continue;
    }
    Board board(rules, io::borrow(chunk_.cells, i * size, size));
    if (chunk_.has_givens()) board = board.with_givens(io::borrow(chunk_.givens, i * size, size));
    const bool draws = !arguments_.json && drawings_ < most_drawings && can_draw(rules);
    Options all;
    all.max_violations = 4 * size;
    all.max_cells = size;
    const std::size_t first = summary_.findings.size();
    list(validate_local(board), chunk_.boards_before + i + 1, chunk_.lines[i]);
    if (!draws) continue;
    ++drawings_;
    std::vector<std::int64_t> cells;
    std::visit([&](const auto& some) { cells.assign(&some[i * size], &some[i * size] + size); },
               chunk_.cells);
    summary_.findings[first].drawing = draw(cells, validate_local(board, all), open_->format(),
                                            rules, out_.is_terminal() && wants_colour());
  }
}

void Collector::list(const Report& report, std::int64_t board, std::int64_t line) {
  InputFile& source = summary_.sources.back();
  for (const Violation& violation : report.violations()) {
    if (!lists_more()) return;
    if (!source.rules) source.rules = source.format.shape.rules();
    summary_.findings.push_back({summary_.sources.size() - 1, board, line, violation});
  }
}

}  // namespace gridcheck::cli
