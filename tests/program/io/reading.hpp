#pragma once

#include <string>
#include <vector>

#include "program/io/reader.hpp"

using Numbers = std::vector<std::int64_t>;

struct Contents {
  Numbers cells;
  Numbers givens;
  Numbers lines;
  std::string description;
  int wrong_guesses = 0;
  Numbers malformed_lines = {};
  gridcheck::io::ReadPosition::Counts counts = {};

  /// Appends the reader's part.
  void read(gridcheck::io::Reader& reader, std::int64_t lines_before = 0) {
    for (gridcheck::io::Chunk chunk; reader.next(chunk);) {
      for (const auto& malformed : chunk.malformed)
        malformed_lines.push_back(lines_before + chunk.lines[malformed.board]);
      std::visit([&](const auto& more) { cells.insert(cells.end(), more.begin(), more.end()); },
                 chunk.cells);
      std::visit([&](const auto& more) { givens.insert(givens.end(), more.begin(), more.end()); },
                 chunk.givens);
      for (const std::int64_t line : chunk.lines) lines.push_back(lines_before + line);
    }
  }

  bool operator==(const Contents& other) const {
    return cells == other.cells && givens == other.givens && lines == other.lines &&
           malformed_lines == other.malformed_lines && counts.skipped == other.counts.skipped &&
           counts.suspects == other.counts.suspects;
  }
};

inline Contents read_all(const std::string& bytes, const gridcheck::io::ReadOptions& options = {}) {
  gridcheck::io::Input input("in", bytes);
  const auto reader = open_reader(input, options);
  Contents all{{}, {}, {}, describe(reader->format())};
  all.read(*reader);
  reader->finish(reader->place());
  all.counts = reader->place().before;
  return all;
}

/// As ranks would: each part from its guess, unless that is wrong.
inline Contents read_in_parts(gridcheck::io::Reader& reader, Numbers cuts) {
  Contents all;
  gridcheck::io::ReadPosition place;
  cuts.push_back(INT64_MAX);
  for (std::size_t part = 0; part < cuts.size(); ++part) {
    const auto guess = part == 0 ? place : reader.resynchronize(cuts[part - 1], INT64_MAX);
    const bool is_right = guess && same_position(*guess, place);
    all.wrong_guesses += is_right ? 0 : 1;
    reader.select(is_right ? *guess : place, cuts[part]);
    all.read(reader, is_right ? place.before.lines : 0);
    place = is_right ? counted_from(place, reader.place()) : reader.place();
  }
  reader.finish(place);
  all.counts = place.before;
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
