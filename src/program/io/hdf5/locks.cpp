#include "program/io/hdf5/locks.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string_view>

#include "core/fail.hpp"

namespace gridcheck::io::hdf5 {

void require_no_writer(const std::string& path) {
  static const bool is_wanted = [] {
    const char* const name = "HDF5_USE_FILE_LOCKING";
    const char* const choice = std::getenv(name);
    const bool is_off =
        choice != nullptr && (std::string_view(choice) == "FALSE" || *choice == '0');
    setenv(name, "FALSE", 1);
    return !is_off;
  }();
  const int descriptor = is_wanted ? open(path.c_str(), O_RDONLY) : -1;
  if (descriptor < 0) return;
  const bool is_locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  close(descriptor);
  if (is_locked) detail::fail("it is locked: another program may be writing it");
}

}  // namespace gridcheck::io::hdf5
