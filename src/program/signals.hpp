#pragma once

namespace gridcheck::cli {

inline constexpr int exit_stopped = 3;

/// Makes every failed write an error that can be reported, and lets SIGTERM and SIGINT remove a
/// half-written output file before they end the process.
void guard_streams();

/// From now on those two signals ask the job to stop, and end the process only if it is stuck.
void stop_gently();

}  // namespace gridcheck::cli
