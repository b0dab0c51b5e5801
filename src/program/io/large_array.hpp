#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <tuple>

namespace gridcheck::io {

/// As realloc(), with huge pages. Throws std::bad_alloc, and then leaves the memory as it was.
void* resize_memory(void* memory, std::int64_t count, std::size_t bytes_each);

/// For plain numbers. A vector would fill its memory and copy it to grow, and the page faults of
/// that take longer than reading a file.
template <class T>
class LargeArray {
 public:
  T* data() const { return items_.get(); }
  std::size_t size() const { return items_ ? size_ : 0; }
  T* begin() const { return data(); }
  T* end() const { return data() + size(); }
  T& operator[](std::size_t i) const { return data()[i]; }

  /// Keeps what is in the room, also beyond size().
  void reserve(std::int64_t count) {
    if (count <= capacity_) return;
    const std::int64_t capacity = std::max(count, capacity_ + capacity_ / 2);
    void* const grown = resize_memory(data(), capacity, sizeof(T));
    std::ignore = items_.release();
    items_.reset(static_cast<T*>(grown));
    capacity_ = capacity;
  }

  /// New items have no value.
  void resize(std::int64_t count) { reserve(size_ = count); }

  void append(const T* first, std::int64_t count) {
    reserve(size_ + count);
    for (std::int64_t k = 0; k < count; ++k) data()[size_ + k] = first[k];
    size_ += count;
  }

 private:
  struct Free {
    void operator()(T* memory) const { std::free(memory); }
  };

  std::unique_ptr<T, Free> items_;
  std::int64_t size_ = 0;
  std::int64_t capacity_ = 0;
};

}  // namespace gridcheck::io
