#include <mpi.h>

#include <algorithm>

#include <gridcheck/version.hpp>

#include "comm/gpu.hpp"
#include "exec/instruction_set.hpp"
#include "exec/space.hpp"

namespace gridcheck {

namespace {

std::string mpi_library() {
  char text[MPI_MAX_LIBRARY_VERSION_STRING] = {};
  int length = 0;
  MPI_Get_library_version(text, &length);
  std::string line(text);
  line = line.substr(0, line.find('\n'));
  std::replace(line.begin(), line.end(), '\t', ' ');
  return line;
}

}  // namespace

const char* version() { return GRIDCHECK_VERSION; }

BuildInfo build_info() {
  const detail::KokkosNames kokkos = detail::kokkos_names();
  const detail::GpuAwareness awareness = detail::gpu_awareness(std::nullopt);
  return {GRIDCHECK_BUILD_TYPE,
          GRIDCHECK_SHARED != 0,
          kokkos.version,
          kokkos.execution_space,
          kokkos.host_execution_space,
          mpi_library(),
          detail::name_of(detail::instruction_set()),
          awareness.direct,
          awareness.reason,
          GRIDCHECK_WITH_CADICAL != 0};
}

}  // namespace gridcheck
