// The IDs or colours of some files, read by all ranks. The functions are collective, and throw the
// same Error on all ranks.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gridcheck/report.hpp>

#include "program/io/ids/id_source.hpp"
#include "program/progress.hpp"
#include "program/world.hpp"

namespace gridcheck::cli {

/// The ranks' lists, end to end, are in the order of the files. So a report lists the same
/// violations and places on any number of ranks.
struct IdFiles {
  std::vector<io::IdSource> sources;
  std::vector<io::RowCount> counts;  ///< For each source, over all ranks.
  io::IdList mine;
  std::int64_t first = 0;         ///< How many IDs the lower ranks hold.
  std::int64_t rows = 0;          ///< In all files,
  std::int64_t ignored = 0;       ///< and how many of those no rank holds.
  std::vector<bool> is_unsigned;  ///< For each word, whether it must be a uint64_t.

  /// "FILE:LINE", "FILE[INDEX]" or "FILE:DATASET[INDEX]".
  std::string place_of(io::IdOrigin origin) const;
};

/// "FILE" or "FILE:DATASET".
std::string name_of(const io::IdSource& source);

IdFiles read_id_files(const World& world, const std::vector<std::string>& paths,
                      const io::IdSelection& selection, std::optional<Literal> ignored,
                      Progress& progress);

/// Sets `is_unsigned`. With `is_one_type`, all words get the same. Throws if no type holds both a
/// word's values and those in `also`.
void choose_types(const World& world, IdFiles& files, bool is_one_type,
                  const std::vector<Literal>& also = {});

/// For slots that are counted through the ranks.
std::vector<io::IdOrigin> origins_of(const World& world, const IdFiles& files,
                                     const std::vector<std::int64_t>& slots);
std::vector<io::IdOrigin> origins_of(const World& world, const io::IdList& list,
                                     const std::vector<Place>& places);

/// Throws if a file has changed since it was read. Not collective.
void require_unchanged(const IdFiles& files);

}  // namespace gridcheck::cli
