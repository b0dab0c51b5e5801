#pragma once

namespace gridcheck::cli {

/// Makes every failed write an error that can be reported, and lets SIGTERM and SIGINT remove a
/// half-written output file before they end the process.
void guard_streams();

/// From now on those two signals only ask the job to stop.
void stop_gently();

}  // namespace gridcheck::cli
