// What `check` and `solve` share: running their tasks under --schedule and --checkpoint.
#pragma once

#include <cstdint>
#include <string>

#include "program/arguments.hpp"
#include "tasks/task_farm.hpp"

namespace gridcheck::cli {

namespace tasks = detail::tasks;

/// Leads the job. `settings` is all that its tasks depend on beside the files and how they are
/// read. After a signal it throws tasks::Interrupted.
void manage(tasks::TaskFarm& farm, detail::FunctionRef<tasks::Job()> make_job,
            tasks::TaskRunner runner, const FileArguments& arguments, const tasks::Bytes& settings);

}  // namespace gridcheck::cli
