#pragma once

#include "comm/distributor.hpp"
#include "counting/blocks.hpp"

namespace gridcheck::detail::counting {

/// Sorts keys by the rank that their hash names, on host threads. Every pass over the keys finds
/// the same place for each, so neither the places nor the sorted keys need be kept.
class HashRoute {
 public:
  /// For the first part of an input. Routes the distributor, and takes 24 bytes per rank and
  /// thread.
  HashRoute(KeyWorkspace& workspace, const Input& input, Distributor& distributor);

  Index size() const { return size_; }

  void sort(const Rows& sorted) const;

  /// Hands over a copy for each key with a flag at its place, which is 1. Their rows count those
  /// flags, from `first_row` on.
  void for_each_flagged(const std::uint8_t* flags, Index first_row, bool with_keys,
                        Sink copies) const;

 private:
  template <class Visit>
  void for_each_block(const Visit& visit) const;

  KeyWorkspace* workspace_;
  Input input_;
  int ranks_;
  Index pitch_;
  int lanes_;
  Index* firsts_;   ///< For each thread and rank, the place of the first key.
  Index* cursors_;  ///< Two words for each, for one pass.
  Index size_ = 0;
};

}  // namespace gridcheck::detail::counting
