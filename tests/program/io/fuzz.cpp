// A libFuzzer target for the readers. The first two bytes choose the options, or another reader.
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "layouts.hpp"
#include "mesh_samples.hpp"
#include "program/io/rules/rules_json.hpp"
#include "reading_parts.hpp"

namespace {

using namespace gridcheck::io;

ReadOptions options_of(std::uint8_t choice) {
  const auto under = [](const gridcheck::Rules& rules) {
    return ReadOptions{Game::file, {}, std::make_shared<RulesFile>(RulesFile{"rules", "", rules})};
  };
  const ReadOptions all[] = {
      {},
      {Game::latin, {}},
      box(2, 3),
      {Game::sudoku, {}, {}, {"abcd", "?"}},
      {Game::sudoku, {}, {}, {}, {"puzzle", "solution"}},
      {Game::sudoku, {}, {}, {}, {"2"}},
      under(gridcheck::Rules::latin(4)),
      under(gridcheck::Rules({3}, gridcheck::Values(-2, 40)).with(gridcheck::lines(0)))};
  ReadOptions options = all[choice % 8];
  options.keeps_malformed = choice / 8 % 2 == 1;
  options.syntax = static_cast<Syntax>(choice / 16 % 6);
  return options;
}

/// Any exception but InputError is a finding, and so is a cut that changes the boards.
void fuzz_boards(const std::string& bytes, const ReadOptions& options, std::int64_t cut) {
  const bool is_accepted = refusal(bytes, options) == "accepted";
  try {
    Input input("in", bytes);
    const auto reader = open_reader(input, options);
    if (!input.size() || is_npz(input)) return;
    const Contents parts = read_in_parts(*reader, {cut});
    if (!is_accepted || !(parts == read_all(bytes, options))) std::abort();
  } catch (const InputError&) {
    if (is_accepted) std::abort();
  }
}

}  // namespace

/// Starts the corpus, which is the last argument, with a file in each layout.
// NOLINTNEXTLINE(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  std::mt19937 random(1);
  int number = 0;
  for (const TextLayout& layout : text_layouts()) {
    std::ofstream(std::string((*arguments)[*count - 1]) + "/layout" + std::to_string(++number))
        << '\0' << '\x10' << layout.header << layout.write(TextBoard(2, random), "1")
        << layout.write(TextBoard(2, random), "2");
  }
  for (const std::string& sample : mesh_samples) {
    std::ofstream(std::string((*arguments)[*count - 1]) + "/mesh" + std::to_string(++number))
        << '\0' << '\x80' << sample;
  }
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const std::string bytes(reinterpret_cast<const char*>(data) + 2, size - 2);
  if (data[1] < 128) {
    fuzz_boards(bytes, options_of(data[0]),
                static_cast<std::int64_t>(1 + bytes.size() * (data[1] % 32) / 32));
    return 0;
  }
  if (data[1] < 176) {
    const std::string alone = mesh_in(bytes);
    const std::string shared = mesh_in(bytes, 2 + data[0] % 4);
    // Of several faults, ranks may meet another first.
    if (alone != shared && (alone.rfind("refused", 0) != 0 || shared.rfind("refused", 0) != 0))
      std::abort();
    return 0;
  }
  if (data[1] < 224) {
    fuzz_ids_and_graphs(data + 2, size - 2);
    return 0;
  }
  try {
    rules_from_json(bytes);
  } catch (const gridcheck::Error&) {
    return 0;
  }
  return 0;
}
