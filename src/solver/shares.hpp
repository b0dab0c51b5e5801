#pragma once

#include <vector>

#include "comm/distributor.hpp"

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
    Distributor distributor(comm_);
    std::vector<T> received;
    comm_.agree([&] {
      Distributor::Peers all;
      for (int rank = 0; rank < comm_.size() && comm_.rank() == 0; ++rank)
        all.push_back({rank, counts_[rank]});
      distributor.assign({{0, counts_[comm_.rank()]}}, all);
      if (!inwards) distributor.transpose();
      received.resize(distributor.received() * width);
    });
    distributor.move(sent.data(), received.data(), width * Index{sizeof(T)});
    return received;
  }

  const Comm& comm_;
  std::vector<Index> counts_;
};

}  // namespace gridcheck::detail
