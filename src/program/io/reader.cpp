#include "program/io/reader.hpp"

#include "checks/grid/access.hpp"
#include "core/fail.hpp"

namespace gridcheck::io {
namespace {

constexpr std::size_t start_bytes = 1 << 14;

bool is_graph(Input& input) {
  const std::string start = '\n' + std::string(input.at(0, start_bytes));
  return starts_with(start, "\n%%MatrixMarket") || start.find("\np edge ") != npos ||
         start.find("\np col ") != npos;
}

}  // namespace

void require_valid_givens(const Format& format, const Chunk& chunk, std::size_t first) {
  const auto& file = format.shape.file;
  const auto check = [&](const auto& givens) {
    for (std::size_t i = first; i < givens.size(); ++i) {
      if (format.notation.can_be_given(givens[i])) continue;
      const std::int64_t board = static_cast<std::int64_t>(i) / format.shape.cells();
      const std::int64_t cell = static_cast<std::int64_t>(i) % format.shape.cells();
      if (file && !detail::GridAccess::grid(file->rules).cover().contains(cell)) continue;
      detail::fail("cell {} of {} is {}, but the file has {}", cell + 1,
                   format.layout == Layout::npy
                       ? fmt::format("puzzle {}", chunk.boards_before + board + 1)
                       : "the puzzle",
                   format.notation.spell(givens[i]), format.notation.describe());
    }
  };
  std::visit(check, chunk.givens);
}

std::unique_ptr<Reader> open_reader(Input& input, const ReadOptions& options) {
  input.at(0, start_bytes);  // One read serves all the tests below.
  decode(input);
  if (is_hdf5(input))
    throw InputError(input.name(), "this is an HDF5 file: gridcheck ids reads those");
  const bool is_array = is_npy(input) || is_npz(input);
  if (options.syntax != Syntax::any && is_array != (options.syntax == Syntax::npy))
    throw InputError(input.name(), is_array ? "this is a NumPy file, not text as --format says"
                                            : "this is not a NumPy file, as --format says");
  if (is_array) return is_npy(input) ? open_npy(input, options) : open_npz(input, options);
  if (is_graph(input))
    throw InputError(input.name(), "this is a graph: gridcheck coloring reads those");
  return open_text(input, options);
}

}  // namespace gridcheck::io
