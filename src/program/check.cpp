#include "program/collector.hpp"
#include "program/commands.hpp"
#include "program/files.hpp"
#include "program/long_job.hpp"

namespace gridcheck::cli {

bool check(CheckArguments arguments, tasks::TaskFarm& farm) {
  prepare_reading(arguments);
  const CheckPlan plan = plan_check(arguments);
  io::OutputFile out(arguments.output);
  Collector collector(arguments, plan, out);
  const auto take = [&](std::int64_t task, std::string_view result) {
    collector.take(task, result);
    return tasks::FollowUp();
  };
  tasks::Bytes settings =
      tasks::pack(std::string("check"), arguments.each, arguments.each && arguments.json);
  for (const FilePlan& file : plan.files) {
    const bool in_passes = file.way == FilePlan::Way::passes;
    settings += tasks::pack(file.way, file.tasks, in_passes ? arguments.memory_limit() : 0);
  }
  const auto job = [&] { return tasks::Job{plan.tasks(), tasks::pack(plan), take}; };
  manage(farm, job, check_labour(arguments, plan), arguments, settings);

  const Summary& summary = collector.summary();
  if (!arguments.each) out.write(arguments.json ? as_json(summary) : as_text(summary));
  out.commit();
  return summary.tally.invalid == 0 && !(arguments.require_complete && summary.tally.partial > 0);
}

tasks::TaskRunner help_with(CheckArguments arguments, std::string_view setup_data) {
  auto plan = tasks::unpack<CheckPlan>(setup_data);
  prepare_reading(arguments, plan.rules_text);
  return check_labour(std::move(arguments), std::move(plan));
}

}  // namespace gridcheck::cli
