// The variables of a netCDF file. The functions throw Error, also in a build without netCDF.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "program/io/parts/shared_file.hpp"
#include "program/io/stored_number.hpp"

namespace gridcheck::io::netcdf {

/// Of the library, or "none".
std::string version();

struct Variable {
  std::string name;
  std::vector<std::uint64_t> shape = {};
  NumberType type = {};
};

/// Rows along the first axis or, if there is a `plane`, along the second within that.
struct Rows {
  std::int64_t first = 0;
  std::int64_t count = 0;
  std::int64_t plane = -1;
};

class File {
 public:
  virtual ~File() = default;

  virtual std::optional<std::int64_t> dimension(const std::string& name) const = 0;
  virtual std::vector<std::string> names() const = 0;
  virtual bool has(const std::string& name) const = 0;
  /// Refuses one that is missing, or that the file is too short for.
  virtual Variable variable(const std::string& name) const = 0;
  /// Empty if there is none.
  virtual std::string attribute(const std::string& variable, const std::string& name) const = 0;

  /// Overwrite `to`. They refuse the fill value, which stands for what was never written, unless it
  /// is `allowed`.
  virtual void read(const Variable& variable, Rows rows, std::vector<std::int64_t>& to,
                    std::optional<std::int64_t> allowed) const = 0;
  virtual void read(const Variable& variable, Rows rows, std::vector<double>& to) const = 0;
};

std::unique_ptr<File> open(const SharedFile& file);

}  // namespace gridcheck::io::netcdf
