// LAMMPS' text dumps. The functions throw InputError.
#pragma once

#include "program/io/ids/id_source.hpp"

namespace gridcheck::io {

bool is_dump(Input& input);

/// Chooses the columns in the first time step: `id`, unless others are wanted.
void describe_dump(Input& input, const std::vector<std::string>& wanted, IdSource& source);

/// As read_ids(), for the whole file. Also notes the list's `steps`.
RowCount read_dump(Input& input, const IdSource& source, std::int64_t number, IdList& ids,
                   const Reached& reached);

}  // namespace gridcheck::io
