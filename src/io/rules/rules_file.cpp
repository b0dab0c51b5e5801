#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "io/input_error.hpp"
#include "io/rules/rules_json.hpp"

namespace gridcheck::io {

RulesFile read_rules_file(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) throw std::system_error(errno, std::generic_category(), path + ": cannot open");
  std::string text;
  std::array<char, 1 << 16> block{};
  // It may be an endless pipe. Just over the limit is enough to be refused.
  while (text.size() <= max_rules_bytes && std::feof(file.get()) == 0) {
    text.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) {
      throw std::system_error(errno, std::generic_category(), path + ": cannot read");
    }
  }
  try {
    return {path, text, rules_from_json(text)};
  } catch (const Error& error) {
    throw InputError(path, error.what());
  }
}

}  // namespace gridcheck::io
