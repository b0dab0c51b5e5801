#include "counting/packing.hpp"

#include <algorithm>

#include "exec/for_each_where.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail::counting {

namespace {

constexpr std::uint64_t too_wide = std::uint64_t{1} << 62U;

int bits_for(std::uint64_t last) { return last == 0 ? 0 : 64 - __builtin_clzll(last); }

/// The top of the longest run of bits that are the same in all samples, below one that is not. In
/// `origin << 40 | number` that is 40.
int gap_in(const Word* words, Index count) {
  std::uint64_t varying = 0;
  for (Index i = 0; i < count; ++i) varying |= static_cast<std::uint64_t>(words[i] ^ words[0]);
  int best = 0;
  for (int bit = 0, run = 0, longest = 0; bit < 64; ++bit) {
    const bool varies = (varying >> bit & 1U) != 0;
    if (varies && run > longest) {
      longest = run;
      best = bit;
    }
    run = varies ? 0 : run + 1;
  }
  return best;
}

}  // namespace

Packing::Field Packing::field_for(const Sample& sample, int word, int shift, int bits) {
  const std::uint64_t mask = UINT64_MAX >> (64 - bits);
  Extremes seen;
  for (Index i = 0; i < sample.count; ++i) {
    // The top field keeps its sign, so that numbers around 0 are close.
    const Word value = sample.keys.column(word)[i] >> shift;
    const Word own = shift + bits == 64 ? value : value & static_cast<Word>(mask);
    seen.add({own, own});
  }
  const auto first = static_cast<std::uint64_t>(seen.lowest);
  const std::uint64_t span = std::min(static_cast<std::uint64_t>(seen.highest) - first, too_wide);
  // The true ends lie a few of the sample's gaps further out.
  const std::uint64_t margin = span / std::max<std::uint64_t>(2, sample.count / 12);
  const std::uint64_t last = std::min(span + 2 * margin, mask);
  return {mask,
          first - margin,
          last,
          0,
          static_cast<std::uint8_t>(word),
          static_cast<std::uint8_t>(shift),
          0,
          0};
}

Packing::Packing(const Sample& sample, int width) : Packing(width) {
  if (sample.count < 8) return;
  int count = 0;
  for (int word = 0; word < width; ++word) {
    fields_[count] = field_for(sample, word, 0, 64);
    const int gap = gap_in(sample.keys.column(word), sample.count);
    if (gap > 0 && count + 1 + width - word <= most_fields) {
      const Field high = field_for(sample, word, gap, 64 - gap);
      const Field low = field_for(sample, word, 0, gap);
      if (bits_for(high.last) + bits_for(low.last) + 1 < bits_for(fields_[count].last)) {
        fields_[count++] = high;
        fields_[count] = low;
      }
    }
    ++count;
  }

  // From the last field to the first, so that codes mostly ascend as keys do.
  int code_word = 0;
  int used = 0;
  for (int f = count; f-- > 0;) {
    Field& field = fields_[f];
    if (field.last >= too_wide) return;
    const int bits = bits_for(field.last);
    if (used + bits > 63) {
      ++code_word;
      used = 0;
    }
    field.code_word = static_cast<std::uint8_t>(code_word);
    field.code_shift = static_cast<std::uint8_t>(used);
    field.code_mask = (std::uint64_t{1} << bits) - 1;
    if (f > 0) field.last = field.code_mask;
    used += bits;
  }
  if (code_word >= width) return;
  fields_used_ = count;
  code_width_ = code_word + 1;
  if (code_word == 0 && used < 62)
    code_count_ = static_cast<Index>((fields_[0].last + 1) << fields_[0].code_shift);
}

/// Returns whether all keys fit. A sign bit tells that, which any processor can do in vectors.
bool Packing::encode_columns(const KeyBlock& block, const KeyBuffer& codes) const {
  std::uint64_t outside = 0;
  const Index count = block.count;
  for (int f = fields_used_; f-- > 0;) {
    const Field field = fields_[f];
    const Word* __restrict const from = block.column(field.word);
    Word* __restrict const to = codes.column(field.code_word);
    const auto add = [&](const auto& value_of, const auto& store) {
      for (Index i = 0; i < count; ++i) {
        const std::uint64_t value = value_of(from[i]);
        outside |= value | (field.last - value);
        store(to[i], value);
      }
    };
    const auto with = [&](const auto& value_of) {
      if (f + 1 == fields_used_ || fields_[f + 1].code_word != field.code_word)
        return add(value_of, [](Word& code, std::uint64_t value) { code = value; });
      add(value_of, [&](Word& code, std::uint64_t value) { code |= value << field.code_shift; });
    };
    if (field.mask == UINT64_MAX) {
      with([&](Word bits) { return static_cast<std::uint64_t>(bits) - field.first; });
    } else {
      with([&](Word bits) { return field.of(bits); });
    }
  }
  return outside >> 63U == 0;
}

Packing::Codes Packing::encode(const KeyWorkspace& workspace, int worker, const KeyBlock& block,
                               Side side, Sink outliers) const {
  const Word* const counts = side == Side::counted ? block.column(width_) : nullptr;
  if (!packs()) return {block, counts};
  const KeyWorkspace::Block own = workspace.block(worker);
  const KeyBuffer codes{own.codes, block.pitch};
  if (vectorized([&](auto) { return encode_columns(block, codes); }))
    return {{codes.words, codes.pitch, block.count, block.first_item, block.picks, block.upcoming},
            counts};

  const Index count = block.count;
  std::uint64_t outside[KeyWorkspace::most_per_block] = {};
  RowBatch batch(workspace, worker, width_ + count_words, outliers);
  int kept[KeyWorkspace::most_per_block];
  Index size = 0;
  vectorized([&](auto) {
    for (int f = 0; f < fields_used_; ++f) {
      const Field field = fields_[f];
      const Word* const from = block.column(field.word);
      for (Index i = 0; i < count; ++i)
        outside[i] |= field.of(from[i]) | (field.last - field.of(from[i]));
    }
  });
  for (int i = 0; i < count; ++i) {
    kept[size] = i;
    size += static_cast<Index>(~outside[i] >> 63U);
  }
  for_each_where(
      count, [&](Index i) { return outside[i] >> 63U != 0; },
      [&](Index i) {
        Word* const row = batch.next();
        block.key(i).copy_to(row, width_);
        for (int s = 0; s < count_words; ++s)
          row[width_ + s] = weight(block.key(i), width_, side, s);
      });
  batch.flush();
  const auto keep = [&](const auto* from, auto* to) {
    for (Index i = 0; i < size; ++i) to[i] = from[kept[i]];
  };
  for (int k = 0; k < code_width_; ++k) keep(codes.column(k), codes.column(k));
  for (int k = width_; counts != nullptr && k < width_ + count_words; ++k)
    keep(block.column(k), own.keys.column(k));
  block.picks != nullptr ? keep(block.picks, own.picks) : void(std::copy_n(kept, size, own.picks));
  return {{codes.words, codes.pitch, size, block.first_item, own.picks}, counts};
}

void Packing::for_each_copy(const Job& job, int workers, Pick pick) const {
  static const std::string label = "gridcheck::count::locate";
  const KeyWorkspace& workspace = job.workspace;
  const int key_words = job.locator->with_keys ? width_ : 0;
  for (int p = 0; p < Input::most_parts; ++p) {
    if (!job.locates(p)) continue;
    for_blocks(workspace, label, job.input, p, workers, [&](int worker, const KeyBlock& block) {
      const KeyBlock codes = encode(workspace, worker, block, Side::first, no_rows).codes;
      int picks[KeyWorkspace::most_per_block];
      std::uint32_t rows[KeyWorkspace::most_per_block];
      const Rows copies{workspace.block(worker).rows, pick(p, worker, codes, picks, rows),
                        copy_words + key_words};
      if (copies.count == 0) return;
      for (Index k = 0; k < copies.count; ++k) {
        copies[k][0] = codes.item(picks[k]);
        copies[k][1] = rows[k];
      }
      if (key_words > 0) {
        decode({copies.words + copy_words, copies.count, copies.width},
               [&](Index k, int word) { return codes.column(word)[picks[k]]; });
      }
      (*job.locator->copies[p])(copies.words, copies.count);
    });
  }
}

}  // namespace gridcheck::detail::counting
