#include <gridcheck/ids.hpp>

#include <fmt/format.h>

#include "core/access.hpp"
#include "core/text.hpp"
#include "program/commands.hpp"
#include "program/summary.hpp"
#include "program/time_steps.hpp"

namespace gridcheck::cli {
namespace {

Ids subject_of(const IdsArguments& arguments, const IdFiles& files, const io::IdList& list) {
  std::vector<Cells> words;
  for (std::int64_t k = 0; k < list.words(); ++k) {
    const std::int64_t* const first = list.size() > 0 ? list.data() + k : nullptr;
    const auto column = [&](const auto* data) {
      return Cells(data, {list.size()}, {list.words()});
    };
    words.push_back(files.is_unsigned[k] ? column(reinterpret_cast<const std::uint64_t*>(first))
                                         : column(first));
  }
  Ids ids = Ids::zip(std::move(words));
  if (arguments.at_most != 1) ids = ids.at_most(arguments.at_most);
  if (arguments.unordered) ids = ids.unordered();
  if (arguments.exactly) ids = ids.exactly(arguments.exactly->first, arguments.exactly->second);
  // Padding is still in the list, and is not out of range.
  if (arguments.exactly && arguments.unordered && arguments.ignoring && list.words() > 1)
    ids = ids.ignoring(*arguments.ignoring);
  return ids;
}

IdFiles read(const World& world, const IdsArguments& arguments,
             const std::vector<std::string>& paths, Progress& progress) {
  io::IdSelection selection{arguments.dataset, arguments.columns};
  selection.needs_columns = !arguments.unordered;
  selection.is_padded = arguments.unordered;
  IdFiles files = read_id_files(world, paths, selection, arguments.ignoring, progress);
  const bool may_be_lost =
      !arguments.same_as.empty() && files.sources[0].form == io::IdSource::Form::dump;
  if (files.rows == 0 && !may_be_lost) throw io::InputError(paths[0], "no IDs found");
  std::vector<Literal> ends;
  if (arguments.exactly) ends = {arguments.exactly->first, arguments.exactly->second};
  choose_types(world, files, arguments.unordered, ends);
  return files;
}

void require_comparable(const World& world, const IdFiles& files, const IdFiles& reference) {
  const std::string& name = reference.sources[0].file.name();
  if (const std::size_t steps = time_steps(world, reference).size(); steps > 1)
    throw io::InputError(
        name, fmt::format("it has {} time steps, and must have one to compare with", steps));
  if (reference.mine.words() != files.mine.words())
    throw io::InputError(name, fmt::format("its IDs have {}, but those of {} have {}",
                                           detail::counted(reference.mine.words(), "word"),
                                           name_of(files.sources[0]), files.mine.words()));
}

void check_set(const World& world, const IdsArguments& arguments, const io::IdList& list,
               std::optional<std::int64_t> step, IdSummary& summary) {
  Options options;
  options.max_violations = most_listed(arguments.json) - static_cast<int>(summary.findings.size());
  const Ids ids = subject_of(arguments, summary.files, list);
  const IdFiles* const reference = summary.reference;
  const Report report = [&] {
    if (reference == nullptr) return validate(ids, world.handle(), options);
    const Ids others = subject_of(arguments, *reference, reference->mine);
    return validate(arguments.within.empty() ? ids.same_as(others) : ids.within(others),
                    world.handle(), options);
  }();
  summary.violation_count += report.violation_count();
  for (std::size_t i = 0; i < report.violations().size(); ++i) {
    const Violation& violation = report.violations()[i];
    const detail::Details& details = detail::Access::listing(report).details[i];
    const bool was_there = reference != nullptr && violation.kind == Kind::too_few;
    summary.findings.push_back(
        {violation.kind, report.keys()[i], details.huge_words, violation.count,
         detail::sentence(report, i, {1, false}),  // Not by ranks and slots.
         was_there ? reference : &summary.files,
         origins_of(world, was_there ? reference->mine : list, violation.places),
         was_there ? details.numbers[0] : violation.count, step});
  }
}

}  // namespace

bool ids(const IdsArguments& arguments) {
  const World world;
  Progress progress(world.rank() != 0);
  const IdFiles files = read(world, arguments, arguments.files, progress);
  const std::vector<std::string>& others =
      arguments.within.empty() ? arguments.same_as : arguments.within;
  std::optional<IdFiles> reference;
  if (!others.empty()) {
    reference = read(world, arguments, others, progress);
    require_comparable(world, files, *reference);
  }

  const std::vector<io::TimeStep> steps = time_steps(world, files);
  IdSummary summary{files, reference ? &*reference : nullptr,
                    static_cast<std::int64_t>(steps.size())};
  if (steps.empty()) check_set(world, arguments, files.mine, {}, summary);
  for (const io::TimeStep step : steps) {
    io::IdList list;
    world.together([&] { list = ids_of_step(files, step); });
    check_set(world, arguments, list, step.number, summary);
  }
  progress.clear();
  if (world.rank() == 0) {
    require_unchanged(files);
    if (reference) require_unchanged(*reference);
    io::print(arguments.json ? as_json(summary) : as_text(arguments, summary));
  }
  return summary.violation_count == 0;
}

}  // namespace gridcheck::cli
