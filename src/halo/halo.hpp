// Values to the copies of a rank's items on other ranks, and back. For files that include Kokkos.
#pragma once

#include <string>

#include "comm/distributor.hpp"
#include "exec/launch.hpp"

namespace gridcheck::detail {

/// Memory for messages, and the arena that mirrors it.
template <class T>
struct Staged {
  Staged(const Arena& in, T* first) : arena(in), data(first) {}
  Staged(const Buffer<T>& buffer) : Staged(buffer.arena(), buffer.data()) {}

  const Arena& arena;
  T* data;
};

/// Each rank waits only for its peers.
template <class Item>
struct Halo {
  const Comm& comm;
  Distributor* distributor;  ///< From the owners to the copies. Null if there are none.
  const Item* sources;       ///< The item behind each record that this rank sends.

  template <class T, class Value>
  struct Pack {
    const Item* sources;
    T* packed;
    Value value;
    KOKKOS_FUNCTION void operator()(Index i) const { packed[i] = value(sources[i]); }
  };

  template <class T, class Take>
  struct Unpack {
    const Item* sources;
    const T* packed;
    Index width;
    Take take;
    KOKKOS_FUNCTION void operator()(Index i) const { take(sources[i], packed + i * width); }
  };

  /// Gives each copy the `value(item)` of its owner.
  template <class T, class Value>
  void to_copies(const Value& value, Staged<T> packed, Staged<T> copies) const {
    static const std::string label = "gridcheck::halo::pack";
    if (distributor == nullptr) return;
    comm.attempt([&] {
      for_each_index(packed.arena.space(), label, distributor->sent(),
                     Pack<T, Value>{sources, packed.data, value});
    });
    distributor->forward(packed.arena, packed.data, copies.arena, copies.data, 1);
  }

  /// Calls `take(item, values)` on the owner with the `width` values of each copy, in any order and
  /// at the same time.
  template <class T, class Take>
  void to_owners(Staged<T> copies, Staged<T> packed, Index width, const Take& take) const {
    static const std::string label = "gridcheck::halo::unpack";
    if (distributor == nullptr) return;
    distributor->reverse(copies.arena, copies.data, packed.arena, packed.data, width);
    comm.attempt([&] {
      for_each_index(packed.arena.space(), label, distributor->sent(),
                     Unpack<T, Take>{sources, packed.data, width, take});
    });
  }
};

}  // namespace gridcheck::detail
