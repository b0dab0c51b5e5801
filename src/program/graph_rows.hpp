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

struct GraphEntries {
  std::vector<io::MatrixEntry> mine;
  std::int64_t stored = 0;  ///< How many the file has. That is not yet compared with its header.
};

GraphEntries read_graph_entries(const World& world, const io::GraphFile& graph, Progress& progress);

/// Each row takes memory, so the data must bear out most of the header's number.
void refuse_absurd_rows(const io::GraphFile& graph, std::int64_t borne_out);

/// A rank's block of the rows.
struct GraphRows {
  std::vector<std::int64_t> offsets;
  std::vector<std::int64_t> neighbors;
};

/// Whether each entry's reverse is added.
enum class Mirror : std::uint8_t { no, yes, without_repeats };

GraphRows rows_of(const World& world, const io::GraphFile& graph, GraphEntries read, Mirror mirror);

}  // namespace gridcheck::cli
