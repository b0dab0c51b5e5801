// Turns what the ranks have found among keys into one Report, the same on all of them.
#pragma once

#include "core/text.hpp"
#include "counting/key_collector.hpp"

namespace gridcheck::detail {

/// Where the listed keys are looked for.
struct KeySides {
  const counting::KeySource& first;
  const counting::KeySource* before = nullptr;  ///< Of same_as().
};

/// Collective, and an agreement. If nothing is listed, it is one allreduce and allocates nothing.
/// `labels` need only say what was asked.
Report build_key_report(counting::KeyWorkspace& workspace, const KeyCollector& collector,
                        const KeySides& sides, const KeyLabels& labels);

}  // namespace gridcheck::detail
