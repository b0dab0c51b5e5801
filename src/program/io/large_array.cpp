#include "program/io/large_array.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

namespace gridcheck::io {

void* resize_memory(void* memory, std::int64_t count, std::size_t bytes_each) {
  if (count > std::int64_t{1} << 56) throw std::bad_alloc();
  const std::size_t bytes = count * bytes_each;
  void* const grown = std::realloc(memory, bytes);
  if (grown == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(grown) % sysconf(_SC_PAGESIZE);
  if (bytes >= 1U << 22U)
    madvise(static_cast<char*>(grown) - into_page, bytes + into_page, MADV_HUGEPAGE);
#endif
  return grown;
}

}  // namespace gridcheck::io
