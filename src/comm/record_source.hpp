// Kernels that make records. For files that include Kokkos.
#pragma once

#include "comm/records.hpp"
#include "exec/launch.hpp"

namespace gridcheck::detail {

/// A run first counts its records, so that it takes its place in the writer with one atomic.
template <class Make>
struct Emit {
  Make make;
  RecordWriter writer;
  Index* size;

  KOKKOS_FUNCTION void operator()(Index begin, Index end) const {
    RecordWriter trial{writer.filter};
    make(begin, end, trial);
    if (trial.size == 0) return;
    RecordWriter mine = writer;
    mine.size = Kokkos::atomic_fetch_add(size, trial.size);
    make(begin, end, mine);
  }
};

/// `make(begin, end, writer)` must put the same records each time that it is called.
template <class Make>
RecordSource source_of(const Space& space, const char* label, Index count, Index most_per_index,
                       const Make& make) {
  return {count, most_per_index,
          [&space, label = std::string(label), make](Index begin, Index end,
                                                     const RecordWriter& writer, Index* size) {
            for_runs(space, label, begin, end, Emit<Make>{make, writer, size});
          }};
}

}  // namespace gridcheck::detail
