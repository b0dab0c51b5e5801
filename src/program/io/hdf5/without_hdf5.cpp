// Takes the place of the sources in library/ in a build without HDF5.
#include "program/io/hdf5/datasets.hpp"

namespace gridcheck::io::hdf5 {
namespace {

[[noreturn]] void refuse() {
  throw Error("this is an HDF5 file, and gridcheck was built without HDF5");
}

}  // namespace

std::string version() { return "none"; }

std::vector<std::string> find_datasets(const std::string&, const std::string&) { refuse(); }

IntegerArray describe(const std::string&, const std::string&, const std::vector<std::string>&,
                      ColumnList&) {
  refuse();
}

void read_rows(const IdSource&, std::int64_t, const FilePart&, IdList&, const Reached&) {
  refuse();
}

}  // namespace gridcheck::io::hdf5
