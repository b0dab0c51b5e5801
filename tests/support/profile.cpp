#include "support/profile.hpp"

#include <Kokkos_Core.hpp>

#include <algorithm>
#include <string_view>

#include "exec/start.hpp"
#include "support/allocations.hpp"

namespace support {

namespace {

namespace tools = Kokkos::Tools::Experimental;

Profile* watching = nullptr;

bool is_ours(const char* label) { return std::string_view(label).substr(0, 9) == "gridcheck"; }

void on_kernel(const char* label, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
  ++watching->kernels[label];
}

void on_allocate(Kokkos_Profiling_SpaceHandle /*space*/, const char* label, const void* data,
                 std::uint64_t bytes) {
  if (!is_ours(label)) return;
  watching->blocks.emplace_back(static_cast<const char*>(data), bytes);
  ++watching->allocations;
  watching->bytes += static_cast<std::int64_t>(bytes);
  watching->peak_bytes = std::max(watching->peak_bytes, watching->bytes);
}

void on_deallocate(Kokkos_Profiling_SpaceHandle /*space*/, const char* label, const void* /*data*/,
                   std::uint64_t bytes) {
  if (is_ours(label)) watching->bytes -= static_cast<std::int64_t>(bytes);
}

void on_push(const char* name) {
  auto& open = watching->open_regions;
  open.push_back((open.empty() ? "" : open.back() + "/") + (name + sizeof "gridcheck:"));
  watching->regions.insert(open.back());
}

}  // namespace

FailingArenas::FailingArenas() {
  gridcheck::detail::start_kokkos();
  tools::set_allocate_data_callback(
      [](Kokkos_Profiling_SpaceHandle, const char* label, const void*, std::uint64_t) {
        if (is_ours(label)) count_allocation();
      });
}

FailingArenas::~FailingArenas() { tools::set_allocate_data_callback(nullptr); }

Profile::Profile() {
  gridcheck::detail::start_kokkos();
  watching = this;
  tools::set_begin_parallel_for_callback(on_kernel);
  tools::set_begin_parallel_reduce_callback(on_kernel);
  tools::set_allocate_data_callback(on_allocate);
  tools::set_push_region_callback(on_push);
  tools::set_pop_region_callback([] { watching->open_regions.pop_back(); });
  tools::set_deallocate_data_callback(on_deallocate);
}

Profile::~Profile() {
  tools::set_begin_parallel_for_callback(nullptr);
  tools::set_begin_parallel_reduce_callback(nullptr);
  tools::set_allocate_data_callback(nullptr);
  tools::set_deallocate_data_callback(nullptr);
  tools::set_push_region_callback(nullptr);
  tools::set_pop_region_callback(nullptr);
  watching = nullptr;
}

int Profile::launches(const std::string& prefix) const {
  int total = 0;
  for (const auto& [label, count] : kernels) total += label.rfind(prefix, 0) == 0 ? count : 0;
  return total;
}

}  // namespace support
