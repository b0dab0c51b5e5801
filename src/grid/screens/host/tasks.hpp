#pragma once

#include "core/geometry.hpp"

namespace gridcheck::detail {

/// Boxes cut into tasks: rows of neighbours along the axis of memory. Those along that axis follow
/// each other, as their cells do.
struct GroupTasks {
  Region groups;
  int axis = 0;
  Index per_task = 1;

  Index along() const { return divide_up(groups.extent[axis], per_task); }
  Index count() const { return along() * groups.along(axis, 0, 1).size(); }

  Region operator[](Index task) const {
    const Region row{groups.along(axis, 0, 1).point(task / along()), {{1, 1, 1, 1, 1}}};
    const Index first = groups.offset[axis] + task % along() * per_task;
    return row.along(axis, first, lesser(first + per_task, groups.end(axis)));
  }
};

}  // namespace gridcheck::detail
