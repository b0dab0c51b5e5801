#include "program/io/netcdf/file.hpp"

#include "core/fail.hpp"

#ifdef GRIDCHECK_HAS_NETCDF
#include <netcdf.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "program/io/hdf5/crash_guard.hpp"
#include "program/io/hdf5/locks.hpp"
#include "program/io/netcdf/classic_header.hpp"

namespace gridcheck::io::netcdf {
namespace {

void check(int status) {
  if (status != NC_NOERR)
    detail::fail("netCDF cannot read it, so it may be damaged or cut short: {}",
                 nc_strerror(status));
}

class OpenFile : public File {
 public:
  explicit OpenFile(const SharedFile& file) : guard_(file.name()), size_(file.size()) {
    if (file.is_hdf5()) hdf5::require_no_writer(file.name());
    if (!file.is_hdf5()) file.read([&](Input& input) { ends_ = ends_of_variables(input); });
    // A name that looks like a URL would be fetched.
    check(nc_open(std::filesystem::canonical(file.name()).c_str(), NC_NOWRITE, &id_));
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() override { nc_close(id_); }

  std::optional<std::int64_t> dimension(const std::string& name) const override {
    int dimension = 0;
    if (nc_inq_dimid(id_, name.c_str(), &dimension) != NC_NOERR) return std::nullopt;
    return length_of(dimension);
  }

  std::vector<std::string> names() const override {
    int count = 0;
    check(nc_inq_nvars(id_, &count));
    std::vector<std::string> names;
    for (int variable = 0; variable < count; ++variable) {
      std::array<char, NC_MAX_NAME + 1> name{};
      check(nc_inq_varname(id_, variable, name.data()));
      names.emplace_back(name.data());
    }
    return names;
  }

  bool has(const std::string& name) const override {
    int variable = 0;
    return nc_inq_varid(id_, name.c_str(), &variable) == NC_NOERR;
  }

  Variable variable(const std::string& name) const override {
    const int number = number_of(name);
    if (static_cast<std::size_t>(number) < ends_.size() && ends_[number] > size_)
      detail::fail("the file is cut short of its variable {}, or that has a false size", name);
    int axes = 0;
    check(nc_inq_varndims(id_, number, &axes));
    std::vector<int> dimensions(axes);
    nc_type type = NC_NAT;
    check(nc_inq_var(id_, number, nullptr, &type, nullptr, dimensions.data(), nullptr));
    Variable variable{name};
    for (const int dimension : dimensions) variable.shape.push_back(length_of(dimension));
    std::size_t bytes = 0;
    check(nc_inq_type(id_, type, nullptr, &bytes));
    variable.type.bytes = static_cast<int>(bytes);
    double words = static_cast<double>(bytes) / 8;
    for (const std::uint64_t extent : variable.shape) words *= static_cast<double>(extent);
    if (words > 1e6 + 128 * static_cast<double>(size_))
      detail::fail("the file is far too small for its variable {}", name);
    if (type == NC_FLOAT || type == NC_DOUBLE) variable.type.kind = 'f';
    if (type == NC_BYTE || type == NC_SHORT || type == NC_INT || type == NC_INT64)
      variable.type.kind = 'i';
    if (type == NC_UBYTE || type == NC_USHORT || type == NC_UINT || type == NC_UINT64)
      variable.type.kind = 'u';
    return variable;
  }

  std::string attribute(const std::string& variable, const std::string& name) const override {
    const int number = number_of(variable);
    nc_type type = NC_NAT;
    std::size_t length = 0;
    if (nc_inq_att(id_, number, name.c_str(), &type, &length) != NC_NOERR) return "";
    if (type == NC_STRING && length == 1) {
      char* made = nullptr;
      check(nc_get_att_string(id_, number, name.c_str(), &made));
      std::string text = made != nullptr ? made : "";
      nc_free_string(1, &made);
      return text;
    }
    std::string text(length, '\0');
    check(nc_get_att_text(id_, number, name.c_str(), text.data()));
    return text.substr(0, text.find('\0'));
  }

  void read(const Variable& variable, Rows rows, std::vector<std::int64_t>& to,
            std::optional<std::int64_t> allowed) const override {
    if (variable.type.kind == 'f')
      detail::fail("its variable {} must have integers", variable.name);
    read_as(variable, rows, to, allowed);
  }
  void read(const Variable& variable, Rows rows, std::vector<double>& to) const override {
    read_as(variable, rows, to, std::optional<double>());
  }

 private:
  int number_of(const std::string& name) const {
    int number = 0;
    if (nc_inq_varid(id_, name.c_str(), &number) != NC_NOERR)
      detail::fail("its variable {} is missing", name);
    return number;
  }

  std::int64_t length_of(int dimension) const {
    std::size_t length = 0;
    check(nc_inq_dimlen(id_, dimension, &length));
    if (length > std::size_t{1} << 48U) detail::fail("a dimension of {} is impossible", length);
    return static_cast<std::int64_t>(length);
  }

  template <class T>
  void read_as(const Variable& variable, Rows rows, std::vector<T>& to,
               std::optional<T> allowed) const {
    if (variable.type.kind == 0) detail::fail("its variable {} must have numbers", variable.name);
    with_number(variable.type,
                [&](auto stored) { read_stored<decltype(stored)>(variable, rows, to, allowed); });
  }

  /// In portions, so that a false size takes no memory.
  template <class Stored, class T>
  void read_stored(const Variable& variable, Rows rows, std::vector<T>& to,
                   std::optional<T> allowed) const {
    const int number = number_of(variable.name);
    const std::size_t axis = rows.plane >= 0 ? 1 : 0;
    const std::size_t width = axis == 0 && variable.shape.size() == 2 ? variable.shape[1] : 1;
    if (variable.shape.size() > 2 || width > 1U << 20U)
      detail::fail("its variable {} has too many columns", variable.name);
    Stored fill{};
    int is_not_filled = 0;
    check(nc_inq_var_fill(id_, number, &is_not_filled, &fill));
    // Bytes have no value to spare for it.
    const bool tells = is_not_filled == 0 && sizeof(Stored) > 1 && allowed != static_cast<T>(fill);
    const auto portion = static_cast<std::int64_t>((1U << 20U) / std::max<std::size_t>(width, 1));
    std::array<std::size_t, 2> start{static_cast<std::size_t>(rows.plane), 0};
    std::array<std::size_t, 2> count{1, width};
    std::vector<Stored> some;
    to.clear();
    for (std::int64_t done = 0; done < rows.count; done += portion) {
      start[axis] = rows.first + done;
      count[axis] = std::min(portion, rows.count - done);
      some.assign(count[axis] * width, 0);
      check(nc_get_vara(id_, number, start.data(), count.data(), some.data()));
      if (tells && std::count(some.begin(), some.end(), fill) > 0)
        detail::fail("its variable {} has the fill value {}, so not all of it was written",
                     variable.name, fill);
      to.insert(to.end(), some.begin(), some.end());
    }
  }

  hdf5::CrashGuard guard_;
  std::int64_t size_;
  std::vector<std::int64_t> ends_;
  int id_ = 0;
};

}  // namespace

std::string version() {
  const std::string text = nc_inq_libvers();
  return text.substr(0, text.find(' '));
}

std::unique_ptr<File> open(const SharedFile& file) {
  if (file.is_pipe()) detail::fail("netCDF cannot be read from a pipe: name the file");
  if (!file.is_seekable()) detail::fail("this is a compressed netCDF file: unpack it first");
  return std::make_unique<OpenFile>(file);
}

}  // namespace gridcheck::io::netcdf
#else
namespace gridcheck::io::netcdf {

std::string version() { return "none"; }

std::unique_ptr<File> open(const SharedFile& /*file*/) {
  detail::fail("this file needs netCDF, and gridcheck was built without it");
}

}  // namespace gridcheck::io::netcdf
#endif
