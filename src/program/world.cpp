#include "program/world.hpp"

#include <new>
#include <numeric>

namespace gridcheck::cli {

void World::together(detail::FunctionRef<void()> work) const {
  std::string cause;
  std::int64_t lowest = -rank();
  try {
    work();
    lowest = -size();
  } catch (const std::bad_alloc&) {
    cause = "out of memory";
  } catch (const std::exception& error) {
    cause = error.what();
  }
  max(&lowest, 1);
  if (lowest == -size()) return;
  share(cause, static_cast<int>(-lowest));
  throw Error(cause);
}

std::int64_t World::sum_below(std::int64_t mine) const {
  std::vector<std::int64_t> all(size());
  gather(mine, all.data());
  return std::accumulate(all.begin(), all.begin() + rank(), std::int64_t{0});
}

void World::share(std::string& bytes, int root) const {
  auto length = static_cast<std::int64_t>(bytes.size());
  broadcast(&length, sizeof length, root);
  agree([&] { bytes.resize(length); });
  broadcast(bytes.data(), length, root);
}

}  // namespace gridcheck::cli
