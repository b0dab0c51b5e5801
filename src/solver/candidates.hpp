#pragma once

#include <cstdint>
#include <vector>

#include "solver/minima.hpp"
#include "solver/model.hpp"
#include "solver/search.hpp"

namespace gridcheck::detail::solver {

/// The engine for any rules: a bitset of candidates a cell, and two counts a group and value.
/// Changes are logged, and undone to go back.
class Candidates {
 public:
  static constexpr Index nodes_per_poll = 16;

  /// The model must outlive this.
  explicit Candidates(const Model& model);

  void start(const Code* puzzle);
  void apply(const Step& step);
  State settle();
  Step choose();
  void save() { saved_.push_back(removed_.size()); }
  void restore();
  Codes read() const;

  bool has(int cell, int value) const {
    return (bits_[cell * words_ + value / 64] >> value % 64 & 1U) != 0;
  }
  bool is_open(int cell) const { return sizes_[cell] > 1; }

 private:
  struct Pair {
    int of;  ///< A cell or a group.
    int value;
  };
  /// Of the cells in a group: those that may hold a value, and those that do.
  struct Count {
    int possible = 0;
    int placed = 0;
  };

  Count& count(int group, int value) { return counts_[group * model_.values + value]; }
  int lowest(int cell) const;
  int highest(int cell) const;
  void remove(int cell, int value);
  void place(int cell, int value);
  void examine(int group, int value);
  void bound_sum(const Model::Group& group);
  void match_sets(const Model::Group& group);

  const Model& model_;
  int words_;
  std::vector<std::uint64_t> bits_;
  std::vector<int> sizes_;  ///< 0 for a cell in no group.
  std::vector<Count> counts_;
  std::vector<Pair> pending_;
  std::vector<int> pending_sums_;
  std::vector<char> is_pending_;  ///< Always set for a group without a sum.
  std::vector<Pair> removed_;
  std::vector<std::size_t> saved_;
  int open_ = 0;  ///< Cells with several candidates.
  Minima cells_;
  Minima needs_;  ///< Of each group and value.
  bool is_dead_ = false;
};

}  // namespace gridcheck::detail::solver
