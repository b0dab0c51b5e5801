// An .npz archive: an array of boards, or one of puzzles and one of their solutions.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "program/io/reader.hpp"

namespace gridcheck::io {
namespace {

class NpzReader : public Reader {
 public:
  NpzReader(Input& input, ReadOptions options) : name_(input.name()) {
    const bool is_told = !options.columns.empty();
    const std::vector<std::string> all = npz_names(input);
    const std::vector<std::string> names = is_told ? std::exchange(options.columns, {}) : all;
    const auto is_there = [&](const std::string& name) {
      return std::count(all.begin(), all.end(), name) > 0;
    };
    if (names.empty() || names.size() > 2 || !std::all_of(names.begin(), names.end(), is_there))
      throw InputError(name_, fmt::format("choose one or two of its arrays with --columns: {}",
                                          fmt::join(all, ", ")));
    for (const std::string& name : names) {
      inputs_.push_back(open_npz_array(input, name));
      readers_.push_back(open_npy(*inputs_.back(), options));
    }
    if (names.size() == 2 && !is_told &&
        blanks_of(input, names[1], options) > blanks_of(input, names[0], options))
      std::swap(readers_[0], readers_[1]);
    format_ = readers_.back()->format();
    format_.columns.has_givens = format_.columns.always_givens = names.size() == 2;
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
  void finish(const ReadPosition& /*end*/) const override {}

  bool next(Chunk& chunk) override {
    const bool has_more = readers_.back()->next(chunk);
    if (readers_.size() == 1) return has_more;
    if (readers_[0]->next(puzzles_) != has_more ||
        (has_more && puzzles_.boards() != chunk.boards()))
      throw InputError(
          name_, "its two arrays differ in their number of boards: choose one with --columns");
    chunk.givens.swap(puzzles_.cells);
    return has_more;
  }

 private:
  /// In the first boards.
  static std::int64_t blanks_of(Input& archive, const std::string& name,
                                const ReadOptions& options) {
    const auto input = open_npz_array(archive, name);
    const auto reader = open_npy(*input, options);
    Chunk chunk;
    reader->next(chunk);
    const std::int64_t blank = reader->format().notation.blank();
    return std::visit([&](const auto& all) { return std::count(all.begin(), all.end(), blank); },
                      chunk.cells);
  }

  std::string name_;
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
