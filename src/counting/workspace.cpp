#include "counting/workspace.hpp"

#include <algorithm>

namespace gridcheck::detail::counting {

Index KeyWorkspace::bytes_for(Index keys, Index taken) const {
  const Index copies = Arena::cost(space(), 1);
  const Index row_bytes = 8 * (width_ + count_words);
  const Index data_bytes = 8 * extra_words_;
  // A rank must be able to get one key from each other.
  const Index least = 4096 + 256 * row_bytes + (64 + 8 * comm().size()) * data_bytes +
                      (comm().size() > 1 ? comm().size() * (32 + 4 * row_bytes) : 0);

  keys = lesser(keys, max_size / 64 / (row_bytes + data_bytes));
  const Index by_default = 64'000'000 / copies + 16 * keys * (width_ + extra_words_);
  const Index useful = 4 * least + 8 * keys * (row_bytes + data_bytes);
  Index bytes = greater(least, lesser(lesser(by_default, allowance / copies), useful));
  if (4 * least + 2 * keys * (row_bytes + data_bytes) <= Arena::reused_bytes)
    bytes = lesser(bytes, Arena::reused_bytes);
  if (const std::uint64_t limit = options().memory_limit; limit != 0) {
    const Index allowed = capped(max_size, limit) - taken;
    if (allowed < copies * least) throw LimitTooLow(limit, taken + copies * least);
    bytes = lesser(useful, allowed / copies);
  }
  return bytes / Arena::alignment * Arena::alignment;
}

void KeyWorkspace::reserve(Index keys) {
  if (keys <= keys_) return;
  keys_ = -1;
  arena_.reset();
  arena_.emplace(context_.budget(), bytes_ = bytes_for(keys, context_.budget().used),
                 Arena::Mirror::pageable);
  const bool on_device = space().on_device();
  const Index row_bytes = 8 * (width_ + count_words);

  // A device wants few launches, and a host thread a block that stays in its first cache.
  const Index fitting = bytes_ / (on_device ? 16 : 32) / row_bytes;
  block_size_ =
      std::clamp<Index>(fitting / 16 * 16, 16, on_device ? Index{1} << 21 : most_per_block);
  const Index worthwhile = lesser(1 + keys / 16384, bytes_ / 16 / block_bytes());
  workers_ = on_device ? 1 : static_cast<int>(std::clamp<Index>(worthwhile, 1, space().threads()));
  blocks_ = arena_->take<Word>(workers_ * block_bytes() / 8);
  counter_ = arena_->take<Index>(1);
  keys_ = keys;
}

Index KeyWorkspace::block_bytes() const {
  const Index columns = 2 * (width_ + count_words) + (space().on_device() ? 0 : width_) + 1;
  return 8 * block_size_ * columns;
}

KeyWorkspace::Block KeyWorkspace::block(int worker) const {
  Word* const small = blocks_ + worker * block_bytes() / 8;
  Word* const keys = small + block_size_;
  Word* const rows = keys + block_size_ * (width_ + count_words);
  return {{keys, block_size_, reinterpret_cast<std::uint8_t*>(small + block_size_ / 2)},
          rows,
          rows + block_size_ * (width_ + count_words),
          reinterpret_cast<int*>(small)};
}

void KeyWorkspace::refuse() const {
  const Index total = context_.budget().used;
  throw LimitTooLow(total, 2 * total);
}

}  // namespace gridcheck::detail::counting
