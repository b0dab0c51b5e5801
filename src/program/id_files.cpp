#include "program/id_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "program/io/ids/table_rows.hpp"
#include "program/sharing.hpp"

namespace gridcheck::cli {
namespace {

using Sources = std::vector<io::IdSource>;

std::int64_t words_of(const Sources& sources) {
  const io::IdSource* first = nullptr;
  for (const io::IdSource& source : sources) {
    if (source.columns.empty()) continue;
    if (first == nullptr) first = &source;
    if (source.columns.size() == first->columns.size()) continue;
    throw io::InputError(
        source.file.name(),
        fmt::format("{} IDs have {}, but those of {} have {}",
                    source.has_name() ? source.dataset + ": its" : "its",
                    detail::counted(static_cast<std::int64_t>(source.columns.size()), "word"),
                    name_of(*first), first->columns.size()));
  }
  return first != nullptr ? static_cast<std::int64_t>(first->columns.size()) : 1;
}

Sources find_all(const std::vector<std::string>& paths, const io::IdSelection& selection) {
  if (std::count(paths.begin(), paths.end(), "-") > 1)
    throw std::invalid_argument("standard input can be read only once");
  Sources sources;
  for (const std::string& path : paths) {
    for (io::IdSource& source : io::find_sources(io::SharedFile(path), selection))
      sources.push_back(std::move(source));
  }
  if (!selection.dataset.empty() &&
      std::none_of(sources.begin(), sources.end(), std::mem_fn(&io::IdSource::has_name)))
    throw io::InputError(paths[0],
                         "--dataset is for HDF5, netCDF and .npz files, and this is none");
  const auto is_dump = [](const io::IdSource& source) {
    return source.form == io::IdSource::Form::dump;
  };
  for (const io::IdSource& source : sources) {
    if (is_dump(source) != is_dump(sources[0]))
      throw io::InputError(
          source.file.name(),
          "LAMMPS dumps and other files cannot be one set: compare them with --same-as");
  }
  return sources;
}

/// Progress goes by bytes, of which a pipe has no known number.
void read_parts(IdFiles& files, const std::vector<io::FileExtent>& extents,
                const std::vector<io::FilePart>& parts, const char* noun, Progress& progress) {
  const auto bytes_up_to = [&](std::size_t i, std::int64_t position) {
    const io::FilePart& whole = extents[i].whole;
    if (parts[i].empty()) return 0.0;
    return static_cast<double>(extents[i].bytes) * static_cast<double>(position - parts[i].begin) /
           static_cast<double>(whole.end - whole.begin);
  };
  double total = 0;
  bool is_known = true;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    total += bytes_up_to(i, parts[i].end);
    is_known = is_known && parts[i].end != INT64_MAX;
  }
  double done = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto show = [&](std::int64_t position) {
      const double share = (done + bytes_up_to(i, position)) / std::max(total, 1.0);
      progress.show(files.mine.size(), noun, std::min(100, static_cast<int>(100 * share)),
                    is_known ? 100 : 1);
    };
    files.counts[i] =
        io::read_ids(files.sources[i], static_cast<std::int64_t>(i), parts[i], files.mine, show);
    done += bytes_up_to(i, parts[i].end);
  }
}

void add_up(const World& world, IdFiles& files) {
  std::vector<std::int64_t> sums{files.mine.size()};
  for (const io::RowCount& count : files.counts)
    sums.insert(sums.end(), {count.rows, count.skipped});
  world.sum(sums.data(), static_cast<std::int64_t>(sums.size()));
  for (std::size_t i = 0; i < files.counts.size(); ++i) {
    files.counts[i] = {sums[2 * i + 1], sums[2 * i + 2]};
    const io::IdTableLayout& table = files.sources[i].table;
    files.counts[i].skipped +=
        table.header_line > 0 ? table.header_line - 1 : table.body.before.lines;
    files.rows += files.counts[i].rows;
  }
  files.ignored = files.rows - sums[0];
  files.first = world.sum_below(files.mine.size());
}

}  // namespace

std::string name_of(const io::IdSource& source) {
  return source.file.name() + (source.has_name() ? ':' + source.dataset : "");
}

std::string IdFiles::place_of(io::IdOrigin origin) const {
  const io::IdSource& source = sources[origin.source];
  return source.is_table() ? fmt::format("{}:{}", name_of(source), origin.number)
                           : fmt::format("{}[{}]", name_of(source), origin.number);
}

IdFiles read_id_files(const World& world, const std::vector<std::string>& paths,
                      const io::IdSelection& selection, std::optional<Literal> ignored,
                      Progress& progress) {
  IdFiles files;
  world.from_root(files.sources, [&] { files.sources = find_all(paths, selection); });
  std::vector<io::FileExtent> extents;
  world.together([&] {
    files.mine = io::IdList(words_of(files.sources), ignored, selection.is_padded);
    files.counts.resize(files.sources.size());
    for (const io::IdSource& source : files.sources) extents.push_back(source.extent());
  });
  const std::vector<io::FilePart> parts =
      share_out(world, extents, [&](std::size_t i, const io::FilePart& part) {
        return io::count_table_lines(files.sources[i], part);
      });
  world.together(
      [&] { read_parts(files, extents, parts, selection.is_colors ? "colour" : "ID", progress); });
  add_up(world, files);
  return files;
}

void choose_types(const World& world, IdFiles& files, bool is_one_type,
                  const std::vector<Literal>& also) {
  // For each word, its first negative and its first huge slot; negated, so that max finds them.
  constexpr std::int64_t none = -INT64_MAX;
  const std::int64_t words = files.mine.words();
  std::vector<std::int64_t> firsts(2 * words, none);
  for (std::int64_t k = 0; k < words; ++k) {
    const auto note = [&](std::int64_t& first, std::int64_t slot) {
      if (slot != INT64_MAX) first = std::max(first, -(files.first + slot));
    };
    note(firsts[is_one_type ? 0 : 2 * k], files.mine.signs()[k].negative);
    note(firsts[is_one_type ? 1 : 2 * k + 1], files.mine.signs()[k].huge);
  }
  world.max(firsts.data(), 2 * words);

  const auto is_also = [&](bool huge) {
    return std::any_of(also.begin(), also.end(),
                       [&](Literal number) { return number.bits < 0 && number.huge == huge; });
  };
  for (std::int64_t k = 0; k < words; ++k) {
    const std::int64_t negative = firsts[is_one_type ? 0 : 2 * k];
    const std::int64_t huge = firsts[is_one_type ? 1 : 2 * k + 1];
    files.is_unsigned.push_back(huge != none || is_also(true));
    if (!files.is_unsigned.back() || (negative == none && !is_also(false))) continue;
    const std::vector<io::IdOrigin> origins = origins_of(world, files, {-negative, -huge});
    const auto spelled = [&](std::int64_t first) {
      return first == none ? "the range" : files.place_of(origins[first == huge ? 1 : 0]);
    };
    throw io::InputError(
        files.sources[origins[huge != none ? 1 : 0].source].file.name(),
        fmt::format("{} has a negative number and {} one above 2^63 - 1: no 64-bit type holds both",
                    spelled(negative), spelled(huge)));
  }
}

std::vector<io::IdOrigin> origins_of(const World& world, const IdFiles& files,
                                     const std::vector<std::int64_t>& slots) {
  std::vector<Place> places;
  places.reserve(slots.size());
  for (const std::int64_t slot : slots) {
    const bool is_mine = slot >= files.first && slot < files.first + files.mine.size();
    places.push_back({is_mine ? world.rank() : -1, slot - files.first});
  }
  return origins_of(world, files.mine, places);
}

std::vector<io::IdOrigin> origins_of(const World& world, const io::IdList& list,
                                     const std::vector<Place>& places) {
  std::vector<io::IdOrigin> origins(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i].rank == world.rank()) origins[i] = list.origin_of(places[i].slot);
  }
  if (!origins.empty())
    world.sum(&origins[0].source, 2 * static_cast<std::int64_t>(origins.size()));
  return origins;
}

void require_unchanged(const IdFiles& files) {
  for (const io::IdSource& source : files.sources) source.file.require_unchanged();
}

}  // namespace gridcheck::cli
