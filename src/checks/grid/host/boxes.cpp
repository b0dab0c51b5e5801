// Lines and boxes. Their cost is cache misses, so a thread finishes a few groups at a time, and
// reads them in the way that suits their shape.
#include <algorithm>
#include <cassert>

#include "checks/grid/host/vector_kernels.hpp"
#include "checks/grid/host/worker.hpp"

namespace gridcheck::detail::host {

namespace {

enum class Reading {
  blocks,    ///< Small boxes: many are decoded together.
  strips,    ///< Thin ones, such as columns: some that lie side by side are transposed.
  in_place,  ///< Wide or huge ones: each is decoded in chunks.
};

Reading reading_for(const Team& team) {
  const Index size = team.family.largest;
  const Index width = team.family.shape[team.sizes.axis];
  if (size <= most_compared) return Reading::blocks;
  // A long line may be mostly a gap, which this skips.
  if (team.job.workspace.request.has_gaps()) return Reading::in_place;
  if (team.strip_width >= width) return Reading::strips;
  const bool is_wide = width >= WorkerSizes::shortest_run && width < size && size > 256;
  return size <= team.sizes.block / 4 && !is_wide ? Reading::blocks : Reading::in_place;
}

template <class Code>
class BoxChecker : public Worker<Code> {
  using Base = Worker<Code>;
  using Base::codes_, Base::counter_, Base::family_, Base::places_, Base::sizes_, Base::spare_,
      Base::team_, Base::tiles_;
  using typename Base::Take;

 public:
  BoxChecker(Team& team, std::byte* memory, Reading reading)
      : Base(team, memory), reading_(reading) {}

  void check(const Region& boxes) {
    this->found_.turn_to(boxes.offset[0]);
    if (reading_ == Reading::blocks) return check_block(boxes);
    if (reading_ == Reading::strips) return check_strip(boxes);
    for (Index n = 0, count = boxes.size(); n < count; ++n)
      check_in_place(boxes.point(n, team_.column_major));
  }

 private:
  /// Where each box starts in a block of this extent, and where its cells are from there.
  void find_places(const Point& extent, const Point& stride) {
    if (extent == placed_) return;
    placed_ = extent;
    write_places(extent, cells_of(stride, family_.shape).offset, team_.column_major, places_);
    write_places(family_.shape, stride, team_.column_major, places_ + sizes_.block);
    const Index count = volume(extent);
    step_ = count > 1 ? places_[1] : 1;
    for (Index i = 0; i < count && step_ != 0; ++i) step_ = places_[i] == i * step_ ? step_ : 0;
  }

  /// After a failure, the next blocks are likely to fail too, and are not tried.
  bool is_cleared_in_place(const Region& cells) {
    const Index size = family_.largest;
    if (size < 2 || size > 4 || family_.shape[sizes_.axis] != size || family_.sums != nullptr ||
        family_.bounds.at_least > 0 || family_.bounds.at_most < 1 || --untried_ >= 0)
      return false;
    const Tile* const tile = tiles_.find(cells.offset, nullptr);
    const bool is_cleared = tile != nullptr && tile->region.contains(cells) &&
                            has_distinct_rows(*tile, cells, team_.column_major, size);
    untried_ = is_cleared ? 0 : 7;
    return is_cleared;
  }

  void check_block(const Region& boxes) {
    const Region cells = cells_of(boxes, family_.shape);
    assert(cells.size() <= sizes_.block);
    if (is_cleared_in_place(cells)) return;
    const Point stride = dense_strides(cells.extent, team_.column_major);
    if (team_.job.workspace.request.has_gaps()) std::fill_n(codes_, cells.size(), 0);
    read_codes(tiles_, cells, codes_, stride);
    this->note(codes_, cells.size());
    find_places(boxes.extent, stride);

    const std::uint32_t* const pattern = places_ + sizes_.block;
    const Index size = family_.largest;
    const auto number = [&](Index first, Index count, Index* numbers) {
      this->number_anchors(boxes, 0, first, count, numbers);
    };
    const auto cell_of = [&](Index box, Index member) {
      return cells.point(places_[box] + pattern[member], team_.column_major);
    };
    if (size <= most_compared) {
      return this->compare(codes_, places_, step_, pattern,
                           {static_cast<int>(size), boxes.size(), number, cell_of,
                            family_.number(boxes.offset), !team_.column_major});
    }
    auto* const numbers = reinterpret_cast<Index*>(this->third_);
    number(0, boxes.size(), numbers);
    for (Index box = 0, count = boxes.size(); box < count; ++box) {
      const Code* codes = codes_ + places_[box];
      if (pattern[size - 1] != size - 1) {
        Code* __restrict const lined_up = spare_;
        for (Index i = 0; i < size; ++i) lined_up[i] = codes[pattern[i]];
        codes = spare_;
      }
      counter_.check(numbers[box], size, [&](Take take) {
        take(codes, size, [&](Index member) { return cell_of(box, member); });
      });
    }
  }

  void check_strip(const Region& boxes) {
    const int axis = sizes_.axis;
    const Region cells = cells_of(boxes, family_.shape);
    const Region starts = cells.along(axis, cells.offset[axis], cells.offset[axis] + 1);
    Code* const strip = reinterpret_cast<Code*>(this->rest_) + sizes_.band() * team_.strip_width;
    transpose(cells, starts, strip);
    const Index width = family_.shape[axis];
    const Index lines = starts.size();
    for (Point box = boxes.offset; box[axis] < boxes.end(axis); ++box[axis]) {
      const Index first = (box[axis] - boxes.offset[axis]) * width;
      for (Index column = first; column < first + width; ++column)
        this->note(strip + column * sizes_.pitch, lines);
      counter_.check(family_.number(box), family_.largest, [&](Take take) {
        for (Index column = first; column < first + width; ++column) {
          take(strip + column * sizes_.pitch, lines, [&](Index line) {
            Point cell = starts.point(line, team_.column_major);
            cell[axis] += column;
            return cell;
          });
        }
      });
    }
  }

  /// Afterwards each column of the cells is one line of the strip.
  void transpose(const Region& cells, const Region& starts, Code* strip) {
    const int axis = sizes_.axis;
    const Index width = round_up(cells.extent[axis], 16);
    assert(width <= team_.strip_width && round_up(starts.size(), sizes_.band()) <= sizes_.pitch);
    const Index band = sizes_.band();
    Code* const lines = reinterpret_cast<Code*>(this->rest_);
    const Piece piece{starts, starts.size(), -1};
    const PieceList list{&piece, 1, piece.end, team_.column_major};
    for (Index done = 0; done < piece.end; done += band) {
      list.for_each_line(done, lesser(done + band, piece.end), [&](const Piece&, const Line& line) {
        Region some{line.first, unit_extent};
        Point stride;
        for (int other = 0; other < axes; ++other) {
          some.extent[other] += line.step[other] * (line.length - 1);
          stride[other] = width;
        }
        some.extent[axis] = cells.extent[axis];
        stride[axis] = 1;
        read_codes(tiles_, some, lines + (line.number - done) * width, stride);
      });
      vector_kernels().transpose(sizeof(Code), lines, band, width, strip + done, sizes_.pitch);
    }
  }

  void check_in_place(const Point& box) {
    const Region cells = cells_of(box, family_.shape);
    Index held = cells.size();
    if (team_.job.workspace.request.has_gaps()) {
      held = 0;
      tiles_.for_each(cells, [&](const Tile&, const Region& part) { held += part.size(); });
    }
    // Short turns of reading and counting let the prefetches of one overlap the other.
    const Index turn = lesser(sizes_.block, 2048);
    counter_.check(family_.number(box), held, [&](Take take) {
      tiles_.for_each(cells, [&](const Tile& tile, const Region& part) {
        // The next boxes lie beside a narrow one, so that is where to prefetch.
        const Index width = part.extent[sizes_.axis] * size_of(tile.type);
        const Index ahead = width < 1024 && width < part.size() ? greater(2 * width, 256) : 0;
        for_each_chunk(part, turn, team_.column_major, [&](const Region& chunk) {
          decode(tile, chunk, codes_, dense_strides(chunk.extent, team_.column_major), ahead);
          this->note(codes_, chunk.size());
          take(codes_, chunk.size(), [&](Index i) { return chunk.point(i, team_.column_major); });
        });
      });
    });
  }

  Reading reading_;
  Point placed_;
  Index step_ = 0;
  Index untried_ = 0;
};

}  // namespace

bool check_boxes(const GroupJob& job) {
  static const std::string compared = "gridcheck::boxes::compare";
  static const std::string labels[] = {"gridcheck::boxes::table::blocks",
                                       "gridcheck::boxes::table::strips",
                                       "gridcheck::boxes::table::in_place"};
  Team team(job);
  const Reading reading = reading_for(team);
  const Index size = team.family.largest;
  const auto shape_of = [&](const Region& boxes) {
    if (reading != Reading::strips)
      return contiguous_shape(boxes.extent, team.sizes.block / size, team.column_major);
    Point shape = unit_extent;
    shape[team.sizes.axis] = team.strip_width / team.family.shape[team.sizes.axis];
    return shape;
  };
  return with_unsigned(team.sizes.code, [&](auto code) {
    return team.run<BoxChecker<decltype(code)>>(
        size <= most_compared ? compared : labels[static_cast<int>(reading)], shape_of, reading);
  });
}

}  // namespace gridcheck::detail::host
