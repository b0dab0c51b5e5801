#pragma once

namespace gridcheck::detail {

/// Starts Kokkos unless it is running, and then ends it at exit. Throws Error if it has ended.
void start_kokkos();

bool kokkos_is_running();

}  // namespace gridcheck::detail
