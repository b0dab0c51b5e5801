#include "program/files.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "core/text.hpp"
#include "program/io/output_file.hpp"
#include "program/io/rules/rules_json.hpp"

namespace gridcheck::cli {

void prepare_reading(FileArguments& arguments) {
  for (const std::string& file : arguments.files) io::refuse_to_overwrite(file, arguments.output);
  io::refuse_to_overwrite(arguments.rules_path, arguments.output);
  io::ReadOptions& reading = arguments.reading;
  const io::NotationOptions& notation = reading.notation;
  if (notation.blank && notation.blank->size() == 1 &&
      notation.symbols.find(*notation.blank) != std::string::npos) {
    throw std::invalid_argument("--blank is one of the --symbols");
  }
  if (reading.game != io::Game::file) return;
  if (reading.box) throw std::invalid_argument("--box does not go with a rules file");
  if (!reading.notation.symbols.empty() || reading.notation.blank) {
    throw std::invalid_argument("--symbols and --blank do not go with a rules file");
  }
  reading.file = std::make_shared<const io::RulesFile>(io::read_rules_file(arguments.rules_path));
}

void prepare_reading(FileArguments& arguments, const std::string& rules_text) {
  if (arguments.reading.game != io::Game::file) return;
  arguments.reading.file = std::make_shared<const io::RulesFile>(
      io::RulesFile{arguments.rules_path, rules_text, io::rules_from_json(rules_text)});
}

void warn_of_suspects(const std::string& file, const io::ReadPosition& end) {
  const std::int64_t more = end.before.suspects - 1;
  if (more < 0) return;
  fmt::print(stderr,
             "gridcheck: {}:{}: warning: a comment or section seems to hold a board, and is not "
             "checked{}\n",
             detail::printable(file), end.before.first_suspect,
             more > 0 ? "; likewise in " + detail::counted(more, "later line") : "");
}

}  // namespace gridcheck::cli
