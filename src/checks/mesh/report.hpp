// Turns the faults of a mesh into a Report.
#pragma once

#include "checks/mesh/faults.hpp"
#include "core/text.hpp"
#include "driver/collector.hpp"

namespace gridcheck::detail::mesh {

/// This rank's lowest violations. It allocates only if there are any.
class FaultList {
 public:
  /// A longer key is cut there, and its digest tells it from others.
  static constexpr Index most_key_words = 256;

  explicit FaultList(Work& work);

  /// Faces that are `nonconforming`, in the space's memory.
  void offer(const Hit* hits, Index count);

  /// Adds the other violations, and locates the lowest of all ranks. Collective.
  Report finish(const std::shared_ptr<const Description>& description);

 private:
  class Locator;

  /// A row has the kind, the key with its padding, and then these.
  enum Tail { key_size, digest, ties, partner = ties + 2, tail_words = partner + Site::words };

  const Index* row_of(Fault& fault);
  Wanted wanted() const;

  Work& work_;
  Index key_words_;
  Collector collector_;
  Index row_[1 + most_key_words + tail_words] = {};
};

}  // namespace gridcheck::detail::mesh
