// A graph file, read by all ranks into CSR rows. The functions are collective, and throw the same
// Error on all ranks.
#pragma once

#include <cstdint>
#include <vector>

#include "program/io/graphs/graph_file.hpp"
#include "program/progress.hpp"
#include "program/world.hpp"

namespace gridcheck::cli {

/// Items dealt to the ranks in consecutive blocks of one size.
class Blocks {
 public:
  Blocks(std::int64_t items, int ranks) : items_(items), size_(items / ranks + 1) {}

  int owner(std::int64_t item) const { return static_cast<int>(item / size_); }
  std::int64_t first(int rank) const { return std::min(items_, size_ * rank); }

 private:
  std::int64_t items_;
  std::int64_t size_;
};

/// A rank's block of the rows.
struct GraphRows {
  std::vector<std::int64_t> offsets;
  std::vector<std::int64_t> neighbors;
  std::int64_t stored = 0;  ///< The number of entries in the file.
};

/// With `mirror`, each entry's reverse is added.
GraphRows read_graph_rows(const World& world, const io::GraphFile& graph, bool mirror,
                          Progress& progress);

}  // namespace gridcheck::cli
