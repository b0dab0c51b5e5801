// Keys are made on demand from the caller's arrays, so that they are never all in memory.
#pragma once

#include <cstdint>

#include "counting/keys.hpp"
#include "counting/zone_map.hpp"
#include "exec/space.hpp"

namespace gridcheck::detail::counting {

/// Some of a source's items: `first`, `first + step`, and so on.
struct Items {
  Index first = 0;
  Index count = 0;
  Index step = 1;

  GRIDCHECK_INLINE Index operator[](Index i) const { return first + i * step; }
};

/// Where keys are read to: word k of the i-th is `words[k * pitch + i]`.
struct KeyBuffer {
  Word* words = nullptr;
  Index pitch = 0;
  std::uint8_t* live = nullptr;  ///< 0 for an item that has no key.

  GRIDCHECK_INLINE Word* column(int k) const { return words + k * pitch; }
  GRIDCHECK_INLINE Key key(Index i) const { return {words + i, pitch}; }
  GRIDCHECK_INLINE KeyBuffer from(Index i) const { return {words + i, pitch, live + i}; }
};

/// Numbered items, such as slots of an array, each with a key or none. It can be read any number of
/// times.
class KeySource {
 public:
  virtual Index size() const = 0;

  /// If every item has a key of one word, and those lie in a row: that array.
  virtual const Word* contiguous() const = 0;

  /// On this host thread. If it returns true, every item has a key, and `live` has not been set.
  virtual bool read(const Items& items, const KeyBuffer& out) const = 0;

  /// Queues a kernel that does the same, and always sets `live`.
  virtual void queue_read(const Space& space, const Items& items, const KeyBuffer& out) const = 0;

  ZoneMap* zone_map = nullptr;  ///< Optional. Its owner forgets it whenever the keys may change.

 protected:
  ~KeySource() = default;
};

/// A Reader has the first three methods, and its read() runs on a device too. counting/scan.hpp
/// has the kernel, which one file must instantiate.
template <class Reader>
class SourceOf final : public KeySource {
 public:
  SourceOf() = default;
  explicit SourceOf(const Reader& given) : reader(given) {}

  Index size() const override { return reader.size(); }
  const Word* contiguous() const override { return reader.contiguous(); }
  bool read(const Items& items, const KeyBuffer& out) const override {
    return reader.read(items, out);
  }
  void queue_read(const Space& space, const Items& items, const KeyBuffer& out) const override;

  Reader reader;
};

enum class Side {
  first,
  second,
  counted  ///< The source has rows of counts.
};

/// Those keys of a source that are in a range.
struct Part {
  const KeySource* source = nullptr;
  Side side = Side::first;
  WordRange range = {};
  ZoneMap* zone_map = nullptr;  ///< The source's, if a pass is to use it or fill it.
  ZoneMap::Zones skipped = {};  ///< Known to have none of the keys that are sought.
  double share = 1;             ///< If the source has only a slice of the keys, its share.
  bool is_loose = false;  ///< Whether the range only saves time, so that other keys do no harm.

  Index size() const { return source == nullptr || range.is_empty() ? 0 : source->size(); }
  int columns(int width) const { return width + (side == Side::counted ? count_words : 0); }
};

/// What one rank counts: two sides of its own, and what other ranks have sent of them.
struct Input {
  static constexpr int most_parts = 4;

  int width = 1;
  Part parts[most_parts] = {};
  HashSlice slice = {};

  Index size() const {
    return parts[0].size() + parts[1].size() + parts[2].size() + parts[3].size();
  }

  /// How many counts a key needs.
  int sides() const {
    for (const Part& part : parts) {
      if (part.size() > 0 && part.side != Side::first) return 2;
    }
    return 1;
  }

  Input only(int part) const { return {width, {parts[part]}, slice}; }
  Input in(const HashSlice& other) const {
    return {width, {parts[0], parts[1], parts[2], parts[3]}, other};
  }
};

/// How often a key that was read from a part stands for.
GRIDCHECK_INLINE Index weight(const Key& key, int width, Side from, int side) {
  if (from == Side::counted) return key[width + side];
  return static_cast<int>(from) == side ? 1 : 0;
}

}  // namespace gridcheck::detail::counting
