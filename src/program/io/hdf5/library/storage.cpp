#include "program/io/hdf5/library/storage.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "core/fail.hpp"
#include "program/io/hdf5/library/handle.hpp"

namespace gridcheck::io::hdf5 {
namespace {

/// Of factors that a damaged header may have made absurd.
hsize_t saturated_product(const std::vector<hsize_t>& factors) {
  hsize_t product = 1;
  for (const hsize_t factor : factors)
    product = factor > 0 && product > UINT64_MAX / factor ? UINT64_MAX : product * factor;
  return product;
}

void require_filters(hid_t properties) {
  for (int i = 0; i < checked(H5Pget_nfilters(properties)); ++i) {
    std::array<char, 32> name{};
    const H5Z_filter_t filter = checked(H5Pget_filter2(properties, i, nullptr, nullptr, nullptr,
                                                       name.size() - 1, name.data(), nullptr));
    if (H5Zfilter_avail(filter) <= 0) {
      detail::fail("it needs HDF5's filter {} ({}): set HDF5_PLUGIN_PATH to its plug-in's folder",
                   filter, name.data());
    }
  }
}

void require_chunks(hid_t dataset, hid_t properties, hsize_t file_bytes) {
  std::vector<hsize_t> counts = shape_of(dataset);
  std::vector<hsize_t> chunk(counts.size());
  checked(H5Pget_chunk(properties, static_cast<int>(chunk.size()), chunk.data()));
  for (std::size_t axis = 0; axis < counts.size(); ++axis) {
    if (chunk[axis] == 0) detail::fail("its chunks are damaged");
    counts[axis] = (counts[axis] - 1) / chunk[axis] + 1;
  }
  const hsize_t needed = saturated_product(counts);
  // Counting may take as long as the shape is large.
  if (needed > file_bytes) detail::fail("most of its {} chunks were never written", needed);
  hsize_t stored = 0;
  checked(H5Dget_num_chunks(dataset, Handle(H5Dget_space(dataset)), &stored));
  if (stored < needed) detail::fail("only {} of its {} chunks were written", stored, needed);
  require_filters(properties);
}

/// Where HDF5 looks for the source of a virtual dataset.
std::string locate(const std::filesystem::path& name, const std::filesystem::path& user) {
  if (name == ".") return user;
  for (const auto& path : {user.parent_path() / name, name, user.parent_path() / name.filename()}) {
    if (std::filesystem::is_regular_file(path)) return path;
  }
  detail::fail("the file is missing");
}

void require_sources(hid_t dataset, hid_t properties, hsize_t elements, int depth) {
  if (depth > 4) detail::fail("it is made of virtual datasets without end");
  std::size_t count = 0;
  checked(H5Pget_virtual_count(properties, &count));
  hsize_t mapped = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string file = text_from([&](char* to, std::size_t size) {
      return H5Pget_virtual_filename(properties, i, to, size);
    });
    const std::string name = text_from([&](char* to, std::size_t size) {
      return H5Pget_virtual_dsetname(properties, i, to, size);
    });
    try {
      const Handle holder = open_file(locate(file, file_of(dataset)));
      const Handle source(H5Dopen2(holder, name.c_str(), H5P_DEFAULT));
      require_stored(source, depth + 1);
      const auto taken =
          static_cast<hsize_t>(H5Sget_select_npoints(Handle(H5Pget_virtual_vspace(properties, i))));
      mapped += std::min(taken, saturated_product(shape_of(source)));
    } catch (const Error& error) {
      detail::fail("its source {} in {}: {}", name, file, error.what());
    }
  }
  if (mapped < elements) detail::fail("only {} of its {} elements have a source", mapped, elements);
}

}  // namespace

void require_stored(hid_t dataset, int depth) {
  const hsize_t elements = saturated_product(shape_of(dataset));
  if (elements == 0) return;
  const Handle properties(H5Dget_create_plist(dataset));
  const hsize_t file_bytes = std::filesystem::file_size(file_of(dataset));
  const H5D_layout_t layout = checked(H5Pget_layout(properties));
  if (layout == H5D_VIRTUAL) return require_sources(dataset, properties, elements, depth);
  if (layout == H5D_CHUNKED) return require_chunks(dataset, properties, file_bytes);
  if (checked(H5Pget_external_count(properties)) > 0)
    detail::fail("its data is in raw external files: copy it into the file with h5repack");
  const hsize_t bytes = saturated_product({elements, H5Tget_size(Handle(H5Dget_type(dataset)))});
  const hsize_t stored = H5Dget_storage_size(dataset);
  if (stored == 0) detail::fail("its {} elements were never written", elements);
  if (bytes > std::min(stored, file_bytes))
    detail::fail("the file is too short for its {} elements", elements);
}

void require_written(hid_t dataset) {
  const Handle properties(H5Dget_create_plist(dataset));
  H5D_alloc_time_t time = H5D_ALLOC_TIME_DEFAULT;
  checked(H5Pget_alloc_time(properties, &time));
  std::vector<hsize_t> shape = shape_of(dataset);
  const hsize_t elements = saturated_product(shape);
  if (time != H5D_ALLOC_TIME_EARLY || elements < 2) return;
  const Handle type(H5Dget_type(dataset));
  const std::size_t bytes = H5Tget_size(type);
  std::string fill(bytes, '\0');
  H5D_fill_value_t has_fill = H5D_FILL_VALUE_UNDEFINED;
  checked(H5Pfill_value_defined(properties, &has_fill));
  if (has_fill == H5D_FILL_VALUE_USER_DEFINED)
    checked(H5Pget_fill_value(properties, type, fill.data()));
  const Handle in_file(H5Dget_space(dataset));
  const hsize_t rows = shape[0];
  const hsize_t row_bytes = elements / rows * bytes;
  std::string some;
  for (std::array<hsize_t, 2> start{}; start[0] < rows; start[0] += shape[0]) {
    shape[0] = std::min(rows - start[0], (1U << 20U) / row_bytes + 1);
    some.assign(shape[0] * row_bytes, '\0');
    checked(
        H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start.data(), nullptr, shape.data(), nullptr));
    const Handle in_memory(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
    checked(H5Dread(dataset, type, in_memory, in_file, H5P_DEFAULT, some.data()));
    const bool is_zero = std::all_of(some.begin(), some.end(), [](char c) { return c == 0; });
    for (std::size_t at = 0; !is_zero && at < some.size(); at += bytes) {
      if (some.compare(at, bytes, fill) != 0) return;
    }
  }
  detail::fail("its {} elements are all the fill value, so they were allocated and never written",
               elements);
}

}  // namespace gridcheck::io::hdf5
