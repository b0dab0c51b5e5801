// The rows of a text table of IDs. The functions throw InputError.
#pragma once

#include "program/io/ids/id_source.hpp"

namespace gridcheck::io {

/// Also throws if a quoted field runs on past the part, since the table cannot be cut there.
LineCount count_table_lines(const IdSource& source, FilePart part);

/// As read_ids().
RowCount read_table_rows(Input& input, const IdSource& source, std::int64_t number,
                         const FilePart& part, IdList& ids, const Reached& reached);

}  // namespace gridcheck::io
