#include <array>
#include <utility>

#include "catch.hpp"
#include "core/tuning.hpp"
#include "support/device.hpp"
#include "support/profile.hpp"

using namespace gridcheck;

namespace {

/// As std::span of C++20.
template <class T>
struct Span {
  using element_type = T;
  T* data() const { return first; }
  std::size_t size() const { return count; }

  T* first;
  std::size_t count;
};

struct SmallOwner : std::array<int, 2> {
  using element_type = int;
};

static_assert(!std::is_constructible_v<Cells, SmallOwner>);
static_assert(!std::is_constructible_v<Cells, std::vector<int>>);
static_assert(!std::is_constructible_v<Cells, std::array<int, 1>>);

}  // namespace

TEST_CASE("a temporary span serves as cells and as results") {
  const int cells[] = {1, 2, 2, 1, 1, 1, 2, 2};
  Status statuses[2] = {};
  validate_local(Batch(Rules::latin(2), Span<const int>{cells, 8}), Span<Status>{statuses, 2});
  CHECK((statuses[0] == Status::complete && statuses[1] == Status::invalid));
}

TEST_CASE("a pointer to device memory is read there, or refused if there is no device") {
  const support::DeviceArray<int> memory({1, 2, 2, 1});
  const support::DeviceArray<Status> statuses({Status::invalid});
  const Batch batch(Rules::latin(2), Cells(memory.data, 4).on_device());
  const Output<Status> out = Output<Status>(statuses.data, 1).on_device();
  const support::Profile profile;
  validate_local(batch, out);
  CHECK(statuses.to_host()[0] == Status::complete);
  CHECK(profile.launches("gridcheck::screen::team") == 1);

  if (build_info().execution_space != build_info().host_execution_space) return;
  detail::emulates_device = false;
  CHECK_THROWS_WITH(validate_local(batch), ContainsSubstring("built without a device"));
  CHECK_THROWS_WITH(validate_local(Batch(batch.rules(), {memory.data, 4}), out),
                    ContainsSubstring("built without a device"));
  detail::emulates_device = true;
}
