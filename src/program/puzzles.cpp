#include "program/puzzles.hpp"

#include <algorithm>

#include "checks/grid/access.hpp"
#include "program/files.hpp"
#include "program/io/input.hpp"
#include "solver/model.hpp"
#include "tasks/interrupt.hpp"

namespace gridcheck::cli {

using namespace detail;

solver::RulesOf Puzzles::rules_of(const io::ReadOptions& reading) {
  return [game = reading.game, file = reading.file](std::string_view name) {
    io::Shape shape{game, {}, file};
    tasks::Unpacker{name}(shape.box.rows, shape.box.columns);
    return shape.rules();
  };
}

void Puzzles::open(const std::string& path) {
  reader_.reset();
  reader_ = io::open_reader(input_.emplace(path), reading_);
  format_ = std::make_shared<const io::Format>(reader_->format());
  const io::Shape& shape = format_->shape;
  io::in_file(path, [&] {
    // Windows would take long to list, and their Sudoku is no smaller.
    solver::require_solvable_size(
        GridAccess::grid(shape.file ? shape.rules() : Rules::latin(shape.side())));
  });
  empty_ = {tasks::pack(shape.box.rows, shape.box.columns), shape.rules(), {}};
  covered_ = solver::covered_cells(GridAccess::grid(empty_->rules));
  lot_size_ = solver::PuzzleBatch::size_for(empty_->rules);
}

bool Puzzles::read_chunk() {
  tasks::throw_if_interrupted();
  taken_ = 0;
  while (!reader_ || !reader_->next(chunk_)) {
    if (reader_) {
      reader_->finish(reader_->place());
      input_->require_unchanged();
      warn_of_suspects(input_->name(), reader_->place());
      reader_.reset();
    }
    chunk_.lines.clear();
    if (opened_ == paths_.size()) return false;
    open(paths_[opened_++]);
  }
  return true;
}

std::optional<solver::PuzzleBatch> Puzzles::next() {
  if (taken_ == chunk_.boards() && !read_chunk()) return std::nullopt;
  solver::PuzzleBatch batch = *empty_;
  const CompiledRules& grid = GridAccess::grid(batch.rules);
  const Index cells = grid.cell_count();
  const Index count = lesser(lot_size_, chunk_.boards() - taken_);
  batch.puzzles.resize(count * cells);
  const auto copy = [&, alphabet = grid.alphabet()](const auto& all, Index board) {
    const auto* const first = all.data() + (taken_ + board) * cells;
    const auto code_of = [&](std::int64_t cell) {
      return static_cast<solver::Code>(alphabet.code({cell, false}));
    };
    std::transform(first, first + cells, &batch.puzzles[board * cells], code_of);
  };
  const io::Columns& columns = format_->columns;
  for (Index board = 0; board < count; ++board) {
    // Where only some lines have a puzzle beside their board, the others have no givens.
    const auto has_values = [&](const auto& all) {
      const auto first = all.begin() + (taken_ + board) * cells;
      return std::count(first, first + cells, format_->notation.blank()) < cells;
    };
    const bool has_puzzle =
        columns.has_givens &&
        (columns.always_givens || !columns.chosen.empty() || std::visit(has_values, chunk_.givens));
    std::visit([&](const auto& all) { copy(all, board); },
               has_puzzle ? chunk_.givens : chunk_.cells);
    for (Index cell = 0; cell < cells && !grid.cover().is_whole(); ++cell) {
      if (!covered_[cell]) batch.puzzles[board * cells + cell] = 0;
    }
  }
  taken_ += count;
  formats_.push_back(format_);
  return batch;
}

std::shared_ptr<const io::Format> Puzzles::next_format() {
  auto format = std::move(formats_.front());
  formats_.pop_front();
  return format;
}

}  // namespace gridcheck::cli
