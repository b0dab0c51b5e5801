#include <array>
#include <utility>

#include "catch.hpp"
#include "core/tuning.hpp"
#include "support/device.hpp"
#include "support/profile.hpp"

using namespace gridcheck;

namespace {

/// As std::span of C++20.
template <class T>
struct Span {
  using element_type = T;
  T* data() const { return first; }
  std::size_t size() const { return count; }

  T* first;
  std::size_t count;
};

struct SmallOwner : std::array<int, 2> {
  using element_type = int;
};

/// Says nothing of its layout.
struct Opaque {
  const int* data() const;
  std::size_t size() const;
};

/// As a Cabana slice, or a View without kokkos.hpp.
struct Slice : Span<int> {
  int& operator()(std::size_t i) const;
};
struct InSomeMemory : Span<int> {
  using memory_space = void;
  int& operator[](std::size_t i) const;
};

/// Runs of `run` elements, `pitch` apart: with runs of one, a column of a matrix.
struct Spaced {
  const int* data() const { return first; }
  std::size_t size() const { return count; }
  const int& operator[](std::size_t i) const { return first[i / run * pitch + i % run]; }

  const int* first;
  std::size_t count, run, pitch;
};

/// Holds its elements within itself.
struct SmallVector {
  const int* data() const { return elements; }
  std::size_t size() const { return count; }
  const int& operator[](std::size_t i) const { return elements[i]; }

  int elements[4];
  std::size_t count;
};

struct Indexed {
  const int* data() const { return first; }
  std::size_t size() const { return indices.size(); }
  const int& operator[](std::size_t i) const { return first[indices[i]]; }

  const int* first;
  std::array<int, 8> indices;
};

// NOLINTBEGIN(readability-identifier-naming): Eigen's names
/// Column-major, with two rows.
struct Matrix {
  static constexpr int IsVectorAtCompileTime = 0;
  const int* data() const { return first; }
  static int size() { return 4; }
  static int rows() { return 2; }
  static int cols() { return 2; }
  static int innerStride() { return 1; }
  static int rowStride() { return 1; }
  static int colStride() { return 2; }

  const int* first;
};
// NOLINTEND(readability-identifier-naming)

static_assert(!std::is_constructible_v<Cells, Opaque&>);
static_assert(!std::is_constructible_v<Cells, Slice&>);
static_assert(!std::is_constructible_v<Cells, InSomeMemory&>);
static_assert(!std::is_constructible_v<Field, Slice&>);
static_assert(!std::is_constructible_v<Output<int>, Slice&>);
static_assert(!std::is_constructible_v<Integers, Slice&>);
static_assert(!std::is_constructible_v<Cells, SmallOwner>);
static_assert(!std::is_constructible_v<Cells, std::vector<int>>);
static_assert(!std::is_constructible_v<Cells, std::array<int, 1>>);

template <class T>
using Pairs = std::vector<std::array<T, 2>>;
static_assert(!std::is_constructible_v<Cells, Pairs<int>>);
static_assert(!std::is_constructible_v<Field, Pairs<double>>);
static_assert(!std::is_constructible_v<Cells, Pairs<double>&>);
static_assert(!std::is_constructible_v<Cells, std::vector<std::vector<int>>&>);
static_assert(!std::is_constructible_v<Cells, std::vector<std::array<int, 0>>&>);
static_assert(!std::is_constructible_v<Output<int>, const Pairs<int>&>);
static_assert(!std::is_constructible_v<Output<int>, const int (&)[2][2]>);

}  // namespace

TEST_CASE("a temporary span serves as cells and as results") {
  const int cells[] = {1, 2, 2, 1, 1, 1, 2, 2};
  Status statuses[2] = {};
  validate_local(Batch(Rules::latin(2), Span<const int>{cells, 8}), Span<Status>{statuses, 2});
  CHECK((statuses[0] == Status::complete && statuses[1] == Status::invalid));
}

TEST_CASE("a container with gaps is read by its stride, or refused") {
  const int memory[] = {7, 0, 1, 8, 2, 3, 9, 4, 5, 7, 6, 10};
  const Spaced column{memory, 4, 1, 3};
  CHECK(validate_local(Ids(column)).violations().at(0).cells == std::vector<std::int64_t>{0, 3});
  CHECK(Integers(column).values == std::vector<std::int64_t>{7, 8, 9, 7});
  const Spaced runs{memory, 8, 2, 3};
  CHECK_THROWS_WITH(validate_local(Ids(runs)), ContainsSubstring("not evenly spaced"));
  CHECK_THROWS_WITH(Integers(runs), ContainsSubstring("not evenly spaced"));
  const Indexed picked{memory, {0, 1, 1, 3, 4, 5, 6, 7}};
  CHECK_THROWS_WITH(validate_local(Ids(picked)), ContainsSubstring("not evenly spaced"));
  const Matrix matrix{memory};
  CHECK(Integers(matrix).values == std::vector<std::int64_t>{7, 1, 0, 8});
}

TEST_CASE("a subject follows its vector") {
  std::vector<int> numbers{1, 2};
  const Ids ids(numbers);
  numbers.resize(1000, 2);
  CHECK(validate_local(ids).violations().at(0).count == 999);

  SmallVector small{{1, 2, 1, 1}, 2};
  const Ids few(small);
  small.count = 3;
  CHECK_FALSE(validate_local(few).valid());
}

TEST_CASE("arrays of fixed size in a container are its rows") {
  const std::vector<std::array<short, 3>> faces{{1, 2, 3}, {2, 3, 4}, {3, 1, 2}};
  const long same[][3] = {{3, 1, 2}, {1, 2, 3}, {2, 3, 4}};
  CHECK(validate_local(Ids(faces)).statistic("ids") == 3);
  CHECK(validate_local(Ids(faces).same_as(Ids(same))).valid());
  CHECK(validate_local(Ids(faces).unordered()).keys() ==
        std::vector<std::vector<std::int64_t>>{{1, 2, 3}});
  CHECK(Integers(Span<const long[3]>{same + 1, 2}).values ==
        std::vector<std::int64_t>{1, 2, 3, 2, 3, 4});
  const Pairs<int> none;
  CHECK_THROWS_WITH(validate_local(Ids(none).within(Ids(faces))), ContainsSubstring("words"));

  const int ids[] = {7, 8, 7};
  float field[][2] = {{1, 2}, {3, 4}, {1, 2}};
  CHECK(validate_local(Ids(ids).agreeing_on(field)).valid());
  field[2][1] = 5;
  CHECK(validate_local(Ids(ids).agreeing_on(field)).violation_count(Kind::mismatch) == 1);

  const std::vector<std::array<std::array<int, 2>, 2>> boards{{{{1, 2}, {2, 1}}},
                                                              {{{1, 2}, {0, 2}}}};
  CHECK(validate_local(Batch(Rules::latin(2), boards)).invalid == 1);
  std::uint8_t mask[2][2] = {};
  validate_local(Board(Rules::latin(2), boards[1]).marking(mask));
  CHECK(Integers(mask).values == std::vector<std::int64_t>{0, 1, 0, 1});
}

TEST_CASE("a Validator follows its vectors of rows") {
  std::vector<std::array<int, 3>> triangles;
  Pairs<double> xy{{0, 0}, {1, 0}, {1, 1}};
  const Mesh mesh = Mesh(Elements(Shape::triangle, triangles)).with_coordinates(xy);
  triangles.push_back({0, 1, 2});
  Validator validator(mesh);
  CHECK(validator.validate().valid());

  triangles.push_back({0, 2, 3});
  xy.push_back({0, 1});
  const Report grown = validator.validate();
  CHECK((grown.valid() && grown.statistic("elements") == 2 && grown.statistic("nodes") == 4));

  Pairs<double> folded{{0, 0}, {1, 0}, {1, 1}, {2, 1}};
  xy.swap(folded);
  CHECK(validator.validate().violation_count(Kind::inverted) == 1);
}

TEST_CASE("a pointer to device memory is read there, or refused if there is no device") {
  const support::DeviceArray<int> memory({1, 2, 2, 1});
  const support::DeviceArray<Status> statuses({Status::invalid});
  const Batch batch(Rules::latin(2), Cells(memory.data, 4).on_device());
  const Output<Status> out = Output<Status>(statuses.data, 1).on_device();
  const support::Profile profile;
  validate_local(batch, out);
  CHECK(statuses.to_host()[0] == Status::complete);
  CHECK(profile.launches("gridcheck::screen::team") == 1);

  if (build_info().execution_space != build_info().host_execution_space) return;
  detail::emulates_device = false;
  CHECK_THROWS_WITH(validate_local(batch), ContainsSubstring("built without a device"));
  CHECK_THROWS_WITH(validate_local(Batch(batch.rules(), {memory.data, 4}), out),
                    ContainsSubstring("built without a device"));
  detail::emulates_device = true;
}
