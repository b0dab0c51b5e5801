#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "comm/comm.hpp"
#include "comm/distributor.hpp"
#include "tasks/wire.hpp"

namespace gridcheck::cli {

/// All ranks of the job, for the commands that they run together. The methods are collective.
class World : public detail::Comm {
 public:
  World() : Comm(MPI_COMM_WORLD) { duplicate(); }

  /// Runs `work`, which must not communicate. If it throws on any rank, all throw the lowest such
  /// rank's message. Unlike with agree(), that is whole and names no rank, as it would be alone.
  void together(detail::FunctionRef<void()> work) const;

  /// The same for work that rank 0 does for all. `value` is what it sets.
  template <class T>
  void from_root(T& value, detail::FunctionRef<void()> work) const {
    std::string bytes;
    together([&] {
      if (rank() != 0) return;
      work();
      bytes = detail::tasks::pack(value);
    });
    share(bytes, 0);
    together([&] {
      if (rank() != 0) value = detail::tasks::unpack<T>(bytes);
    });
  }

  /// The sum of `mine` over the lower ranks.
  std::int64_t sum_below(std::int64_t mine) const;

  /// Sends each record to the rank `owner(record)`. They arrive in the order of the senders.
  template <class T, class Owner>
  std::vector<T> route(std::vector<T> records, const Owner& owner) const {
    if (size() == 1) return records;
    detail::Distributor distributor(*this);
    std::vector<T> sorted;
    together([&] {
      std::vector<std::int64_t> next(size() + 1);
      for (const T& record : records) ++next[owner(record) + 1];
      detail::Distributor::Peers sends;
      for (int to = 0; to < size(); ++to) {
        if (next[to + 1] > 0) sends.push_back({to, next[to + 1]});
        next[to + 1] += next[to];
      }
      distributor.reserve();
      distributor.assign(sends, {});
      sorted.resize(records.size());
      for (const T& record : records) sorted[next[owner(record)]++] = record;
      records = std::vector<T>();
    });
    distributor.connect_all();
    together([&] { records.resize(distributor.received()); });
    distributor.move(sorted.data(), records.data(), sizeof(T));
    return records;
  }

 private:
  void share(std::string& bytes, int root) const;
};

}  // namespace gridcheck::cli
