// IDs and the questions about a mesh, beside a vectorised sort and a bitmap.
#ifdef GRIDCHECK_HAS_VQSORT
#include <hwy/contrib/sort/vqsort.h>
#endif

#include <array>

#include <gridcheck/gridcheck.hpp>

#include "checks/mesh/cube.hpp"
#include "harness.hpp"

namespace benchmark {

namespace {

using gridcheck::Cells, gridcheck::Ids, gridcheck::Options;
using Index = std::int64_t;
using Numbers = std::vector<Index>;
using Count = std::function<Index()>;

/// How many of the sorted keys occur more than `most` times.
template <class Key>
Index too_many(const std::vector<Key>& sorted, std::size_t most) {
  Index found = 0;
  for (std::size_t i = most; i < sorted.size(); ++i)
    found += sorted[i] == sorted[i - most] && (i == most || sorted[i] != sorted[i - most - 1]);
  return found;
}

Count by_sort(const Numbers& ids) {
  return [&ids, copy = Numbers(ids.size())]() mutable {
    copy = ids;
#ifdef GRIDCHECK_HAS_VQSORT
    hwy::Sorter()(copy.data(), copy.size(), hwy::SortAscending());
#else
    std::sort(copy.begin(), copy.end());
#endif
    return too_many(copy, 1);
  };
}

/// For IDs that are known to be below their number.
Count by_bitmap(const Numbers& ids) {
  return [&ids] {
    std::vector<std::uint64_t> once(ids.size() / 64 + 1);
    std::vector<std::uint64_t> twice(once.size());
    for (const Index id : ids) {
      const std::uint64_t bit = std::uint64_t{1} << id % 64;
      if ((once[id / 64] & bit) != 0) twice[id / 64] |= bit;
      once[id / 64] |= bit;
    }
    Index found = 0;
    for (const std::uint64_t word : twice) found += __builtin_popcountll(word);
    return found;
  };
}

template <std::size_t Words>
Count by_sorting_rows(const Numbers& words, std::size_t most) {
  return [&words, most] {
    std::vector<std::array<Index, Words>> rows(words.size() / Words);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::copy_n(&words[i * Words], Words, rows[i].begin());
      std::sort(rows[i].begin(), rows[i].end());
    }
    std::sort(rows.begin(), rows.end());
    return too_many(rows, most);
  };
}

Count by_gridcheck(const Ids& ids, const Options& options = {}) {
  return [=] { return validate_local(ids, options).violation_count(); };
}

void compare(Run& run, const std::string& name, std::size_t count, const Count& plain,
             const Count& ours, double target) {
  Index expected = 0;
  const auto seconds =
      best_seconds(3, {[&] { expected = plain(); }, [&] { require(ours() == expected, name); }});
  const double ns = 1e9 / static_cast<double>(count);
  fmt::print("{}, ns per ID: plain {:.1f}, gridcheck {:.1f}\n", name, seconds[0] * ns,
             seconds[1] * ns);
  run.target("times the plain loop", seconds[0] / seconds[1], target);
}

Numbers some_ids(Run& run, Index count, bool is_dense, Index repeats = 0) {
  Numbers ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  if (is_dense) std::shuffle(ids.begin(), ids.end(), run.random);
  if (!is_dense) std::generate(ids.begin(), ids.end(), std::ref(run.random));
  std::copy_n(ids.begin(), repeats, ids.end() - repeats);
  return ids;
}

}  // namespace

void ids(Run& run) {
  const Index n = run.size(16 << 20, 1 << 14);
  for (const bool is_dense : {true, false}) {
    const std::string kind = is_dense ? "dense" : "sparse";
    for (const Index percent : {0, 1, 50}) {
      const Numbers ids = some_ids(run, n, is_dense, n * percent / 100);
      const std::string name = fmt::format("{}, {}% repeats", kind, percent);
      compare(run, name, n, is_dense ? by_bitmap(ids) : by_sort(ids), by_gridcheck(Ids(ids)),
              (is_dense ? 0.8 : 2.5) * (percent < 50 ? 1 : 0.5));
      std::vector<std::uint8_t> mask(n);
      compare(run, name + ", with a mask", n, by_sort(ids), by_gridcheck(Ids(ids).marking(mask)),
              percent < 50 ? 1.2 : 0.6);
    }
  }
  Numbers ids = some_ids(run, n, true);
  for (Index& id : ids) id = id % 64 << 40 | id / 64;
  compare(run, "origin << 40 | number", n, by_sort(ids), by_gridcheck(Ids(ids)), 4);

  const meshes::Box box(gridcheck::Shape::tetrahedron, run.size(56, 6), 0, 1);
  const Numbers corners(box.nodes.begin(), box.nodes.end());
  Numbers faces;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (std::size_t k = 0; k < 3; ++k) faces.push_back(corners[i / 4 * 4 + (i + k) % 4]);
  }
  const auto rows = [](const Numbers& words, Index width) {
    return Ids(Cells(words.data(), {static_cast<Index>(words.size()) / width, width}, {width, 1}));
  };
  compare(run, "faces at most twice", faces.size() / 3, by_sorting_rows<3>(faces, 2),
          by_gridcheck(rows(faces, 3).unordered().at_most(2)), 5);
  compare(run, "elements once", corners.size() / 4, by_sorting_rows<4>(corners, 1),
          by_gridcheck(rows(corners, 4).unordered()), 3);
}

void id_sizes(Run& run) {
  const Index few = run.size(10'000'000, 10'000);
  for (const bool is_dense : {true, false}) {
    for (const Index percent : {0, 1, 50}) {
      const auto ns_per_id = [&](Index count, std::uint64_t limit) {
        const Numbers ids = some_ids(run, count, is_dense, count * percent / 100);
        const Count ours = by_gridcheck(Ids(ids), {gridcheck::Engine::automatic, 100, 16, limit});
        const Work work = [&] { require(ours() == count * percent / 100, "repeated IDs"); };
        return best_seconds(limit == 0 ? 3 : 1, {work})[0] * 1e9 / static_cast<double>(count);
      };
      const double small = ns_per_id(few, 0);
      const double large = ns_per_id(10 * few, 0);
      fmt::print(
          "{}, {}% repeats, ns per ID: 10^7 {:.1f}, 10^8 {:.1f}, 10^7 in 16 MB {:.1f}, in 1 MB "
          "{:.1f}\n",
          is_dense ? "dense" : "sparse", percent, small, large, ns_per_id(few, 16'000'000),
          ns_per_id(few, 1'000'000));
      run.target("speed of 10^8 over that of 10^7", small / large, 0.67);
    }
  }
}

}  // namespace benchmark
