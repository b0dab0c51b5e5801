#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "program/arguments.hpp"
#include "program/io/input.hpp"
#include "tasks/job.hpp"

namespace gridcheck::cli {

namespace tasks = detail::tasks;

/// One input of `check`, as a group of tasks.
struct FilePlan {
  enum class Way : std::uint8_t {
    whole,   ///< Rank 0 reads it when its turn comes: a pipe, or a file too small to share.
    parts,   ///< A task is a range of its bytes.
    passes,  ///< A task is a pass over one of its large boards.
  };
  std::string path;
  Way way = Way::whole;
  std::int64_t size = 0;
  std::int64_t modified = 0;
  std::int64_t first_task = 0;
  std::int64_t tasks = 1;

  /// Where a part starts. The one after the last starts nowhere.
  std::int64_t cut(std::int64_t part) const {
    return part == tasks ? INT64_MAX : tasks::Group{size, tasks}.start(part);
  }

  /// Throws std::system_error unless this is the file that was planned for.
  void require_same(const io::Input& input) const;
};

/// The tasks of `check`. They depend on neither the ranks nor the threads.
struct CheckPlan {
  std::vector<FilePlan> files;
  std::string rules_text;

  std::int64_t tasks() const { return files.back().first_task + files.back().tasks; }
  const FilePlan& file_of(std::int64_t task) const;
};

template <class Wire>
void fields(Wire& wire, FilePlan& file) {
  wire(file.path, file.way, file.size, file.modified, file.first_task, file.tasks);
}
template <class Wire>
void fields(Wire& wire, CheckPlan& plan) {
  wire(plan.files, plan.rules_text);
}

/// Looks at each file, but reads nothing from a pipe. Throws if one cannot be opened.
CheckPlan plan_check(const CheckArguments& arguments);

}  // namespace gridcheck::cli
