#include <gridcheck/ids.hpp>

#include "program/commands.hpp"
#include "program/summary.hpp"

namespace gridcheck::cli {
namespace {

Ids subject_of(const IdsArguments& arguments, const IdFiles& files) {
  const io::IdList& list = files.mine;
  std::vector<Cells> words;
  for (std::int64_t k = 0; k < list.words(); ++k) {
    const std::int64_t* const first = list.size() > 0 ? list.data() + k : nullptr;
    const auto column = [&](const auto* data) {
      return Cells(data, {list.size()}, {list.words()});
    };
    words.push_back(files.is_unsigned[k] ? column(reinterpret_cast<const std::uint64_t*>(first))
                                         : column(first));
  }
  Ids ids = Ids::zip(std::move(words)).at_most(arguments.at_most);
  if (arguments.unordered) ids = ids.unordered();
  if (arguments.exactly) ids = ids.exactly(arguments.exactly->first, arguments.exactly->second);
  // Padding is still in the list, and is not out of range.
  if (arguments.exactly && arguments.unordered && arguments.ignoring && list.words() > 1)
    ids = ids.ignoring(*arguments.ignoring);
  return ids;
}

}  // namespace

bool ids(const IdsArguments& arguments) {
  const World world;
  Progress progress(world.rank() != 0);
  io::IdSelection selection{arguments.dataset, arguments.columns};
  selection.needs_columns = !arguments.unordered;
  selection.is_padded = arguments.unordered;
  IdFiles files = read_id_files(world, arguments.files, selection, arguments.ignoring, progress);
  if (files.rows == 0) throw io::InputError(arguments.files[0], "no IDs found");

  std::vector<Literal> ends;
  if (arguments.exactly) ends = {arguments.exactly->first, arguments.exactly->second};
  choose_types(world, files, arguments.unordered, ends);
  Options options;
  options.max_violations = most_listed(arguments.json);
  const Report report = validate(subject_of(arguments, files), world.handle(), options);
  find_origins(world, files, report);
  progress.clear();
  if (world.rank() == 0)
    io::print(arguments.json ? as_json(files, report) : as_text(arguments, files, report));
  return report.valid();
}

}  // namespace gridcheck::cli
