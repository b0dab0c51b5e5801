// What a process can learn about its node without a collective call, which local calls cannot make.
#pragma once

namespace gridcheck::detail {

/// This rank's share of the cores that its launcher may use: at least 1.
int share_of_cores();

}  // namespace gridcheck::detail
