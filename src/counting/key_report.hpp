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

/// build_report() for violations among keys: finds their counts and their places. For same_as(),
/// the first of Details::numbers is the count before.
Report build_key_report(counting::KeyWorkspace& workspace, KeyCollector& collector,
                        const KeySides& sides,
                        const std::shared_ptr<const Description>& description);

}  // namespace gridcheck::detail
