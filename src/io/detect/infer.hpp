#pragma once

#include "io/format.hpp"
#include "io/text/records.hpp"

namespace gridcheck::io {

/// The format of a file, from its first few records, which stay unread. Throws InputError if no
/// reading fits, or if two do: the message then names the option that settles it.
Format infer_format(TextRecords& records, const ReadOptions& options);

}  // namespace gridcheck::io
