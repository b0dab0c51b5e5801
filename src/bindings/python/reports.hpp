// Reports as tuples of plain data, which Python can pickle.
#pragma once

#include <nanobind/nanobind.h>

#include <gridcheck/report.hpp>

namespace gridcheck::python {

/// The first fields of Python's Report, in their order.
nanobind::tuple fields_of(const Report& report);

}  // namespace gridcheck::python
