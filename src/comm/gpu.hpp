#pragma once

#include <optional>

namespace gridcheck::detail {

/// Whether buffers in device memory go straight to MPI, and who decided that.
struct GpuAwareness {
  bool direct = false;
  const char* reason = "";
};

/// `option` if it is set, else the environment, else what the MPI library says. Throws Error for a
/// wrong GRIDCHECK_GPU_AWARE_MPI.
GpuAwareness gpu_awareness(std::optional<bool> option);

}  // namespace gridcheck::detail
