#include "grid/pieces.hpp"

#include "exec/cell_reader.hpp"
#include "exec/launch.hpp"
#include "grid/screens/decoder.hpp"
#include "grid/screens/screens.hpp"

namespace gridcheck::detail {

namespace {

/// From so many cells on, a piece is worth a launch of the faster kernel for single tiles.
constexpr Index large_piece = 1 << 15;

template <class Bits, class Code>
struct CopyPieces {
  Tile tile;
  DeviceDecoder<Bits> decoder;
  char* buffer;
  bool column_major;
  bool packs;
  const Piece* pieces;
  Index count;
  Index length;

  KOKKOS_FUNCTION void operator()(Index run) const {
    Index number = 0;
    for (Index above = count; above - number > 1;) {
      const Index middle = number + (above - number) / 2;
      (pieces[middle - 1].end_run <= run ? number : above) = middle;
    }
    const Piece& piece = pieces[number];
    Code* const codes = reinterpret_cast<Code*>(buffer + piece.first_byte);
    Index next = (run - (number > 0 ? pieces[number - 1].end_run : 0)) * length;
    for (const Index end = lesser(next + length, piece.cells.size()); next < end;) {
      // The place of the next code in the tile, and what is left of its line.
      Index place = tile.index(piece.cells.offset);
      Index stride = 0;
      Index left = 0;
      Index rest = next;
      for (int i = 0; i < axes; ++i) {
        const int axis = column_major ? i : axes - 1 - i;
        const Index extent = piece.cells.extent[axis];
        if (extent == 1) continue;
        place += rest % extent * tile.stride[axis];
        if (left == 0) stride = tile.stride[axis];
        if (left == 0) left = extent - rest % extent;
        rest /= extent;
      }
      const Index line = lesser(greater(left, 1), end - next);
      copy(static_cast<Bits*>(const_cast<void*>(tile.data)) + place, stride, codes + next, line);
      next += line;
    }
  }

  KOKKOS_FUNCTION void copy(Bits* cells, Index stride, Code* codes, Index line) const {
    const DeviceDecoder<Bits> mine = decoder;
    if (packs) {
      for (Index i = 0; i < line; ++i) codes[i] = static_cast<Code>(mine.code(cells[i * stride]));
    } else {
      for (Index i = 0; i < line; ++i) cells[i * stride] = static_cast<Bits>(codes[i]);
    }
  }
};

}  // namespace

PieceCopier::PieceCopier(Arena& arena, const Tile& tile, char* buffer, bool column_major,
                         Direction direction, Index pieces)
    : arena_(arena),
      frame_(arena),
      tile_(tile),
      buffer_(buffer),
      column_major_(column_major),
      direction_(direction),
      pieces_(arena.take<Piece>(lesser(pieces, Piece::per_launch))) {}

void PieceCopier::add(const Region& cells, Index first_byte) {
  if (cells.size() >= large_piece) {
    const Tile codes = tile_of_codes(buffer_ + first_byte, cells, tile_.alphabet, column_major_);
    const bool packs = direction_ == Direction::pack;
    return copy_codes(arena_.space(), packs ? tile_ : codes, cells, packs ? codes : tile_);
  }
  Piece* const pieces = arena_.host(pieces_);
  const Index before = count_ > 0 ? pieces[count_ - 1].end_run : 0;
  pieces[count_] = {cells, first_byte,
                    before + divide_up(cells.size(), run_length(arena_.space()))};
  if (++count_ == Piece::per_launch) flush();
}

void PieceCopier::flush() {
  static const std::string label = "gridcheck::copy_codes::pieces";
  if (count_ == 0) return;
  const Space& space = arena_.space();
  const Index runs = arena_.host(pieces_)[count_ - 1].end_run;
  arena_.upload(pieces_, count_);
  const auto launch = [&](auto bits, auto code) {
    using Bits = decltype(bits);
    const CopyPieces<Bits, decltype(code)> kernel{tile_,
                                                  DeviceDecoder<Bits>(tile_),
                                                  buffer_,
                                                  column_major_,
                                                  direction_ == Direction::pack,
                                                  pieces_,
                                                  count_,
                                                  run_length(space)};
    on(space, runs * kernel.length,
       [&](const auto& exec) { Kokkos::parallel_for(label, range(exec, runs), kernel); });
  };
  device::with_bits_of(tile_.type, [&](auto bits) {
    code_bytes(tile_.alphabet.size) == 2 ? launch(bits, std::uint16_t{})
                                         : launch(bits, std::uint32_t{});
  });
  space.fence();  // The pieces may be written again.
  count_ = 0;
}

}  // namespace gridcheck::detail
