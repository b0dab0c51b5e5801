// A libFuzzer target for the readers. The first byte chooses the options, or the rules reader.
#include <cstdint>
#include <cstdlib>

#include "io/rules/rules_json.hpp"
#include "reading.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridcheck::io;
  if (size == 0) return 0;
  const std::string bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
  ReadOptions options;
  switch (data[0] % 8) {
    case 1:
      options.game = Game::latin;
      break;
    case 2:
      options.box = Box{2, 3};
      break;
    case 3:
      options.notation = {"abcd", "?"};
      break;
    case 4:
      options.columns = {"a", "2"};
      break;
    case 5:
      options.game = Game::file;
      options.file =
          std::make_shared<RulesFile>(RulesFile{"rules", "", gridcheck::Rules::latin(2)});
      break;
    case 6:
      try {
        rules_from_json(bytes);
      } catch (const gridcheck::Error&) {
        return 0;
      }
      return 0;
    default:
      break;
  }
  // Any other exception is a finding, and so is a cut that changes the boards.
  const bool is_accepted = refusal(bytes, options) == "accepted";
  try {
    Input input("in", bytes);
    const auto cut = static_cast<std::int64_t>(1 + bytes.size() * (data[0] / 8) / 32);
    const Contents parts = read_in_parts(*open_reader(input, options), {cut});
    if (!is_accepted || !(parts == read_all(bytes, options))) std::abort();
  } catch (const InputError&) {
    if (is_accepted) std::abort();
  }
  return 0;
}
