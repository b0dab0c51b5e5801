// The vocabulary of board files: what the user says about one, and what it turned out to be.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gridcheck/rules.hpp>

#include "program/io/notation.hpp"

namespace gridcheck::io {

/// A board of a text file is held whole.
inline constexpr std::int64_t max_text_side = 32768;
/// One such board fills 4 TB.
inline constexpr std::int64_t max_npy_side = std::int64_t{1} << 20;

enum class Game : std::uint8_t { sudoku, latin, x, windoku, file };

struct Box {
  std::int64_t rows = 0;
  std::int64_t columns = 0;
};

struct RulesFile {
  std::string name;
  std::string text;  ///< What another rank needs to make the same rules.
  Rules rules;
};

/// Enough to make the Rules. A Latin square has no boxes, so there `box` only gives the side.
/// Game::file has a `file` in place of a box and a side.
struct Shape {
  Game game = Game::sudoku;
  Box box;
  std::shared_ptr<const RulesFile> file = {};

  std::int64_t side() const { return box.rows * box.columns; }
  Indices extents() const { return file ? file->rules.extents() : Indices(side(), side()); }
  std::int64_t cells() const { return file ? file->rules.cell_count() : side() * side(); }
  std::int64_t rows() const { return file ? cells() / *(file->rules.extents().end() - 1) : side(); }
  Rules rules() const;
};

enum class Layout : std::uint8_t {
  board_lines,     ///< A board a record, among other things: in one piece, or as a field.
  character_rows,  ///< A row a line, a character a cell.
  number_rows,     ///< A row a line, with spaces or a delimiter between the cells.
  number_lines,    ///< A board a line, likewise.
  number_column,   ///< A cell a line.
  npy,
};

/// Where the boards of Layout::board_lines are.
struct Columns {
  std::vector<std::size_t> chosen;  ///< By the user: the board, or the puzzle and its solution.
  std::string others;               ///< Unusual characters that boards may have.
  bool has_givens = false;          ///< Whether any line has a puzzle and its solution,
  bool always_givens = false;       ///< and whether all must.
  bool solution_first = false;
  bool starts_with_words = false;  ///< Lines with boards do, so prose may be one that lost its own.
  bool has_numbers = false;        ///< A field has cells of several characters.
  std::size_t runs_with_pair = 0;
  char delimiter = 0;      ///< If the lines with boards have equally many of one,
  std::size_t fields = 0;  ///< which part so many fields,
  std::string header;      ///< perhaps under this line.
  std::int64_t header_line = 0;
  bool has_only_records = false;   ///< No title stands under it.
  std::vector<std::size_t> found;  ///< Like `chosen`, in the first lines of a table.
  std::string arrays;              ///< The same for an .npz archive, by name.
};

/// What stands around delimited cells.
struct Table {
  std::size_t fields = 0;        ///< In a line; 0 if all are cells.
  std::size_t first = 0;         ///< Of the fields that are cells,
  std::size_t count = 0;         ///< and how many they are.
  std::string header;            ///< A header that looks like cells,
  std::int64_t header_line = 0;  ///< and its line, or 0 if it is one wherever it stands.
};

/// How a file is read or written.
struct Format {
  Shape shape;
  Layout layout = Layout::board_lines;
  Notation notation;
  Columns columns;
  std::optional<std::int64_t> stated_boards;  ///< By a header,
  bool count_may_be_size = false;  ///< which also fits as the side or the order of the boxes.
  Table table = {};
  std::string series = {};  ///< Of the first board's title: see series_of().
  bool skips_sections = false;
  bool has_spacers = false;         ///< A row of empty fields after a board is no row,
  std::int64_t spacers_on_top = 0;  ///< nor are so many at the start and after a title.

  bool has_numbers() const {
    return layout == Layout::board_lines ? columns.has_numbers : layout != Layout::character_rows;
  }
  bool has_rows() const {
    return layout == Layout::number_rows || layout == Layout::character_rows;
  }
  /// From 1: those of the cells, or of the puzzle and its solution. None if lines have no others.
  std::vector<std::size_t> columns_read() const;
  /// Records a board, and cells a record.
  std::int64_t records() const {
    return layout == Layout::number_column ? shape.cells() : has_rows() ? shape.rows() : 1;
  }
  std::int64_t width() const { return shape.cells() / records(); }
};

/// The values of --format.
enum class Syntax : std::uint8_t { any, lines, rows, csv, json, npy };

/// What the user has said. The rest is inferred.
struct ReadOptions {
  Game game = Game::sudoku;
  std::optional<Box> box;
  std::shared_ptr<const RulesFile> file = {};  ///< For Game::file.
  NotationOptions notation = {};
  std::vector<std::string> columns = {};
  std::optional<std::int64_t> memory_limit = {};
  Syntax syntax = Syntax::any;
  bool keeps_malformed = false;  ///< In a Chunk, where otherwise they are an error.
  bool needs_solutions = true;   ///< They are checked against their puzzles, unlike by `solve`.
};

/// Size, boxes, layout, symbols and blank, in one line for people.
std::string describe(const Format& format);

}  // namespace gridcheck::io
