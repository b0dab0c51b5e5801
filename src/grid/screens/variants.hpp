// Each screen of screens.hpp has a variant for the host and one for devices.
#pragma once

#include "grid/screens/screens.hpp"

namespace gridcheck::detail {

namespace host {
decltype(detail::screen_groups) screen_groups;
decltype(detail::subtract_bits) subtract_bits;
decltype(detail::screen_cells) screen_cells;
decltype(detail::copy_codes) copy_codes;
decltype(detail::screen_boards) screen_boards;
decltype(detail::add_keys) add_keys;
}  // namespace host

namespace device {
decltype(detail::subtract_bits) subtract_bits;
decltype(detail::screen_cells) screen_cells;
decltype(detail::copy_codes) copy_codes;
decltype(detail::screen_boards) screen_boards;
decltype(detail::add_keys) add_keys;

/// Queues the group screen, with `bytes` at `memory` to work in. It leaves its Seen at the start of
/// that.
void queue_group_screen(const Space& space, Seen* memory, Index bytes, const GroupScreen& job);
}  // namespace device

}  // namespace gridcheck::detail
