#include "program/check_plan.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "program/io/input.hpp"
#include "program/io/npy/passes.hpp"
#include "program/io/reader.hpp"
#include "program/option_values.hpp"
#include "tasks/retry.hpp"

namespace gridcheck::cli {
namespace {

constexpr std::int64_t least_shared_bytes = 1 << 16;

std::int64_t part_bytes(std::int64_t size) {
  if (const char* text = std::getenv("GRIDCHECK_PART_BYTES"))
    return parse_count("GRIDCHECK_PART_BYTES", text, 1);
  return std::clamp<std::int64_t>(size / 4096, 1 << 22, 1 << 24);
}

FilePlan plan_file(const std::string& path, const CheckArguments& arguments) {
  const io::ReadOptions& reading = arguments.reading;
  FilePlan file{path};
  std::error_code unknown;
  if (path == "-" || std::filesystem::is_other(path, unknown)) return file;
  io::Input input(path);
  file.size = input.size().value_or(0);
  file.modified = input.modified();
  if (file.size == 0) return file;
  if (io::is_npy(input) &&
      (reading.syntax == io::Syntax::any || reading.syntax == io::Syntax::npy)) {
    const io::NpyArray array(input, reading);
    if (io::Passes::suit(array.format().shape, arguments.memory_limit())) {
      file.way = FilePlan::Way::passes;
      const auto count = [&] { return io::Passes(array, arguments.memory_limit()).count(); };
      file.tasks = array.all().extent[0] * io::in_file(path, count);
      return file;
    }
  }
  file.tasks = detail::divide_up(file.size, part_bytes(file.size));
  if (file.tasks > 1 || !arguments.checkpoint.empty() ||
      (arguments.files.size() > 1 && file.size >= least_shared_bytes))
    file.way = FilePlan::Way::parts;
  return file;
}

}  // namespace

void FilePlan::require_same(const io::Input& input) const {
  if (size > 0 && (input.size() != size || input.modified() != modified))
    throw std::system_error(ESTALE, std::generic_category(), path + ": it changed during the run");
}

const FilePlan& CheckPlan::file_of(std::int64_t task) const {
  const auto has_begun = [&](const FilePlan& file) { return file.first_task <= task; };
  return *(std::partition_point(files.begin(), files.end(), has_begun) - 1);
}

CheckPlan plan_check(const CheckArguments& arguments) {
  CheckPlan plan{{}, arguments.rules_text()};
  for (const std::string& path : arguments.files) {
    FilePlan file = tasks::with_retries([&](int) { return plan_file(path, arguments); });
    file.first_task = plan.files.empty() ? 0 : plan.tasks();
    plan.files.push_back(std::move(file));
  }
  return plan;
}

}  // namespace gridcheck::cli
