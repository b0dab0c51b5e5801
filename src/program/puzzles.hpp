#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "program/arguments.hpp"
#include "program/io/reader.hpp"
#include "solver/search_coordinator.hpp"

namespace gridcheck::cli {

namespace solver = detail::solver;

/// The puzzles in the files of `solve`, a batch at a time. Throws what a Reader throws.
class Puzzles {
 public:
  /// The arguments must outlive this.
  explicit Puzzles(const FileArguments& arguments)
      : paths_(arguments.files), reading_(arguments.reading) {}

  std::optional<solver::PuzzleBatch> next();

  /// The format of each batch in turn.
  std::shared_ptr<const io::Format> next_format();

  /// The rules that a batch names, on any rank.
  static solver::RulesOf rules_of(const io::ReadOptions& reading);

 private:
  bool read_chunk();
  void open(const std::string& path);

  const std::vector<std::string>& paths_;
  const io::ReadOptions& reading_;
  std::size_t opened_ = 0;
  std::optional<io::Input> input_;
  std::unique_ptr<io::Reader> reader_;
  std::shared_ptr<const io::Format> format_;
  std::optional<solver::PuzzleBatch> empty_;  ///< With the file's rules.
  std::vector<bool> covered_;
  std::int64_t lot_size_ = 0;
  io::Chunk chunk_;
  std::int64_t taken_ = 0;  ///< Of its boards.
  std::deque<std::shared_ptr<const io::Format>> formats_;
};

}  // namespace gridcheck::cli
