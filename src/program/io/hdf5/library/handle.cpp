#include "program/io/hdf5/library/handle.hpp"

#include <array>
#include <cstdio>
#include <string_view>

#include "core/fail.hpp"
#include "program/io/hdf5/locks.hpp"

namespace gridcheck::io::hdf5 {

void fail_with_cause() {
  using Text = std::array<char, 200>;
  Text innermost{"unknown cause"};
  const auto keep = [](unsigned depth, const H5E_error2_t* error, void* to) {
    if (depth == 0 && error->desc != nullptr)
      std::snprintf(static_cast<Text*>(to)->data(), sizeof(Text), "%s", error->desc);
    return herr_t{0};
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep, &innermost);
  // Addresses and times follow, which would differ from rank to rank.
  const std::string_view cause = innermost.data();
  detail::fail("HDF5 cannot read it: {}{}", cause.substr(0, cause.find_first_of(":,")),
               cause.find("version") != cause.npos ? " (is it from a later HDF5?)" : "");
}

Handle open_file(const std::string& path) {
  require_no_writer(path);
  // After a damaged file, HDF5's clean-up at exit prints complaints.
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  return Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
}

std::vector<hsize_t> shape_of(hid_t dataset) {
  const Handle space(H5Dget_space(dataset));
  if (H5Sget_simple_extent_type(space) == H5S_NULL) return {0};
  std::vector<hsize_t> shape(checked(H5Sget_simple_extent_ndims(space)));
  checked(H5Sget_simple_extent_dims(space, shape.data(), nullptr));
  return shape;
}

}  // namespace gridcheck::io::hdf5
