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
    std::vector<std::int64_t> counts(size());
    std::vector<T> sorted;
    together([&] {
      for (const T& record : records) ++counts[owner(record)];
      std::vector<std::int64_t> next(size());
      for (int to = 1; to < size(); ++to) next[to] = next[to - 1] + counts[to - 1];
      sorted.resize(records.size());
      for (const T& record : records) sorted[next[owner(record)]++] = record;
      records = std::vector<T>();
    });
    detail::Distributor distributor(*this);
    connect(distributor, counts);
    together([&] { records.resize(distributor.received()); });
    distributor.move(sorted.data(), records.data(), sizeof(T));
    return records;
  }

 private:
  void share(std::string& bytes, int root) const;
  void connect(detail::Distributor& distributor, const std::vector<std::int64_t>& counts) const;
};

}  // namespace gridcheck::cli
