// Delimited cells with an index, labels or ratings beside them, or a header that looks like cells.
#pragma once

#include "io/format.hpp"
#include "io/text/records.hpp"

namespace gridcheck::io {

/// From the head of a file. Throws InputError if either end of the lines could hold the cells.
Table find_table(TextRecords& records, const ReadOptions& options);

}  // namespace gridcheck::io
