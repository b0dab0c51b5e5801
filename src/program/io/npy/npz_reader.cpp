// An .npz archive: an array of boards, or one of puzzles and one of their solutions.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "program/io/detect/pairs.hpp"
#include "program/io/reader.hpp"

namespace gridcheck::io {
namespace {

class NpzReader : public Reader {
 public:
  NpzReader(Input& input, ReadOptions options)
      : name_(input.name()), needs_solutions_(options.needs_solutions) {
    const bool is_told = !options.columns.empty();
    const std::vector<std::string> all = npz_names(input);
    std::vector<std::string> names = is_told ? std::exchange(options.columns, {}) : all;
    const auto is_there = [&](const std::string& name) {
      return std::count(all.begin(), all.end(), name) > 0;
    };
    if (names.empty() || names.size() > 2 || !std::all_of(names.begin(), names.end(), is_there))
      throw InputError(name_, fmt::format("choose one or two of its arrays with --columns: {}",
                                          fmt::join(all, ", ")));
    if (names.size() == 2 && !is_told && is_solution_first(input, names, options))
      std::swap(names[0], names[1]);
    for (const std::string& name : names) {
      inputs_.push_back(open_npz_array(input, name));
      readers_.push_back(open_npy(*inputs_.back(), options));
    }
    format_ = readers_.back()->format();
    format_.columns.has_givens = format_.columns.always_givens = names.size() == 2;
    format_.columns.arrays = fmt::format("{}", fmt::join(names, ", "));
    const Format& puzzles = readers_[0]->format();
    if (puzzles.shape.cells() != format_.shape.cells() ||
        puzzles.notation.first() != format_.notation.first())
      throw InputError(name_,
                       "its two arrays differ in their boards' size or first value: choose one "
                       "with --columns, or give --blank");
  }

  const Format& format() const override { return format_; }
  void select(const ReadPosition& /*from*/, std::int64_t /*cut*/) override {}
  ReadPosition place() const override { return readers_.back()->place(); }
  std::optional<ReadPosition> resynchronize(std::int64_t /*cut*/, std::int64_t /*limit*/) override {
    return {};
  }

  bool next(Chunk& chunk) override {
    const bool has_more = readers_.back()->next(chunk);
    if (readers_.size() == 1) return has_more;
    if (readers_[0]->next(puzzles_) != has_more ||
        (has_more && puzzles_.boards() != chunk.boards()))
      throw InputError(
          name_, "its two arrays differ in their number of boards: choose one with --columns");
    chunk.givens.swap(puzzles_.cells);
    if (has_more && needs_solutions_)
      in_file(name_, [&] { require_valid_givens(format_, chunk, 0); });
    return has_more;
  }

 private:
  /// Of each of the first boards.
  static std::vector<std::int64_t> blanks_of(Input& archive, const std::string& name,
                                             const ReadOptions& options) {
    const auto input = open_npz_array(archive, name);
    const auto reader = open_npy(*input, options);
    Chunk chunk;
    reader->next(chunk);
    const std::int64_t blank = reader->format().notation.blank();
    const std::int64_t size = reader->format().shape.cells();
    std::vector<std::int64_t> counts;
    std::visit(
        [&](const auto& all) {
          for (auto board = all.begin(); board != all.end(); board += size)
            counts.push_back(std::count(board, board + size, blank));
        },
        chunk.cells);
    return counts;
  }

  static bool is_solution_first(Input& archive, const std::vector<std::string>& names,
                                const ReadOptions& options) {
    const auto first = blanks_of(archive, names[0], options);
    const auto second = blanks_of(archive, names[1], options);
    PairOrder order;
    for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i)
      order.add(first[i], second[i]);
    return in_file(archive.name(), [&] { return order.is_solution_first(names[0], names[1]); });
  }

  std::string name_;
  bool needs_solutions_;
  std::vector<std::unique_ptr<Input>> inputs_;
  std::vector<std::unique_ptr<Reader>> readers_;  ///< That of the puzzles first.
  Format format_;
  Chunk puzzles_;
};

}  // namespace

std::unique_ptr<Reader> open_npz(Input& input, const ReadOptions& options) {
  return std::make_unique<NpzReader>(input, options);
}

}  // namespace gridcheck::io
