#include "program/io/ids/netcdf_ids.hpp"

#include <algorithm>

#include "core/fail.hpp"

namespace gridcheck::io {

IntegerArray describe_netcdf(const netcdf::File& file, const std::string& name) {
  const netcdf::Variable variable = file.variable(name);
  if (variable.type.kind != 'i' && variable.type.kind != 'u')
    detail::fail("it holds {}, not integers",
                 variable.type.kind == 'f' ? "floating-point numbers" : "text");
  return {variable.shape, variable.type.bytes, variable.type.kind == 'i'};
}

void read_netcdf_rows(const IdSource& source, std::int64_t number, const FilePart& part,
                      IdList& ids, const Reached& reached) {
  const auto file = netcdf::open(source.file);
  const netcdf::Variable variable = file->variable(source.dataset);
  const IntegerArray& array = source.array;
  std::optional<std::int64_t> allowed;
  if (const auto ignored = ids.ignored()) allowed = array.as_held(*ignored).bits;
  const std::int64_t block = std::max<std::int64_t>(1, (1 << 17) / array.width);
  std::vector<std::int64_t> numbers;
  for (std::int64_t row = part.begin; row < part.end; row += block) {
    const std::int64_t count = std::min(block, part.end - row);
    file->read(variable, {row, count}, numbers, allowed);
    std::int64_t* to = ids.room_for(count);
    for (std::int64_t i = 0; i < count; ++i) {
      for (const std::int64_t column : source.columns) *to++ = numbers[i * array.width + column];
    }
    ids.add_rows(count, array, {number, row});
    if (reached) reached(row + count);
  }
}

}  // namespace gridcheck::io
