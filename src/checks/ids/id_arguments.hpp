// Checks the arguments of a call on IDs, and turns them into readers. All throw Error.
#pragma once

#include "checks/ids/access.hpp"
#include "checks/ids/range_reader.hpp"
#include "counting/id_reader.hpp"
#include "halo/agreement.hpp"

namespace gridcheck::detail {

/// Sets the reader's columns, and its format but for the flags. `other` stands in for the IDs.
void read_arrays(const IdSpec& ids, const Cells* other, const char* what, IdReader& reader);

/// Sets what is ignored.
void read_sentinels(const IdSpec& ids, IdReader& reader);

/// Sets the reader's range, and returns all the IDs that must occur.
RangeReader read_range(const std::pair<Literal, Literal>& range, IdReader& reader);

/// How often an ID may occur. A comparison takes neither bounds nor a range.
Bounds read_bounds(const KeySpec& spec);

/// Null if there is none. `beside` is the other side of a comparison, or empty.
std::uint8_t* mask_of(const IdSpec& ids, const IdReader& reader, const IdReader& beside);

/// One row of values for each ID.
struct FieldRows {
  Column first;  ///< The first component.
  Index component_stride = 0;
  counting::Tolerance tolerance;
};

FieldRows read_field(const KeySpec& spec, const IdReader& ids);

/// What all ranks must give alike. These do not throw.
Same same_question(const KeySpec& spec);
Same same_shapes(const KeySpec& spec);

}  // namespace gridcheck::detail
