// IDs in NumPy's format. The functions throw Error.
#pragma once

#include "program/io/ids/id_source.hpp"

namespace gridcheck::io {

IntegerArray describe_npy(Input& input);

/// As read_ids(). A pipe is read past the rows before the part.
void read_npy_rows(Input& input, const IdSource& source, std::int64_t number, const FilePart& part,
                   IdList& ids, const Reached& reached);

}  // namespace gridcheck::io
