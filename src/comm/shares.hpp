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
  Shares(const Comm& comm, Index mine) : comm_(comm) {
    comm.agree([&] { counts_.resize(comm.size()); });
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
    MessageLayout own(0);
    MessageLayout roots(0);
    std::vector<T> received;
    comm_.agree([&] {
      if (std::accumulate(counts_.begin(), counts_.end(), Index{0}) > INT_MAX / bytes)
        fail("the ranks have more than {} boards in all: make several calls", INT_MAX / bytes);
      own = roots = MessageLayout(comm_.size());
      own.bytes[0] = static_cast<int>(counts_[comm_.rank()] * bytes);
      for (int rank = 0; rank < comm_.size() && comm_.rank() == 0; ++rank)
        roots.bytes[rank] = static_cast<int>(counts_[rank] * bytes);
      const Index sizes[] = {own.lay_out(), roots.lay_out()};
      received.resize(sizes[inwards ? 1 : 0] / sizeof(T));
    });
    comm_.exchange(sent.data(), inwards ? own : roots, received.data(), inwards ? roots : own);
    return received;
  }

  const Comm& comm_;
  std::vector<Index> counts_;
};

}  // namespace gridcheck::detail
