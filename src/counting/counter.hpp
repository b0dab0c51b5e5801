// Exact counting on one rank.
#pragma once

#include "counting/job.hpp"

namespace gridcheck::detail::counting {

/// Hands `selected` one row of counts for each key that meets the criterion, and returns how many
/// different keys there are. Counts from the criterion's saturation on may be too low. With two
/// sides, keys that match may be missing from the number of different ones, here and in all
/// callers.
Index count_keys(KeyWorkspace& workspace, const Input& input, const Criterion& criterion,
                 Sink selected, const Locator& locator = {});

/// The definition: a parallel_for over the keys adds atomically to their counts in a hash table.
Index count_in_histogram(const Job& job);

}  // namespace gridcheck::detail::counting
