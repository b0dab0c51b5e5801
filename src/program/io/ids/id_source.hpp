// Tables and arrays of IDs, in any kind of file. The functions throw InputError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "program/io/ids/array.hpp"
#include "program/io/ids/id_list.hpp"
#include "program/io/ids/table_layout.hpp"
#include "program/io/parts/part.hpp"

namespace gridcheck::io {

/// What the user has chosen within the files.
struct IdSelection {
  std::string dataset;               ///< A pattern, or none.
  std::vector<std::string> columns;  ///< Names, or numbers from 1; or none, for all.
  bool is_colors = false;            ///< One column, and that of the vertices if it has one.
  bool needs_columns = false;        ///< For a table or a netCDF variable that has several.
  bool is_padded = false;            ///< By the ignored ID.
};

/// One table or array, described so that any rank can read any part of it.
struct IdSource {
  enum class Form : std::uint8_t { table, dump, npy, npz, hdf5, netcdf };

  SharedFile file;
  Form form = Form::table;
  std::string dataset = {};  ///< For npz, hdf5 and netcdf.
  ColumnList columns = {};   ///< One for each word; none if there are no IDs.
  IdTableLayout table = {};
  IntegerArray array = {};

  bool is_table() const { return form == Form::table || form == Form::dump; }
  bool has_name() const { return form == Form::npz || form == Form::hdf5 || form == Form::netcdf; }
  FileExtent extent() const;
  ColumnList columns_from_one() const {
    ColumnList numbers = columns;
    for (std::int64_t& number : numbers) ++number;
    return numbers;
  }
};

template <class Wire>
void fields(Wire& wire, IdSource& source) {
  wire(source.file, source.form, source.dataset, source.columns, source.table, source.array.rows,
       source.array.width, source.array.bytes, source.array.is_signed);
}

/// Reads only headers. A file is told by its content.
std::vector<IdSource> find_sources(const SharedFile& file, const IdSelection& selection);

/// What a part held.
struct RowCount {
  std::int64_t rows = 0;     ///< Ignored IDs too.
  std::int64_t skipped = 0;  ///< Comments and empty lines.
};

/// Adds the IDs of a part to the list, with `number` as the source of their origins.
RowCount read_ids(const IdSource& source, std::int64_t number, const FilePart& part, IdList& ids,
                  const Reached& reached = {});

}  // namespace gridcheck::io
