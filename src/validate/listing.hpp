// Turns what the ranks have found into one list of violations, the same on all of them.
#pragma once

#include <vector>

#include <gridcheck/options.hpp>

#include "validate/ledger.hpp"
#include "validate/workshop.hpp"

namespace gridcheck::detail {

/// The lowest violations of all ranks' ledgers, of `total` in all, with their cells. Collective.
std::vector<Violation> list_violations(Workshop& shop, const Comm& comm, const Held& held,
                                       Ledger& ledger, Index total, const Options& options);

}  // namespace gridcheck::detail
