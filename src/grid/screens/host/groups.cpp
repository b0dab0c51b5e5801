// The screen for the boxes of a large grid. Its cost is cache misses, so it finishes one group at a
// time in a table of one byte a value, and reaches thin groups through transposed strips.
#include <atomic>
#include <cstring>

#include "grid/plan/sizes.hpp"
#include "grid/screens/host/code_reader.hpp"
#include "grid/screens/variants.hpp"

namespace gridcheck::detail::host {

namespace {

using Sizes = GroupScreenSizes;

constexpr Index cells_per_task = 16384;

/// Boxes cut into tasks: rows of neighbours along the axis of memory. Those along that axis follow
/// each other, as their cells do.
struct GroupTasks {
  Region groups;
  int axis = 0;
  Index per_task = 1;

  Index along() const { return divide_up(groups.extent[axis], per_task); }
  Index count() const { return along() * groups.along(axis, 0, 1).size(); }

  Region operator[](Index task) const {
    const Region row{groups.along(axis, 0, 1).point(task / along()), {{1, 1, 1, 1, 1}}};
    const Index first = groups.offset[axis] + task % along() * per_task;
    return row.along(axis, first, lesser(first + per_task, groups.end(axis)));
  }
};

/// How a job is shared among threads, and how they read it.
struct StripLayout {
  StripLayout(const GroupScreen& job, Index bytes, int threads)
      : tasks{intersect(job.groups, boxes_touching(job.cells, job.shape)),
              job.tile.fastest_axis(job.cells.extent)} {
    const Sizes sizes{job.tile.alphabet.size};
    const Point part = intersect({{}, job.shape}, {{}, job.cells.extent}).extent;
    const int axis = tasks.axis;
    const Index worthwhile = divide_up(tasks.groups.size() * volume(part) + 1, cells_per_task);
    workers = static_cast<int>(lesser(lesser(threads, worthwhile), bytes / sizes.least()));
    worker_bytes = sizes.least();
    tasks.per_task = greater(1, cells_per_task / greater(1, volume(part)));

    const Index lines = volume(part) / greater(1, part[axis]);
    if (part[axis] < Sizes::shortest_run && lines >= 16 && tasks.groups.extent[axis] > 1) {
      // Fewer threads with strips beat more without.
      const Index narrowest = sizes.least() + 32 * sizes.strip_column(lines);
      if (narrowest <= bytes) workers = static_cast<int>(lesser(workers, bytes / narrowest));
      const Index fitting = (bytes / workers - sizes.least()) / sizes.strip_column(lines);
      const Index width = lesser(sizes.strip_width(lines), fitting / 32 * 32);
      if (width >= job.shape[axis]) {
        strip_width = width;
        pitch = Sizes::pitch(lines);
        tasks.per_task = width / job.shape[axis];
        worker_bytes += width * sizes.strip_column(lines);
      }
    }
  }

  GroupTasks tasks;
  int workers = 1;
  Index worker_bytes = 0;
  Index strip_width = 0;  ///< 0 if groups are read where they lie.
  Index pitch = 0;
};

template <class Code>
class Worker {
 public:
  Worker(const Kernels& kernels, const GroupScreen& job, const StripLayout& layout,
         std::uint8_t* memory)
      : kernels_(kernels),
        job_(job),
        layout_(layout),
        reader_(kernels, job.tile),
        sizes_{job.tile.alphabet.size},
        marks_(memory),
        buffer_(reinterpret_cast<Code*>(memory + sizes_.marks())),
        band_(buffer_ + Sizes::buffer_codes),
        strip_(band_ + Sizes::band * layout.strip_width) {
    std::memset(marks_, 0, sizes_.marks());
  }

  void screen(const Region& groups) {
    const int axis = layout_.tasks.axis;
    const Region cells = intersect(cells_of(groups, job_.shape), job_.cells);
    if (layout_.strip_width > 0) transpose(cells);
    for (Point group = groups.offset; group[axis] < groups.end(axis); ++group[axis]) {
      const Region part = intersect(cells_of(group, job_.shape), cells);
      const Seen before = seen_;
      if (layout_.strip_width > 0) {
        mark_from_strip(part, part.offset[axis] - cells.offset[axis]);
      } else {
        mark_in_place(part);
      }
      const Index strays = job_.needs_all_values ? 0 : seen_.faults - before.faults;
      finish(job_.groups.number(group), part.size() - (seen_.blanks - before.blanks) - strays);
    }
  }

  const Seen& seen() const { return seen_; }

 private:
  void mark(const Code* codes, Index count) {
    const auto stray = static_cast<Code>(job_.tile.alphabet.stray_code());
    seen_ += kernels_.of<Code>().mark(codes, count, stray, marks_);
  }

  /// Short turns of reading and marking let the prefetches of one overlap the other.
  void mark_in_place(const Region& part) {
    constexpr Index turn = Sizes::buffer_codes;
    const int axis = job_.tile.fastest_axis(part.extent);
    const Index width = part.extent[axis];
    if (width > turn / 2) {
      for_each_run(part, axis, turn, [&](const Point& cell, Index count) {
        reader_.read(cell, axis, count, buffer_);
        mark(buffer_, count);
      });
      return;
    }
    // The next groups lie beside this one, so that is where to prefetch.
    const Index ahead = greater(2 * width * reader_.bytes(axis), 256);
    const Region starts = part.along(axis, part.offset[axis], part.offset[axis] + 1);
    const int across = job_.tile.fastest_axis(starts.extent);
    for_each_run(starts, across, turn / width, [&](const Point& cell, Index lines) {
      reader_.read_lines(cell, axis, width, across, lines, buffer_, width, ahead);
      mark(buffer_, lines * width);
    });
  }

  void mark_from_strip(const Region& part, Index first_column) {
    const Index columns = part.extent[layout_.tasks.axis];
    for (Index column = first_column; column < first_column + columns; ++column) {
      mark(strip_ + column * layout_.pitch, part.size() / columns);
    }
  }

  /// Afterwards each column of the cells is one line of the strip.
  void transpose(const Region& cells) {
    const int axis = layout_.tasks.axis;
    const Index width = round_up(cells.extent[axis], 8);
    const Region starts = cells.along(axis, cells.offset[axis], cells.offset[axis] + 1);
    const int across = job_.tile.fastest_axis(starts.extent);
    Index done = 0;
    for_each_run(starts, across, starts.extent[across], [&](Point cell, Index left) {
      while (left > 0) {
        const Index in_band = done % Sizes::band;
        const Index lines = lesser(left, Sizes::band - in_band);
        reader_.read_lines(cell, axis, cells.extent[axis], across, lines, band_ + in_band * width,
                           width, 16 * reader_.bytes(across));
        if (in_band + lines == Sizes::band || done + lines == starts.size()) {
          kernels_.of<Code>().transpose(band_, width, strip_ + (done - in_band), layout_.pitch);
        }
        cell[across] += lines;
        done += lines;
        left -= lines;
      }
    });
  }

  void finish(Index slot, Index filled) {
    const Index words = words_per_group(sizes_.values);
    if (job_.bits != nullptr) {
      kernels_.pack(marks_, words, job_.bits + slot * words);
      job_.excess[slot] = filled;
    } else {
      job_.excess[slot] = filled - kernels_.drain(marks_, words);
    }
  }

  const Kernels& kernels_;
  const GroupScreen& job_;
  const StripLayout& layout_;
  CodeReader<Code> reader_;
  Sizes sizes_;
  std::uint8_t* marks_;
  Code* buffer_;
  Code* band_;
  Code* strip_;
  Seen seen_;
};

template <class Code>
Seen screen_with(Arena& arena, Index bytes, const GroupScreen& job) {
  static const std::string in_place = "gridcheck::screen::groups";
  static const std::string in_strips = "gridcheck::screen::groups::strips";
  const Kernels& kernels = host::kernels();
  const StripLayout layout(job, bytes, arena.space().threads());
  const Arena::Frame frame(arena);
  auto* const memory = arena.take<std::uint8_t>(layout.workers * layout.worker_bytes);
  std::atomic<Index> blanks{0};
  std::atomic<Index> faults{0};
  const auto work = [&](int id, Index begin, Index end) {
    Worker<Code> worker(kernels, job, layout, memory + id * layout.worker_bytes);
    for (Index task = begin; task < end; ++task) worker.screen(layout.tasks[task]);
    blanks += worker.seen().blanks;
    faults += worker.seen().faults;
  };
  arena.space().share(layout.strip_width > 0 ? in_strips : in_place, layout.tasks.count(),
                      layout.workers, work);
  return {blanks, faults};
}

}  // namespace

Seen screen_groups(Arena& arena, Index bytes, const GroupScreen& job) {
  return code_bytes(job.tile.alphabet.size) == 2 ? screen_with<std::uint16_t>(arena, bytes, job)
                                                 : screen_with<std::uint32_t>(arena, bytes, job);
}

void subtract_bits(const Space& space, const std::uint64_t* bits, Index words, Index rows,
                   Index* excess) {
  static const std::string label = "gridcheck::screen::count_bits";
  const Kernels& kernels = host::kernels();
  space.share(label, rows, space.threads(), [&](int /*worker*/, Index begin, Index end) {
    for (Index row = begin; row < end; ++row) {
      excess[row] -= kernels.count_bits(bits + row * words, words);
    }
  });
}

}  // namespace gridcheck::detail::host
