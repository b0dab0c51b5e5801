#include "program/long_job.hpp"

#include <cstdio>
#include <filesystem>

#include "core/text.hpp"
#include "program/io/input.hpp"
#include "tasks/checkpoint.hpp"
#include "tasks/interrupt.hpp"
#include "tasks/retry.hpp"

namespace gridcheck::cli {
namespace {

void say(const std::string& text) {
  std::fprintf(stderr, "gridcheck: %s\n", detail::printable(text).c_str());
}

/// Reading all of a file would be the job over again, so its size, time and samples stand for it.
std::uint64_t identity_of(const std::string& path) {
  std::error_code unknown;
  if (path == "-" || std::filesystem::is_other(path, unknown))
    throw io::InputError(path, "--checkpoint needs files that can be read again, not a pipe");
  io::Input input(path);
  const tasks::Group samples{input.size().value_or(0), 16};
  tasks::Bytes seen = tasks::pack(samples.size, input.modified());
  for (std::int64_t i = 0; i <= samples.tasks; ++i)
    seen += input.at(std::max<std::int64_t>(0, samples.start(i) - 4096), 8192);
  return tasks::checksum(seen);
}

tasks::Checkpoint::Identity identity_of(const FileArguments& arguments,
                                        const tasks::Bytes& settings) {
  std::vector<std::uint64_t> files;
  files.reserve(arguments.files.size());
  for (const std::string& path : arguments.files)
    files.push_back(tasks::with_retries([&](int) { return identity_of(path); }));
  const io::ReadOptions& reading = arguments.reading;
  const io::Box box = reading.box.value_or(io::Box());
  const io::NotationOptions& notation = reading.notation;
  // Left out by default, so that checkpoints from before these options still match.
  const bool is_default = reading.syntax == io::Syntax::any && !reading.keeps_malformed;
  const tasks::Bytes later = is_default ? "" : tasks::pack(reading.syntax, reading.keeps_malformed);
  return {tasks::checksum(tasks::pack(files)),
          tasks::checksum(tasks::pack(settings, reading.game, box.rows, box.columns,
                                      arguments.rules_text(), notation.symbols,
                                      notation.blank.has_value(), notation.blank.value_or(""),
                                      reading.columns) +
                          later)};
}

}  // namespace

void manage(tasks::TaskFarm& farm, detail::FunctionRef<tasks::Job()> make_job,
            tasks::TaskRunner runner, const FileArguments& arguments,
            const tasks::Bytes& settings) {
  // Before the job is made, which may wait for a pipe.
  const auto identity = arguments.checkpoint.empty() ? tasks::Checkpoint::Identity()
                                                     : identity_of(arguments, settings);
  tasks::Job job = make_job();
  job.schedule = arguments.schedule;
  job.seed = arguments.seed;
  if (arguments.checkpoint.empty()) return farm.manage(std::move(job), std::move(runner));

  tasks::Checkpoint checkpoint(arguments.checkpoint, identity, say);
  if (checkpoint.count() > 0)
    say("took over " + detail::counted(checkpoint.count(), "finished task") + " from " +
        arguments.checkpoint + (job.tasks == 0 ? "" : ", of " + std::to_string(job.tasks)));
  job.checkpoint = &checkpoint;
  try {
    farm.manage(std::move(job), std::move(runner));
  } catch (const tasks::Interrupted&) {
    say(checkpoint.sync()
            ? "stopped, and saved in " + arguments.checkpoint + ": run this again to go on"
            : "stopped, but not all that was finished could be saved");
    throw;
  }
  checkpoint.sync();
}

}  // namespace gridcheck::cli
