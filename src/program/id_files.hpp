// The IDs or colours of some files, read by all ranks. The functions are collective, and throw the
// same Error on all ranks.
#pragma once

#include <cstdint>
#include <map>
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
  std::int64_t first = 0;                        ///< How many IDs the lower ranks hold.
  std::int64_t rows = 0;                         ///< In all files,
  std::int64_t ignored = 0;                      ///< and how many of those no rank holds.
  std::vector<bool> is_unsigned;                 ///< For each word, whether it must be a uint64_t.
  std::map<std::int64_t, io::IdOrigin> origins;  ///< Of some slots, counted through the ranks.

  /// "FILE:LINE", "FILE[INDEX]" or "FILE:DATASET[INDEX]", for one of those.
  std::string place_of(std::int64_t slot) const;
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

/// Finds the origins of the report's cells. Then rank 0 alone throws if a file has changed since it
/// was read.
void find_origins(const World& world, IdFiles& files, const Report& report);

}  // namespace gridcheck::cli
