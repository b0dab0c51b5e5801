#pragma once

#include <climits>
#include <numeric>
#include <vector>

#include "comm/comm.hpp"
#include "core/fail.hpp"

namespace gridcheck::detail {

/// Items of which each rank has some number, moved to rank 0 and back. An item is `width` elements.
/// All methods are collective, and throw Error on all ranks.
class Shares {
 public:
  Shares(const Comm& comm, Index mine) : comm_(comm), counts_(comm.size()) {
    comm.gather(mine, counts_.data());
  }

  template <class T>
  std::vector<T> gather(std::vector<T> mine, Index width) const {
    return move(std::move(mine), width, true);
  }

  template <class T>
  std::vector<T> scatter(std::vector<T> all, Index width) const {
    return move(std::move(all), width, false);
  }

 private:
  template <class T>
  std::vector<T> move(std::vector<T> sent, Index width, bool inwards) const {
    if (comm_.size() == 1) return sent;
    const Index bytes = width * static_cast<Index>(sizeof(T));
    if (std::accumulate(counts_.begin(), counts_.end(), Index{0}) > INT_MAX / bytes)
      fail("the ranks have more than {} boards in all: make several calls", INT_MAX / bytes);
    MessageLayout own(comm_.size());
    MessageLayout roots(comm_.size());
    own.bytes[0] = static_cast<int>(counts_[comm_.rank()] * bytes);
    for (int rank = 0; rank < comm_.size() && comm_.rank() == 0; ++rank)
      roots.bytes[rank] = static_cast<int>(counts_[rank] * bytes);
    const Index own_bytes = own.lay_out();
    const Index roots_bytes = roots.lay_out();
    std::vector<T> received;
    comm_.agree([&] { received.resize((inwards ? roots_bytes : own_bytes) / sizeof(T)); });
    comm_.exchange(sent.data(), inwards ? own : roots, received.data(), inwards ? roots : own);
    return received;
  }

  const Comm& comm_;
  std::vector<Index> counts_;
};

}  // namespace gridcheck::detail
