#pragma once

#include <string>
#include <vector>

#include "io/input_error.hpp"
#include "io/reader.hpp"

using Numbers = std::vector<std::int64_t>;

struct Contents {
  Numbers cells;
  Numbers givens;
  Numbers lines;
  std::string description;
};

inline Contents read_all(const std::string& bytes, const gridcheck::io::ReadOptions& options = {}) {
  gridcheck::io::Input input("in", bytes);
  const auto reader = open_reader(input, options);
  Contents all{{}, {}, {}, describe(reader->format())};
  for (gridcheck::io::Chunk chunk; reader->next(chunk);) {
    std::visit(
        [&](const auto& cells) { all.cells.insert(all.cells.end(), cells.begin(), cells.end()); },
        chunk.cells);
    all.givens.insert(all.givens.end(), chunk.givens.begin(), chunk.givens.end());
    all.lines.insert(all.lines.end(), chunk.lines.begin(), chunk.lines.end());
  }
  reader->finish(reader->place());
  return all;
}

/// The message of the error, or "accepted".
inline std::string refusal(const std::string& bytes,
                           const gridcheck::io::ReadOptions& options = {}) {
  try {
    read_all(bytes, options);
  } catch (const gridcheck::io::InputError& error) {
    return error.what();
  }
  return "accepted";
}

inline gridcheck::io::ReadOptions box(std::int64_t rows, std::int64_t columns) {
  return {gridcheck::io::Game::sudoku, gridcheck::io::Box{rows, columns}};
}
