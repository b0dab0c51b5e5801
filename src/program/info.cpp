#include <fmt/format.h>

#include <gridcheck/version.hpp>

#include "program/commands.hpp"
#include "program/io/hdf5/datasets.hpp"
#include "program/io/netcdf/file.hpp"

namespace gridcheck::cli {

std::string info() {
  const BuildInfo build = build_info();
  std::string text;
  const auto print = [&](const char* name, const std::string& value) {
    text += fmt::format("{}: {}\n", name, value);
  };
  print("version", version());
  print("build type", build.build_type);
  print("library", build.shared ? "shared" : "static");
  print("Kokkos", build.kokkos_version);
  print("execution space", build.execution_space);
  print("host execution space", build.host_execution_space);
  print("MPI", build.mpi_library);
  print("GPU-aware MPI",
        fmt::format("{} ({})", build.gpu_aware_mpi ? "yes" : "no", build.gpu_aware_mpi_reason));
  print("instruction set", build.instruction_set);
  print("clause learning", build.clause_learning ? "CaDiCaL" : "none");
  print("HDF5", io::hdf5::version());
  print("netCDF", io::netcdf::version());
  return text;
}

}  // namespace gridcheck::cli
