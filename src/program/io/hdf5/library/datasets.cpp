#include "program/io/hdf5/datasets.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <fmt/ranges.h>

#include "core/fail.hpp"
#include "program/io/hdf5/crash_guard.hpp"
#include "program/io/hdf5/library/handle.hpp"
#include "program/io/hdf5/library/storage.hpp"

namespace gridcheck::io::hdf5 {
namespace {

const char* name_of(H5T_class_t type) {
  if (type == H5T_FLOAT) return "floating-point numbers";
  if (type == H5T_COMPOUND) return "compound records";
  return type == H5T_STRING ? "strings" : "values of another type";
}

/// How many rows to read at once: few enough to stay in the cache, but whole chunks, since each
/// read decompresses all that it touches.
std::int64_t block_of(hid_t dataset, std::int64_t words) {
  const std::int64_t rows = (1 << 17) / words;
  const Handle properties(H5Dget_create_plist(dataset));
  if (H5Pget_layout(properties) == H5D_VIRTUAL) return 64 * rows;
  if (H5Pget_layout(properties) != H5D_CHUNKED) return rows;
  hsize_t first = 1;
  checked(H5Pget_chunk(properties, 1, &first));
  const auto chunk = static_cast<std::int64_t>(first);
  return (rows + chunk - 1) / chunk * chunk;
}

using Pair = std::array<hsize_t, 2>;

/// Selects `count` elements from (row, column). In a space of one axis, only the rows matter.
void select(hid_t space, std::int64_t row, std::int64_t column, const Pair& count) {
  if (H5Sget_simple_extent_type(space) == H5S_SCALAR) return;
  const Pair start{static_cast<hsize_t>(row), static_cast<hsize_t>(column)};
  checked(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr));
}

IntegerArray describe_integers(hid_t type, const std::vector<hsize_t>& shape,
                               const std::string& subject) {
  const H5T_class_t kind = checked(H5Tget_class(type));
  if (kind != H5T_INTEGER) detail::fail("{} holds {}, not integers", subject, name_of(kind));
  // HDF5 would clip wider values, and trusts a header that puts bits outside of an element.
  const std::size_t bytes = H5Tget_size(type);
  const std::size_t bits = H5Tget_precision(type);
  if (bytes > 8) detail::fail("its integers have {} bytes, and may have at most 8", bytes);
  if (bits == 0 || checked(H5Tget_offset(type)) + bits > 8 * bytes)
    detail::fail("its type is damaged");
  return {{shape.begin(), shape.end()},
          static_cast<int>(bytes),
          checked(H5Tget_sign(type)) == H5T_SGN_2};
}

std::string field_name(hid_t type, std::int64_t field) {
  const std::unique_ptr<char, herr_t (*)(void*)> name(H5Tget_member_name(type, field),
                                                      H5free_memory);
  if (!name) fail_with_cause();
  return name.get();
}

IntegerArray describe_records(hid_t type, const std::vector<hsize_t>& shape,
                              const std::vector<std::string>& wanted, ColumnList& fields) {
  std::vector<std::string> names(checked(H5Tget_nmembers(type)));
  for (std::size_t k = 0; k < names.size(); ++k) names[k] = field_name(type, static_cast<int>(k));
  if (wanted.empty())
    detail::fail("it holds compound records, so choose among their fields with --columns: {}",
                 fmt::join(names, ", "));
  if (shape.size() > 1) detail::fail("its compound records must have one axis");
  fields = choose_columns(wanted, names, static_cast<std::int64_t>(names.size()));
  IntegerArray array({shape.empty() ? 1 : shape[0], names.size()}, 1, false);
  bool has_huge = false;
  for (const std::int64_t field : fields) {
    const IntegerArray one =
        describe_integers(Handle(H5Tget_member_type(type, field)), {}, "its field " + names[field]);
    array.bytes = std::max(array.bytes, one.bytes);
    array.is_signed = array.is_signed || one.is_signed;
    has_huge = has_huge || (!one.is_signed && one.bytes == 8);
  }
  if (has_huge && array.is_signed)
    detail::fail("its fields are signed and unsigned, and no 64-bit type holds both");
  return array;
}

/// The fields of an ID, as words in a row.
void read_records(hid_t dataset, hid_t word, const ColumnList& fields, hid_t in_file,
                  std::int64_t row, hsize_t count, std::int64_t* to) {
  const Handle stored(H5Dget_type(dataset));
  const Handle type(H5Tcreate(H5T_COMPOUND, 8 * fields.size()));
  for (std::size_t k = 0; k < fields.size(); ++k)
    checked(H5Tinsert(type, field_name(stored, fields[k]).c_str(), 8 * k, word));
  select(in_file, row, 0, {count, 1});
  checked(H5Dread(dataset, type, Handle(H5Screate_simple(1, &count, nullptr)), in_file, H5P_DEFAULT,
                  to));
}

}  // namespace

std::string version() {
  return fmt::format("{}.{}.{}", H5_VERS_MAJOR, H5_VERS_MINOR, H5_VERS_RELEASE);
}

IntegerArray describe(const std::string& path, const std::string& name,
                      const std::vector<std::string>& wanted, ColumnList& fields) {
  const CrashGuard guard(path);
  const Handle file = open_file(path);
  const Handle dataset(H5Dopen2(file, name.c_str(), H5P_DEFAULT));
  const Handle type(H5Dget_type(dataset));
  const std::vector<hsize_t> shape = shape_of(dataset);
  const IntegerArray array = checked(H5Tget_class(type)) == H5T_COMPOUND
                                 ? describe_records(type, shape, wanted, fields)
                                 : describe_integers(type, shape, "it");
  require_stored(dataset);
  require_written(dataset);
  return array;
}

void read_rows(const IdSource& source, std::int64_t number, const FilePart& part, IdList& ids,
               const Reached& reached) {
  const CrashGuard guard(source.file.name());
  const Handle file = open_file(source.file.name());
  const Handle dataset(H5Dopen2(file, source.dataset.c_str(), H5P_DEFAULT));
  const Handle in_file(H5Dget_space(dataset));
  const int axes = checked(H5Sget_simple_extent_ndims(in_file));
  const hid_t type = source.array.is_signed ? H5T_NATIVE_INT64 : H5T_NATIVE_UINT64;
  const ColumnList& columns = source.columns;
  const std::int64_t block = block_of(dataset, ids.words());
  const bool has_records = H5Tget_class(Handle(H5Dget_type(dataset))) == H5T_COMPOUND;
  ids.room_for(part.end - part.begin);

  for (std::int64_t row = part.begin, count = 0; row < part.end; row += count) {
    count = std::min(block - row % block, part.end - row);
    // With another number of axes in memory, HDF5 maps chunks element by element.
    const Pair shape{static_cast<hsize_t>(count), columns.size()};
    const Handle in_memory(H5Screate_simple(std::max(axes, 1), shape.data(), nullptr));
    if (has_records)
      read_records(dataset, type, columns, in_file, row, shape[0], ids.room_for(count));
    for (std::int64_t word = 0, next = 1; !has_records && word < ids.words(); word = next++) {
      while (next < ids.words() && columns[next] == columns[next - 1] + 1) ++next;
      const Pair adjacent{shape[0], static_cast<hsize_t>(next - word)};
      select(in_file, row, columns[word], adjacent);
      select(in_memory, 0, word, adjacent);
      checked(H5Dread(dataset, type, in_memory, in_file, H5P_DEFAULT, ids.room_for(count)));
    }
    ids.add_rows(count, source.array, {number, row});
    if (reached) reached(row + count);
  }
}

}  // namespace gridcheck::io::hdf5
