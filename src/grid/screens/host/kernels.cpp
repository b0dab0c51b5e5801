#include "grid/screens/host/kernels.hpp"

#include <cstdlib>
#include <string>

#include <gridcheck/config.hpp>

#include "core/fail.hpp"

namespace gridcheck::detail::host {

namespace {

const Kernels* forced_kernels = nullptr;

const Kernels& choose() {
  const char* wanted = std::getenv("GRIDCHECK_INSTRUCTION_SET");
  if (wanted == nullptr || *wanted == '\0') return *available_kernels().front();
  std::string names;
  for (const Kernels* kernels : available_kernels()) {
    if (kernels->name == std::string(wanted)) return *kernels;
    names += (names.empty() ? "" : ", ") + std::string(kernels->name);
  }
  fail("GRIDCHECK_INSTRUCTION_SET is \"{}\", but this machine has: {}", wanted, names);
}

}  // namespace

#if !GRIDCHECK_WITH_HIGHWAY
std::vector<const Kernels*> vector_kernels() { return {}; }
#endif

const std::vector<const Kernels*>& available_kernels() {
  static const std::vector<const Kernels*> available = [] {
    std::vector<const Kernels*> all = vector_kernels();
    all.push_back(&portable_kernels());
    return all;
  }();
  return available;
}

const Kernels& kernels() {
  static const Kernels& chosen = choose();
  return forced_kernels != nullptr ? *forced_kernels : chosen;
}

void force_kernels(const Kernels* forced) { forced_kernels = forced; }

}  // namespace gridcheck::detail::host
