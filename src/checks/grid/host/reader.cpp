#include "checks/grid/host/reader.hpp"

#include <cstring>
#include <type_traits>
#include <utility>

#include "checks/grid/cell_runs.hpp"
#include "checks/grid/decoder.hpp"
#include "checks/grid/host/blocks.hpp"
#include "checks/grid/host/kernels.hpp"
#include "core/prefetch.hpp"
#include "exec/for_each_where.hpp"

namespace gridcheck::detail::host {

namespace {

/// A copy as nested loops, the innermost first. Axes that continue each other are one loop.
struct Loops {
  Loops(const Point& extent, const Point& from_stride, const Point& to_stride) {
    int order[axes];
    int used = 0;
    for (int axis = axes - 1; axis >= 0; --axis) {
      if (extent[axis] == 1) continue;
      int at = used++;
      for (; at > 0 && to_stride[order[at - 1]] > to_stride[axis]; --at) order[at] = order[at - 1];
      order[at] = axis;
    }
    for (int i = 0, last = -1; i < used; ++i) {
      const int axis = order[i];
      if (last >= 0 && from_stride[axis] == from[last] * count[last] &&
          to_stride[axis] == to[last] * count[last]) {
        count[last] *= extent[axis];
        continue;
      }
      count[++last] = extent[axis];
      from[last] = from_stride[axis];
      to[last] = to_stride[axis];
    }
  }

  /// Calls `line(from, to)` with the places at which each innermost loop starts.
  template <class Line>
  void for_each_line(const Line& line) const {
    const Index lines = count[1];
    const Index from_pitch = from[1];
    const Index to_pitch = to[1];
    for (Index d = 0; d < count[4]; ++d) {
      for (Index c = 0; c < count[3]; ++c) {
        for (Index b = 0; b < count[2]; ++b) {
          const Index source = d * from[4] + c * from[3] + b * from[2];
          const Index target = d * to[4] + c * to[3] + b * to[2];
          for (Index a = 0; a < lines; ++a) line(source + a * from_pitch, target + a * to_pitch);
        }
      }
    }
  }

  Point count = unit_extent;
  Point from;
  Point to;
};

template <class Cell, class Code>
struct Decode {
  using Wide = std::conditional_t<(sizeof(Cell) > sizeof(Code)), Cell, Code>;

  explicit Decode(const Decoder& d)
      : low(static_cast<Cell>(d.low)),
        span(static_cast<Cell>(d.span)),
        blank(static_cast<Cell>(d.blank)),
        low_code(static_cast<Wide>(d.low_code)),
        blank_code(static_cast<Wide>(d.blank_code)),
        stray_code(static_cast<Wide>(d.stray_code)) {}

  Code operator()(const char* cells, Index i) const {
    Cell cell = 0;
    std::memcpy(&cell, cells + i * Index{sizeof cell}, sizeof cell);
    const Wide above = static_cast<Cell>(cell - low);
    const Wide code = above <= span ? static_cast<Wide>(above + low_code) : stray_code;
    return static_cast<Code>(static_cast<Wide>(cell) == blank ? blank_code : code);
  }

  /// AVX2 narrows slowly, and GCC would narrow each comparison apart. This narrows once, with the
  /// two numbers that codes have to spare for a stray and for the blank.
  template <Index Length>
  void narrow(const char* __restrict cells, Code* __restrict codes) const {
    using Vector __attribute__((vector_size(32))) = Cell;
    const Vector beyond = Vector{} + static_cast<Cell>(span + 1);
    Cell clamped[Length];
#pragma GCC unroll 16
    for (Index i = 0; i < Length; i += 32 / sizeof(Cell)) {
      Vector some;
      std::memcpy(&some, cells + i * Index{sizeof(Cell)}, sizeof some);
      const Vector above = some - low;
      some = (above < beyond ? above : beyond) | reinterpret_cast<Vector>(some == blank);
      std::memcpy(clamped + i, &some, sizeof some);
    }
    const auto last = static_cast<Code>(span);
    const auto if_low = static_cast<Code>(low_code);
    const auto if_stray = static_cast<Code>(stray_code);
    const auto if_blank = static_cast<Code>(blank_code);
#pragma GCC unroll 1
    for (Index i = 0; i < Length; ++i) {
      const auto above = static_cast<Code>(clamped[i]);
      const Code code = above <= last ? static_cast<Code>(above + if_low) : if_stray;
      codes[i] = above == static_cast<Code>(-1) ? if_blank : code;
    }
  }

  /// A loop of fixed length becomes whole vectors, with no scalar tail.
  template <int Bytes, Index Length>
  void block(const char* __restrict cells, Index ahead, Code* __restrict codes) const {
    for (Index at = 0; at < Length * Index{sizeof(Cell)}; at += 64) prefetch(cells, ahead + at);
    if constexpr (Bytes == 32 && sizeof(Cell) > sizeof(Code) && Length * sizeof(Cell) >= 32)
      return narrow<Length>(cells, codes);
#pragma GCC unroll 1
    for (Index i = 0; i < Length; ++i) codes[i] = (*this)(cells, i);
  }

  /// In the longest blocks that fit a line.
  template <int Bytes, Index Length = 64 / sizeof(Code)>
  void in_blocks(const Loops& loops, const char* cells, Index ahead, Code* codes) const {
    if constexpr (Length > shortest) {
      if (loops.count[0] < Length) return in_blocks<Bytes, Length / 2>(loops, cells, ahead, codes);
    }
    constexpr Index size = sizeof(Cell);
    const Index last = loops.count[0] - Length;  // The last block overlaps.
    loops.for_each_line([&](Index from, Index to) {
      for (Index i = 0; i < last; i += Length)
        block<Bytes, Length>(cells + (from + i) * size, ahead, codes + to + i);
      block<Bytes, Length>(cells + (from + last) * size, ahead, codes + to + last);
    });
  }

  static constexpr Index shortest = sizeof(Code) == 1 ? 8 : 16 / sizeof(Code);

  Cell low;
  Wide span, blank, low_code, blank_code, stray_code;
};

/// Gathers the cells whose codes follow each other, and decodes those in vectors.
template <class Cell, class Code>
void decode_strided(const Decoder& decoder, const Loops& loops, const char* cells, Code* codes) {
  constexpr Index size = sizeof(Cell);
  constexpr Index most = 512;
  const Index length = loops.count[0];
  const Index from_step = loops.from[0] * size;
  // Along a face of a patch each cell has a cache line of its own.
  const Index next = loops.count[1] > 1 ? loops.from[1] * size : 32 * from_step;
  if (length <= 3 || loops.to[0] != 1) {
    const Decode<Cell, Code> code(decoder);
    return loops.for_each_line(
        [=, step = loops.from[0], to_step = loops.to[0]](Index from, Index to) {
          for (Index i = 0; i < length; ++i) {
            prefetch(cells, (from + i * step) * size + next);
            codes[to + i * to_step] = code(cells, from + i * step);
          }
        });
  }
  Cell raw[most];
  Index first = 0;
  Index held = 0;
  const auto flush = [&] {
    const auto decode = [&, from = reinterpret_cast<const char*>(raw), to = codes + first,
                         count = held](auto) {
      const Decode<Cell, Code> code(decoder);
      for (Index i = 0; i < count; ++i) to[i] = code(from, i);
    };
    std::exchange(held, 0) >= 16 ? vectorized(decode) : decode(0);
  };
  loops.for_each_line([&](Index from, Index to) {
    for (Index done = 0, count = 0; done < length; done += count) {
      if (held == most || to + done != first + held) flush();
      if (held == 0) first = to + done;
      count = lesser(length - done, most - held);
      const char* cell = cells + from * size + done * from_step;
      Cell* __restrict const into = raw + held;
#pragma GCC unroll 4
      for (Index i = 0, n = count, step = from_step, ahead = next; i < n; ++i) {
        prefetch(cell, i * step + ahead);
        std::memcpy(into + i, cell + i * step, size);
      }
      held += count;
    }
  });
  flush();
}

template <class Cell, class Code>
void decode_as(const Decoder& decoder, const Loops& loops, const char* cells, Index ahead,
               Code* codes) {
  const Index length = loops.count[0];
  if (loops.from[0] != 1 || loops.to[0] != 1 || length < Decode<Cell, Code>::shortest)
    return decode_strided<Cell>(decoder, loops, cells, codes);
  // Far enough on a stream to hide the latency of memory.
  constexpr Index stream = 2048;
  const Index line_bytes = length * Index{sizeof(Cell)};
  if (ahead == 0 && line_bytes < stream && loops.count[1] > 1)
    ahead = std::clamp<Index>(stream / line_bytes, 4, 16) * loops.from[1] * Index{sizeof(Cell)};
  if (ahead == 0) ahead = stream;
  vectorized([&](auto bytes) {
    Decode<Cell, Code>(decoder).template in_blocks<bytes>(loops, cells, ahead, codes);
  });
}

/// Returns how many of the members are in the run.
template <class Cell, class Code>
Index read_run(const CellRun run, const Index* members, Index count, Code* codes) {
  constexpr Index most = 256;
  const auto* const cells =
      static_cast<const char*>(run.tile->data) + run.index * Index{sizeof(Cell)};
  const Index step = run.stride * Index{sizeof(Cell)};
  const Index last = run.first + run.count - 1;
  const Decoder decoder(*run.tile);
  return vectorized([=](auto) {
    const Decode<Cell, Code> code(decoder);
    Index done = 0;
    for (Index size = most; size == most; done += size) {
      Cell raw[most];
      const Index* const next = members + done;
      const Index end = lesser(most, count - done);
      const auto copy = [&](Index i) {
        std::memcpy(raw + i, cells + (next[i] - run.first) * step, sizeof(Cell));
      };
      for (size = 0; size + 16 <= end; size += 16) {
        prefetch(next, size + 2 * most);
        prefetch(next, size + 2 * most + 8);
        Index outside = 0;  // In its sign, which vectors of any processor can compute.
#pragma GCC unroll 1
        for (Index i = 0; i < 16; ++i)
          outside |= (next[size + i] - run.first) | (last - next[size + i]);
        if (outside < 0) break;
#pragma GCC unroll 16
        for (Index i = size; i < size + 16; ++i) copy(i);
      }
      for (; size < end && run.has(next[size]); ++size) copy(size);
      for (Index i = 0; i < size; ++i)
        codes[done + i] = code(reinterpret_cast<const char*>(raw), i);
    }
    return done;
  });
}

template <int Size, class Cell>
bool are_distinct_values(const Decoder& decoder, const char* cells, Index rows) {
  return vectorized([=, low = static_cast<Cell>(decoder.low)](auto) {
    Cell repeats = 0;
    Cell highest = 0;
    for (Index row = 0; row < rows; ++row) {
      Cell own[Size];
#pragma GCC unroll 4
      for (int j = 0; j < Size; ++j) {
        std::memcpy(own + j, cells + (row * Size + j) * Index{sizeof(Cell)}, sizeof(Cell));
        highest = std::max(highest, static_cast<Cell>(own[j] - low));
#pragma GCC unroll 4
        for (int i = 0; i < j; ++i) repeats |= own[i] == own[j] ? 1 : 0;
      }
    }
    return repeats == 0 && highest <= decoder.span;
  });
}

}  // namespace

bool has_distinct_rows(const Tile& tile, const Region& part, bool column_major, Index size) {
  const Loops loops(part.extent, tile.stride, dense_strides(part.extent, column_major));
  const Decoder decoder(tile);
  if (loops.from[0] != 1 || loops.count[1] > 1 || decoder.low_code == decoder.stray_code)
    return false;
  return with_unsigned(size_of(tile.type), [&](auto cell) {
    using Cell = decltype(cell);
    const auto test = size == 2   ? are_distinct_values<2, Cell>
                      : size == 3 ? are_distinct_values<3, Cell>
                                  : are_distinct_values<4, Cell>;
    return test(decoder, tile.address(part.offset), part.size() / size);
  });
}

template <class Code>
void decode(const Tile& tile, const Region& part, Code* codes, const Point& stride, Index ahead) {
  const Loops loops(part.extent, tile.stride, stride);
  with_unsigned(size_of(tile.type), [&](auto cell) {
    decode_as<decltype(cell)>(Decoder(tile), loops, tile.address(part.offset), ahead, codes);
  });
}

template <class Code>
void read_members(const Tiles& tiles, const Point& extent, Index board, const Index* members,
                  Index count, Code* codes) {
  CellRun run;
  for (Index done = 0; done < count;) {
    run = run_with(tiles, extent, board, members[done], run.tile);
    if (run.tile == nullptr) {
      while (done < count && run.has(members[done])) codes[done++] = 0;
    } else if (done + 3 >= count || !run.has(members[done + 3])) {
      const Tile& tile = *run.tile;
      for (; done < count && run.has(members[done]); ++done) {
        const Index index = run.index + (members[done] - run.first) * run.stride;
        codes[done] = static_cast<Code>(tile.alphabet.code(load(tile.data, tile.type, index)));
      }
    } else {
      done += with_unsigned(size_of(run.tile->type), [&](auto cell) {
        return read_run<decltype(cell)>(run, members + done, count - done, codes + done);
      });
    }
  }
}

#define GRIDCHECK_READERS_OF(Code)                                                               \
  template void decode<Code>(const Tile&, const Region&, std::add_pointer_t<Code>, const Point&, \
                             Index);                                                             \
  template void read_members<Code>(const Tiles&, const Point&, Index, const Index*, Index,       \
                                   std::add_pointer_t<Code>)
GRIDCHECK_READERS_OF(std::uint8_t);
GRIDCHECK_READERS_OF(std::uint16_t);
GRIDCHECK_READERS_OF(std::uint32_t);
GRIDCHECK_READERS_OF(std::uint64_t);

void write_marks(const Tiles& tiles, const Region& region, const std::uint8_t* marks,
                 const Point& stride) {
  tiles.for_each(region, [&](const MaskedTile& tile, const Region& part) {
    if (tile.mask == nullptr) return;
    const Loops loops(part.extent, tile.mask_stride, stride);
    std::uint8_t* const mask = tile.mark_of(part.offset);
    const std::uint8_t* const first = marks + dot(part.offset - region.offset, stride);
    loops.for_each_line([&, length = loops.count[0], step = loops.from[0], own = loops.to[0]](
                            Index to, Index from) {
      // Another thread may mark the same cells, so an unset mark must not be written back.
      vectorized([=](auto) {
        for_each_where<std::uint32_t>(
            length, [=](Index i) { return first[from + i * own] != 0; },
            [=](Index i) { *static_cast<volatile std::uint8_t*>(mask + to + i * step) = 1; });
      });
    });
  });
}

void write_places(const Point& extent, const Point& stride, bool column_major,
                  std::uint32_t* places) {
  const Loops loops(extent, stride, dense_strides(extent, column_major));
  loops.for_each_line([&, length = loops.count[0], step = loops.from[0]](Index from, Index to) {
    for (Index i = 0; i < length; ++i) places[to + i] = static_cast<std::uint32_t>(from + i * step);
  });
}

void pack_codes(const Space& space, const Tiles& tiles, const PieceList& pieces, int bytes,
                void* codes) {
  static const std::string label = "gridcheck::pack";
  const auto region_of = [&](Index i) { return pieces.pieces[i].region; };
  const auto shape_of = [&](const Region& region) {
    return contiguous_shape(region.extent, 65536, pieces.column_major);
  };
  BlockQueue queue(pieces.count, region_of, shape_of, pieces.column_major,
                   workers_for(space, pieces.points));
  queue.share(space, label, [&](int /*worker*/) {
    queue.drain([&](Index i, const Region& block) {
      const Piece& piece = pieces.pieces[i];
      const Point stride = dense_strides(piece.region.extent, pieces.column_major);
      const Index first =
          piece.end - piece.region.size() + dot(block.offset - piece.region.offset, stride);
      with_unsigned(bytes, [&](auto code) {
        read_codes(tiles, block, static_cast<decltype(code)*>(codes) + first, stride);
      });
    });
  });
}

}  // namespace gridcheck::detail::host
