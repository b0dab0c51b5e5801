/// \file
/// All of gridcheck that needs no Kokkos headers. Any C++17 compiler can include it.
#pragma once

#include <gridcheck/board.hpp>
#include <gridcheck/cells.hpp>
#include <gridcheck/coloring.hpp>
#include <gridcheck/error.hpp>
#include <gridcheck/field.hpp>
#include <gridcheck/graph.hpp>
#include <gridcheck/ids.hpp>
#include <gridcheck/mesh.hpp>
#include <gridcheck/options.hpp>
#include <gridcheck/report.hpp>
#include <gridcheck/rules.hpp>
#include <gridcheck/schedule.hpp>
#include <gridcheck/solve.hpp>
#include <gridcheck/validate.hpp>
#include <gridcheck/version.hpp>

/// \namespace gridcheck
/// All of the C++ interface. What is in `gridcheck::detail` may change at any time.
