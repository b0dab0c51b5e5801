#pragma once

#include <cstdint>

#include "counting/job.hpp"
#include "counting/packing.hpp"

namespace gridcheck::detail::counting {

/// Counts the codes of one bin on one host thread, in memory that fits its cache.
class BinCounter {
 public:
  static constexpr Index most = 1 << 16;

  static Index bytes(Index capacity, int code_width, int sides);

  /// `memory` has bytes().
  BinCounter(void* memory, Index capacity, int code_width, int sides);

  /// Adds rows of codes, or of codes and counts. Returns false if there are too many different
  /// codes.
  bool add(const Word* rows, Index count, Side side);
  bool add(const Packing::Codes& block, Side side);

  /// Hands over the selected keys, and returns what count_keys() would. Then clear()s.
  Index finish(const Job& job, const Packing& packing, int worker);
  void clear();

  /// After finish() for a job with a Locator, and no more codes than the capacity: for each code
  /// that was added, its key's row plus 1, or 0. Null if none was selected.
  const std::uint32_t* labels() const { return has_labels_ ? slots_ : nullptr; }

 private:
  template <class KeyOf, class Weight>
  bool add(Index count, Side side, const KeyOf& key_of, const Weight& weight_of);
  template <int Width>
  void drop_matches(bool cancels);
  void merge();
  template <int Width, int Sides>
  void merge_as();
  void select(const Job& job, const Packing& packing, int worker, Index count);
  void compact();
  void write_counts();

  Index capacity_;
  int width_;
  int sides_;
  Word* codes_;
  Index* counts_[2];
  std::uint32_t* slots_;
  std::uint16_t* table_;
  std::uint16_t* others_;
  std::uint16_t* leaders_;
  std::uint16_t* equals_;   ///< For each code, the one that has its counts.
  std::uint16_t* origins_;  ///< Where each code stood before drop_matches().
  bool has_labels_ = false;
  Index size_ = 0;
  Index counted_ = 0;  ///< The codes from here on are there once, which is not written,
  Index seconds_ = 0;  ///< and so many of the last are from the second side.
};

}  // namespace gridcheck::detail::counting
