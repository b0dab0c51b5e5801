#include <gridcheck/ids.hpp>

#include "program/commands.hpp"
#include "program/ids_summary.hpp"
#include "program/io/output_file.hpp"

namespace gridcheck::cli {
namespace {

Ids subject_of(const IdsArguments& arguments, const io::IdList& list,
               const std::vector<bool>& is_unsigned) {
  std::vector<Cells> words;
  for (std::int64_t k = 0; k < list.words(); ++k) {
    const std::int64_t* const first = list.size() > 0 ? list.data() + k : nullptr;
    const auto column = [&](const auto* data) {
      return Cells(data, {list.size()}, {list.words()});
    };
    words.push_back(is_unsigned[k] ? column(reinterpret_cast<const std::uint64_t*>(first))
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
  const IdFiles files =
      read_id_files(world, arguments.files, selection, arguments.ignoring, progress);
  if (files.rows == 0) throw io::InputError(arguments.files[0], "no IDs found");

  IdsSummary summary{arguments, files};
  std::vector<Literal> ends;
  if (arguments.exactly) ends = {arguments.exactly->first, arguments.exactly->second};
  summary.is_unsigned = find_unsigned_words(world, files, arguments.unordered, ends);
  summary.report = validate(subject_of(arguments, files.mine, summary.is_unsigned), world.handle(),
                            listing_options(arguments.json));
  summary.origins = origins_of(world, files, summary.report);
  progress.clear();

  if (world.rank() == 0) {
    require_unchanged(files);
    io::OutputFile out("-");
    out.write(arguments.json ? as_json(summary) : as_text(summary));
    out.commit();
  }
  return summary.report.valid();
}

}  // namespace gridcheck::cli
