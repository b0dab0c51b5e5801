// Most keys vary in few of their bits. A packing turns them into short codes, and back.
#pragma once

#include <cstdint>

#include "counting/blocks.hpp"
#include "counting/job.hpp"
#include "counting/rows.hpp"
#include "counting/survey.hpp"

namespace gridcheck::detail::counting {

/// It is chosen from a sample, so a few keys may not fit it. Those outliers are counted apart.
class Packing {
 public:
  /// Leaves keys as they are.
  explicit Packing(int width) : width_(width), code_width_(width) {}
  Packing(const Sample& sample, int width);

  bool packs() const { return fields_used_ > 0; }
  GRIDCHECK_INLINE int code_width() const { return code_width_; }
  /// All codes are below this, or it is INT64_MAX.
  Index code_count() const { return code_count_; }

  /// For a code of one word, which a device can keep in a register. Returns whether the key fits.
  GRIDCHECK_INLINE bool encode_short(const Key& key, Word& code) const {
    bool fits = true;
    for (int f = 0; f < fields_used_; ++f) {
      const std::uint64_t value = fields_[f].of(key[fields_[f].word]);
      fits = fits && value <= fields_[f].last;
      code |= static_cast<Word>(value << fields_[f].code_shift);
    }
    return fits;
  }

  /// If a code is just the key less a number, the keys that fit. Else none.
  WordRange plain_keys() const {
    if (fields_used_ != 1 || fields_[0].mask != UINT64_MAX) return WordRange{}.complement();
    return {0, fields_[0].first, fields_[0].last + 1, false};
  }

  /// Writes a key to the start of each row. `code_of(i, k)` is word k of the i-th one's code.
  template <class CodeOf>
  GRIDCHECK_INLINE void decode(const Rows rows, const CodeOf code_of) const {
    for (int k = 0; k < width_ && fields_used_ == 0; ++k) {
      for (Index i = 0; i < rows.count; ++i) rows[i][k] = code_of(i, k);
    }
    for (int f = 0; f < fields_used_; ++f) {
      const Field field = fields_[f];
      const bool starts_word = f == 0 || fields_[f - 1].word != field.word;
      for (Index i = 0; i < rows.count; ++i) {
        const auto code = static_cast<std::uint64_t>(code_of(i, field.code_word));
        const std::uint64_t value = (code >> field.code_shift & field.code_mask) + field.first;
        Word& word = rows[i][field.word];
        word = (starts_word ? 0 : word) | static_cast<Word>((value & field.mask) << field.shift);
      }
    }
  }

  /// A block's codes, word by word, and after them the counts if the part has any.
  struct Codes {
    KeyBlock codes;
    const Word* counts;
  };

  /// On a host thread. Outliers are left out, and handed to their sink as rows of counts.
  Codes encode(const KeyWorkspace& workspace, int worker, const KeyBlock& block, Side side,
               Sink outliers) const;

  /// `pick(part, worker, codes, picks, rows)` lists the selected codes of a block, with the row of
  /// each, and returns how many there are.
  using Pick = FunctionRef<Index(int, int, const KeyBlock&, int*, std::uint32_t*)>;

  /// Reads the keys again on host threads, and serves the job's Locator for all but the outliers.
  void for_each_copy(const Job& job, int workers, Pick pick) const;

 private:
  /// Neighbouring bits of a word, whose values lie close together.
  struct Field {
    std::uint64_t mask;
    std::uint64_t first;
    std::uint64_t last;  ///< Less `first`. Below 2^62.
    std::uint64_t code_mask;
    std::uint8_t word;
    std::uint8_t shift;
    std::uint8_t code_word;
    std::uint8_t code_shift;

    GRIDCHECK_INLINE std::uint64_t of(Word bits) const {
      return ((static_cast<std::uint64_t>(bits) >> shift) - first) & mask;
    }
  };
  static constexpr int most_fields = 40;

  static Field field_for(const Sample& sample, int word, int shift, int bits);
  bool encode_columns(const KeyBlock& block, const KeyBuffer& codes) const;

  int width_;
  int code_width_;
  Index code_count_ = INT64_MAX;
  int fields_used_ = 0;
  Field fields_[most_fields];
};

}  // namespace gridcheck::detail::counting
