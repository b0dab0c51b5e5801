#include "program/io/ids/id_list.hpp"

#include <algorithm>
#include <functional>
#include <new>
#include <numeric>

namespace gridcheck::io {

IdOrigin IdList::origin_of(std::int64_t slot) const {
  const Run& run = *std::prev(std::partition_point(
      runs_.begin(), runs_.end(), [&](const Run& other) { return other.slot <= slot; }));
  return {run.origin.source, run.origin.number + slot - run.slot};
}

std::int64_t* IdList::room_for(std::int64_t count) {
  if (count > (std::int64_t{1} << 56) / words_) throw std::bad_alloc();
  bits_.reserve((size_ + count) * words_);
  return bits_.data() + size_ * words_;
}

void IdList::add(const std::vector<Literal>& id, IdOrigin origin) {
  const auto is_ignored = [&](Literal word) {
    return word.bits == ignored_->bits && word.huge == ignored_->huge;
  };
  if (ignored_ && std::count_if(id.begin(), id.end(), is_ignored) >= least_ignored_) return;
  std::int64_t* const row = room_for(1);
  for (std::int64_t k = 0; k < words_; ++k) {
    row[k] = id[k].bits;
    std::int64_t& first = id[k].huge ? signs_[k].huge : signs_[k].negative;
    if (row[k] < 0) first = std::min(first, size_);
  }
  note_origin(origin);
  ++size_;
}

void IdList::add_rows(std::int64_t count, const IntegerArray& array, IdOrigin first) {
  const std::int64_t first_slot = size_;
  const Literal sentinel = array.as_held(ignored_.value_or(0));
  if (ignored_ && (sentinel.bits >= 0 || sentinel.huge != array.is_signed)) {
    std::int64_t* row = room_for(0);
    for (std::int64_t i = 0; i < count; ++i, row += words_) {
      if (std::count(row, row + words_, sentinel.bits) >= least_ignored_) continue;
      // Padding must be equal in arrays of different types.
      if (least_ignored_ > 1) std::replace(row, row + words_, sentinel.bits, ignored_->bits);
      if (size_ < first_slot + i) std::copy_n(row, words_, room_for(0));
      note_origin({first.source, first.number + i});
      ++size_;
    }
  } else {
    note_origin(first);
    size_ += count;
  }
  note_signs(first_slot, array.is_signed || array.bytes < 8);
}

void IdList::note_origin(IdOrigin origin) {
  if (!runs_.empty()) {
    const Run& last = runs_.back();
    if (last.origin.source == origin.source &&
        origin.number - last.origin.number == size_ - last.slot)
      return;
  }
  runs_.push_back({size_, origin});
}

void IdList::note_signs(std::int64_t first_slot, bool is_signed) {
  const std::int64_t* const bits = data();
  if (std::accumulate(bits + first_slot * words_, bits + size_ * words_, std::int64_t{0},
                      std::bit_or<>()) >= 0)
    return;
  for (std::int64_t k = 0; k < words_; ++k) {
    std::int64_t& first = is_signed ? signs_[k].negative : signs_[k].huge;
    for (std::int64_t slot = first_slot; slot < std::min(size_, first); ++slot) {
      if (bits[slot * words_ + k] < 0) first = slot;
    }
  }
}

}  // namespace gridcheck::io
