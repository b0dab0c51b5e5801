// The sets of IDs in LAMMPS dumps.
#pragma once

#include <vector>

#include "program/id_files.hpp"

namespace gridcheck::cli {

/// The time steps of all files, in their order. There are none unless the files are dumps.
/// Collective.
std::vector<io::TimeStep> time_steps(const World& world, const IdFiles& files);

/// This rank's IDs of one of those.
io::IdList ids_of_step(const IdFiles& files, io::TimeStep step);

}  // namespace gridcheck::cli
