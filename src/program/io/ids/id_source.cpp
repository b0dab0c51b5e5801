#include "program/io/ids/id_source.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "program/io/decoding.hpp"
#include "program/io/hdf5/datasets.hpp"
#include "program/io/ids/lammps_dump.hpp"
#include "program/io/ids/netcdf_ids.hpp"
#include "program/io/ids/npy_ids.hpp"
#include "program/io/ids/table_rows.hpp"

namespace gridcheck::io {
namespace {

using Form = IdSource::Form;
using Names = std::vector<std::string>;

std::string listed(Names names) {
  constexpr std::size_t most = 100;
  const std::size_t count = names.size();
  names.resize(std::min(count, most));
  return detail::enumerated(names, static_cast<std::int64_t>(count));
}

/// `matching` gives the names in the file that fit a pattern.
Names choose_arrays(const IdSelection& selection,
                    detail::FunctionRef<Names(const std::string&)> matching) {
  if (!selection.dataset.empty()) {
    if (Names names = matching(selection.dataset); !names.empty()) return names;
  }
  Names all = matching("*");
  if (all.empty()) detail::fail("it has no arrays");
  if (!selection.dataset.empty())
    detail::fail("no array matches '{}'; it has {}", selection.dataset, listed(all));
  if (all.size() == 1) return all;
  detail::fail("it has {} arrays, {}: {}", all.size(),
               selection.is_colors ? "and must have only the colours" : "so choose with --dataset",
               listed(all));
}

Names choose_among(const IdSelection& selection, const Names& all) {
  return choose_arrays(selection, [&](const std::string& pattern) {
    Names names;
    std::copy_if(all.begin(), all.end(), std::back_inserter(names),
                 [&](const std::string& name) { return matches(pattern, name); });
    return names;
  });
}

/// Makes an Error from `work` name the array.
void within(const IdSource& source, detail::FunctionRef<void()> work) {
  try {
    work();
  } catch (const Error& error) {
    if (!source.has_name()) throw;
    detail::fail("{}: {}", source.dataset, error.what());
  }
}

void find_in(Input& input, const SharedFile& file, const IdSelection& selection,
             std::vector<IdSource>& sources) {
  const auto add_array = [&](Form form, const std::string& name, const auto& describe) {
    IdSource source{file, form, name};
    within(source, [&] {
      source.array = describe(source.columns);
      if (source.array.rows > 0 && source.columns.empty())
        source.columns = choose_columns(selection.columns, {}, source.array.width);
    });
    sources.push_back(std::move(source));
  };
  if (file.is_hdf5() || is_hdf5(input)) {
    if (file.is_pipe()) detail::fail("HDF5 cannot be read from a pipe: name the file");
    if (!file.is_seekable()) detail::fail("this is a compressed HDF5 file: unpack it first");
    const auto matching = [&](const std::string& pattern) {
      return hdf5::find_datasets(file.name(), pattern);
    };
    for (const std::string& name : choose_arrays(selection, matching))
      add_array(Form::hdf5, name, [&](ColumnList& fields) {
        return hdf5::describe(file.name(), name, selection.columns, fields);
      });
  } else if (is_classic_netcdf(input)) {
    const auto opened = netcdf::open(file);
    for (const std::string& name : choose_among(selection, opened->names()))
      add_array(Form::netcdf, name, [&](ColumnList&) { return describe_netcdf(*opened, name); });
  } else if (is_npz(input)) {
    std::int64_t unpacked = 0;
    for (const std::string& name : choose_among(selection, npz_names(input))) {
      add_array(Form::npz, name,
                [&](ColumnList&) { return describe_npy(*open_npz_array(input, name)); });
      const IntegerArray& array = sources.back().array;
      unpacked += array.rows * array.width * array.bytes;
      limit_unpacking(file.name(), input.stored_bytes(), unpacked);
    }
  } else if (is_npy(input)) {
    add_array(Form::npy, "", [&](ColumnList&) { return describe_npy(input); });
  } else if (!selection.is_colors && is_dump(input)) {
    describe_dump(input, selection.columns, sources.emplace_back(IdSource{file, Form::dump}));
  } else {
    IdSource& source = sources.emplace_back(IdSource{file});
    source.table = find_table_layout(input, selection.columns, source.columns);
    if (selection.is_colors && source.columns.size() == 1 && source.table.numbering >= 0 &&
        source.table.numbering != source.columns[0]) {
      source.columns.push_back(source.table.numbering);
    } else {
      source.table.numbering = -1;
    }
  }
}

}  // namespace

FileExtent IdSource::extent() const {
  if (columns.empty()) return {{0, 0}};
  if (form == Form::dump)
    return {{}, file.is_pipe() ? FileExtent::Cut::pipe : FileExtent::Cut::never, file.size()};
  if (is_table()) return extent_of_text(file, table.body);
  return {{0, array.rows},
          file.is_pipe() ? FileExtent::Cut::pipe : FileExtent::Cut::at_rows,
          8 * array.rows * array.width};
}

std::vector<IdSource> find_sources(const SharedFile& file, const IdSelection& selection) {
  constexpr std::size_t most_words = 32;
  std::vector<IdSource> sources;
  file.read([&](Input& input) {
    find_in(input, file, selection, sources);
    for (const IdSource& source : sources) {
      const std::size_t words = source.columns.size();
      within(source, [&] {
        if (selection.is_colors && words > 1 && source.table.numbering < 0)
          detail::fail(
              "it has {} columns, and must have only one colour per row: choose it with --columns",
              words);
        if (selection.needs_columns && selection.columns.empty() &&
            (source.is_table() || source.form == Form::netcdf) && words > 1)
          detail::fail(
              "it has {} columns, and others could hide a repeated ID: name those of an ID with "
              "--columns, or give --unordered",
              words);
        if (words > most_words)
          detail::fail("it has {} columns, but an ID has at most {} words", words, most_words);
      });
    }
  });
  return sources;
}

RowCount read_ids(const IdSource& source, std::int64_t number, const FilePart& part, IdList& ids,
                  const Reached& reached) {
  RowCount count;
  if (part.empty() || source.columns.empty()) return count;
  if (!source.is_table()) count.rows = part.end - part.begin;
  source.file.read([&](Input& input) {
    within(source, [&] {
      if (source.form == Form::dump) {
        count = read_dump(input, source, number, ids, reached);
      } else if (source.form == Form::netcdf) {
        read_netcdf_rows(source, number, part, ids, reached);
      } else if (source.is_table()) {
        count = read_table_rows(input, source, number, part, ids, reached);
      } else if (source.form == Form::hdf5) {
        hdf5::read_rows(source, number, part, ids, reached);
      } else if (source.form == Form::npz) {
        read_npy_rows(*open_npz_array(input, source.dataset), source, number, part, ids, reached);
      } else {
        read_npy_rows(input, source, number, part, ids, reached);
      }
    });
  });
  return count;
}

}  // namespace gridcheck::io
