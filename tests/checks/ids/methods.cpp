// Each way to count is reached by the keys that it is for, and costs what it should.
#include <array>
#include <functional>

#include "catch.hpp"
#include "counting/counter.hpp"
#include "counting/rows.hpp"
#include "support/allocations.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

using List = std::vector<std::int64_t>;
constexpr std::int64_t n = 100'000;

List list_of(const std::function<std::int64_t(std::int64_t)>& id, std::int64_t count = n) {
  List ids(count);
  for (std::int64_t i = 0; i < count; ++i) ids[i] = id(i);
  return ids;
}

std::int64_t shuffled(std::int64_t i) { return i * 7919 % n; }
std::int64_t by_origin(std::int64_t i) { return shuffled(i) % 8 << 40 | shuffled(i) / 8; }
std::int64_t sparse(std::int64_t i) { return static_cast<std::int64_t>(i * 0xd6e8feb86659fd93U); }

/// The kernels that count, by the last part of their labels.
std::set<std::string> methods(const Ids& ids, std::int64_t violations, Options options = {}) {
  options.max_violations = 0;
  const Profile profile;
  CHECK(validate_local(ids, options).violation_count() == violations);
  std::set<std::string> found;
  for (const std::string method : {"ascending", "bitmap", "bins", "one_bin"}) {
    if (profile.launches("gridcheck::count::" + method) > 0) found.insert(method);
  }
  if (profile.launches("gridcheck::histogram") > 0) found.insert("histogram");
  if (found.size() > 1) found.erase("ascending");  // It gives up at once.
  return found;
}

using Methods = std::set<std::string>;

}  // namespace

TEST_CASE("the shape of the IDs chooses the method, and their faults do not") {
  const std::int64_t faults = GENERATE(0, 1, n / 100, n / 2);
  const auto spoiled = [&](List ids) {
    std::copy_n(ids.begin(), faults, ids.end() - faults);
    return ids;
  };
  const List ascending = spoiled(list_of([](std::int64_t i) { return 3 * i; }));
  const List dense = spoiled(list_of(shuffled));
  const List origins = spoiled(list_of(by_origin));
  const List scattered = spoiled(list_of(sparse));
  CHECK(methods(Ids(ascending), faults) == Methods{faults == 0 ? "ascending" : "bitmap"});
  CHECK(methods(Ids(dense), faults) == Methods{"bitmap"});
  CHECK(methods(Ids(origins), faults) == Methods{"bitmap"});
  CHECK(methods(Ids(scattered), faults) == Methods{"bins"});
  CHECK(methods(Ids::zip({dense, origins}), faults) == Methods{"bins"});
  CHECK(methods(Ids::zip({scattered, scattered}), faults) == Methods{"bins"});
  CHECK(methods(Ids(dense).at_most(2), 0) == Methods{"bins"});
  CHECK(methods(Ids({scattered.data(), 1000}), 0) == Methods{"one_bin"});
  CHECK(methods(Ids(dense), faults, {Engine::histogram}) == Methods{"histogram"});

  const DeviceArray<std::int64_t> dense_there(dense);
  const DeviceArray<std::int64_t> scattered_there(scattered);
  CHECK(methods(Ids(dense_there), faults) == Methods{"bitmap"});
  CHECK(methods(Ids(scattered_there), faults) == Methods{"histogram"});
}

TEST_CASE("dense IDs are compared in bitmaps, unless one repeats") {
  const List before = list_of(shuffled);
  for (const std::int64_t repeats : {0, 3}) {
    List after = list_of([](std::int64_t i) { return i + 5; });
    std::fill_n(after.begin() + 1, repeats, after[0]);
    const Profile profile;
    CHECK(validate_local(Ids(after).same_as(Ids(before))).violation_count() ==
          10 + (repeats > 0 ? repeats + 1 : 0));
    CHECK((profile.launches("gridcheck::count::bins") > 0) == (repeats > 0));
  }
}

TEST_CASE("a bin drops the IDs that match, and still counts and marks those that repeat") {
  Random random(GENERATE(range(0, 6)));
  const auto size = random.pick<std::int64_t>({3000, 40'000});
  List sides[2];
  std::map<std::int64_t, std::array<int, 2>> counts;
  for (std::int64_t i = 0; i < size; ++i) {
    for (const int side : {0, 1}) {
      const int copies = random.one_in(10) ? static_cast<int>(random.below(4)) : 1;
      sides[side].insert(sides[side].end(), copies, sparse(i));
      counts[sparse(i)][side] = copies;
    }
  }
  random.shuffle(sides[0]);
  const bool is_zipped = GENERATE(false, true);
  const auto ids = [&](int side) {
    return is_zipped ? Ids::zip({sides[side], sides[side]}) : Ids(sides[side]);
  };
  const Report report = validate_local(ids(0).same_as(ids(1)));
  CHECK(report.violation_count() == std::count_if(counts.begin(), counts.end(), [](auto id) {
          return id.second[0] != id.second[1];
        }));
  for (const Violation& violation : report.violations())
    CHECK(violation.count == counts[violation.value][0]);

  std::vector<std::uint8_t> mask(sides[0].size());
  validate_local(ids(0).marking(mask).within(ids(1)));
  CHECK(List(mask.begin(), mask.end()) ==
        list_of([&](std::int64_t i) { return counts[sides[0][i]][1] == 0 ? 1 : 0; },
                static_cast<std::int64_t>(mask.size())));
}

TEST_CASE("few IDs that match are left to be counted") {
  using namespace detail;
  using namespace counting;
  Context context({}, std::nullopt, {}, Context::Use::once);
  context.begin(Operation::ids, [] { return false; }, {});
  KeyWorkspace workspace(context, 1);
  workspace.reserve(2 * n);
  List ids = list_of([](std::int64_t i) { return static_cast<std::int64_t>(mix(0, i)); });
  const RowSource source({ids.data(), n});
  const Input input{1, {{&source}, {&source, Side::second}}};
  Criterion differing{0, INT64_MAX, false, true, true};
  CHECK(count_keys(workspace, input, differing, no_rows) == n);
  differing.cancels = true;
  CHECK(count_keys(workspace, input, differing, no_rows) < n / 5);
  CHECK(count_keys(workspace, input, {0, INT64_MAX, true}, no_rows) < n / 5);
}

TEST_CASE("runs of consecutive IDs overlap in a bitmap as single IDs do") {
  Random random(GENERATE(range(0, 20)));
  List ids;
  std::map<std::int64_t, int> counts;
  for (int run = 0; run < 6; ++run) {
    std::int64_t id = random.between(0, 8000);
    for (auto left = random.between(400, 1500); left > 0; --left) ++counts[ids.emplace_back(id++)];
  }
  std::swap(ids[100], ids[200]);
  const auto repeats =
      std::count_if(counts.begin(), counts.end(), [](auto id) { return id.second > 1; });
  CHECK(methods(Ids(ids), repeats) == Methods{"bitmap"});
}

TEST_CASE("wrong IDs are marked without a list, unless one has too many copies for a bin") {
  Options options;
  options.max_violations = 0;
  options.memory_limit = GENERATE(0, 600'000);
  const bool is_dense = GENERATE(false, true);
  const std::int64_t zeros = GENERATE(0, n / 10 * 9);
  const List ids = list_of(
      [&](std::int64_t i) {
        const std::int64_t number = i < zeros ? 0 : i % 3 == 0 ? i : i / 3 * 3 + 1;
        return is_dense ? number : sparse(number);
      },
      n - 1);
  std::vector<std::uint8_t> mask(ids.size());
  const Profile profile;
  CHECK(validate_local(Ids(ids).marking(mask), options).violation_count() ==
        (n - zeros) / 3 + (zeros > 0 ? 1 : 0));
  CHECK(List(mask.begin(), mask.end()) ==
        list_of([&](std::int64_t i) { return i >= zeros && i % 3 == 0 ? 0 : 1; }, n - 1));
  CHECK((profile.launches("gridcheck::count::look_up") > 0) == (zeros > 0 && !is_dense));
  CHECK((zeros > 0 || profile.launches("gridcheck::count::locate") > 0));
}

TEST_CASE("IDs that have travelled by their hash are found again without a table") {
  const List owned = list_of([](std::int64_t i) { return sparse(i + n * world_rank()); });
  const List used =
      list_of([](std::int64_t i) { return sparse(i % 2 == 0 ? i : -i - n * (1 + world_rank())); });
  std::vector<std::uint8_t> mask(n);
  const Profile profile;
  CHECK(validate(Ids(used).marking(mask).within(Ids(owned)), MPI_COMM_WORLD).violation_count() ==
        n / 2 * world_size());
  CHECK(List(mask.begin(), mask.end()) == list_of([](std::int64_t i) { return i % 2; }));
  CHECK(profile.launches("gridcheck::count::look_up") == 0);
}

TEST_CASE("shared IDs that have travelled by their hash each meet their own copies") {
  const List ids =
      list_of([](std::int64_t i) { return sparse(i % 3 == 0 ? i : i + n * world_rank()); });
  const List field = list_of([](std::int64_t i) { return i % 30 == 0 ? -world_rank() : i; });
  std::vector<std::uint8_t> mask(n);
  const std::int64_t differs = world_size() > 1 ? 1 : 0;
  CHECK(validate(Ids(ids).agreeing_on(field).marking(mask), MPI_COMM_WORLD).violation_count() ==
        differs * (n / 30 + 1));
  CHECK(List(mask.begin(), mask.end()) ==
        list_of([&](std::int64_t i) { return i % 30 == 0 ? differs : 0; }));
}

TEST_CASE("a copy that travels by itself sends its value once") {
  const List ids = list_of([](std::int64_t i) { return sparse(shuffled(i)); });
  const Traffic traffic;
  CHECK(validate(Ids(ids).agreeing_on(ids), MPI_COMM_WORLD).valid());
  CHECK(traffic.message_bytes <= 18 * n * (world_size() - 1) / world_size());
}

TEST_CASE("many shared IDs are joined with their copies in bins, unless they are dense") {
  detail::Tuning tuning;
  tuning.least_sampled_keys = 64;
  const Forced forced(tuning);
  const bool is_dense = GENERATE(false, true);
  const List ids = list_of([&](std::int64_t i) { return is_dense ? i / 4 : sparse(i / 4); });
  const List field = list_of([](std::int64_t i) { return i % 20 == 1 ? -1 : i / 4; });
  std::vector<std::uint8_t> mask(n);
  const Profile profile;
  CHECK(validate_local(Ids(ids).agreeing_on(field).marking(mask)).violation_count() == n / 20);
  CHECK(List(mask.begin(), mask.end()) ==
        list_of([](std::int64_t i) { return i % 20 < 4 ? 1 : 0; }));
  CHECK((profile.launches("gridcheck::count::locate") > 0) == !is_dense);
}

TEST_CASE("IDs that have all moved travel uncounted, and those that stay cancel out") {
  const std::int64_t next = (world_rank() + 1) % world_size();
  const List before = list_of([](std::int64_t i) { return sparse(i + n * world_rank()); });
  for (const std::int64_t step : {1, 100}) {
    const List after = list_of([&](std::int64_t i) {
      return sparse(shuffled(i) + n * (shuffled(i) % step == 0 ? next : world_rank()));
    });
    const Profile profile;
    const Traffic traffic;
    CHECK(validate(Ids(after).same_as(Ids(before)), MPI_COMM_WORLD).valid());
    CHECK(traffic.message_bytes <= (step == 1 ? 16 * n : n));
    CHECK(profile.launches("gridcheck::histogram") == 0);
  }
}

TEST_CASE("the bits of a bitmap that fits no cache are staged by region") {
  detail::Tuning tuning;
  tuning.region_shift = GENERATE(12, 21);
  const Forced forced(tuning);
  List ids = list_of(shuffled);
  std::copy_n(ids.begin(), 1000, ids.end() - 1000);
  const Profile profile;
  CHECK(validate_local(Ids(ids)).violation_count() == 1000);
  const List all = list_of(shuffled);
  CHECK(validate_local(Ids(all).within(Ids(ids))).violation_count() == 1000);
  CHECK((profile.launches("gridcheck::count::bitmap::staged") > 0) == (tuning.region_shift == 12));
}

TEST_CASE("IDs far from the rest do not spoil a bitmap") {
  List ids = list_of(shuffled);
  ids[1] = ids[n - 2] = INT64_MAX;
  ids[2] = INT64_MIN;
  CHECK(methods(Ids(ids), 1) == Methods{"bitmap", "one_bin"});
}

TEST_CASE("the sample of ordered IDs reaches both ends, so that none is an outlier") {
  for (std::int64_t count = 1100; count < 40'000; count += count / 7) {
    CAPTURE(count);
    const List ids = list_of([](std::int64_t i) { return -i; }, count);
    const Profile profile;
    CHECK(validate_local(Ids(ids).within(Ids(ids))).valid());
    CHECK(profile.launches("gridcheck::count::bitmap") > 0);
    CHECK(profile.launches("gridcheck::count::one_bin") == 0);
  }
}

TEST_CASE("IDs that were gained and lost are located in one pass over each side") {
  const List before = list_of(sparse);
  List after = before;
  for (std::int64_t i = 0; i < 20; ++i) after[5000 * i] = sparse(n + i);
  const Profile profile;
  const Report report = validate_local(Ids(after).same_as(Ids(before)));
  CHECK(profile.launches("gridcheck::count::look_up") == 2);
  REQUIRE(report.violations().size() == 40);
  for (const Violation& found : report.violations()) {
    REQUIRE(found.cells.size() == 1);
    CHECK((found.kind == Kind::too_many ? after : before)[found.cells[0]] == found.value);
  }
}

TEST_CASE("the histogram comes to an end in a table of any size") {
  using namespace detail;
  using namespace counting;
  const Options options{Engine::histogram};
  Context context({}, std::nullopt, options, Context::Use::once);
  context.begin(Operation::ids, [] { return false; }, {});
  KeyWorkspace workspace(context, 1);
  workspace.reserve(200);
  List ids = list_of(sparse, 200);
  const RowSource source({ids.data(), 200});
  for (Index room = 192; room < 1024; room += 64) {
    const Arena::Frame frame(workspace.arena());
    workspace.arena().take<char>(workspace.room() - room);
    CHECK(count_keys(workspace, {1, {{&source}}}, {0, 1}, no_rows) == 200);
  }
}

TEST_CASE("the passes over the IDs grow only as the memory shrinks") {
  const List ids = list_of(sparse);
  for (const std::int64_t limit : {400'000, 100'000}) {
    Options options;
    options.memory_limit = limit;
    const Profile profile;
    CHECK(validate_local(Ids(ids), options).valid());
    CHECK(profile.peak_bytes <= limit);
    CHECK(profile.launches("gridcheck::count::partition") > 8 * n / limit);
    CHECK(profile.launches("gridcheck::count::partition") <= 2 * 8 * n / limit + 1);
  }
}

TEST_CASE("no rank gets much more than its share, however skewed the IDs") {
  const auto skewed = GENERATE(values<std::int64_t (*)(std::int64_t)>({
      [](std::int64_t) { return std::int64_t{7}; },
      [](std::int64_t i) { return i % 2 == 0 ? -7 : std::int64_t{1} << 60; },
      [](std::int64_t i) { return i % 3 == 0 ? 5 : sparse(i + n * world_rank()); },
      // By rank, but with a fifth of each rank's in the range of rank 0.
      [](std::int64_t i) { return i % 5 == 0 ? -i - n * world_rank() : i + n * world_rank(); },
  }));
  const List ids = list_of(skewed);
  const Profile profile;
  const Traffic traffic;
  validate(Ids(ids), MPI_COMM_WORLD);
  CHECK(profile.peak_bytes <= 64'000'000 + 16 * n);
  CHECK(traffic.received_bytes <= 3 * 24 * n);
  CHECK(traffic.message_bytes <= 24 * n);
}

TEST_CASE("IDs numbered by rank or origin stay at home") {
  const std::int64_t rank = world_rank();
  const std::int64_t next = (rank + 1) % world_size();
  const List own = list_of([&](std::int64_t i) { return rank * n + shuffled(i); });
  const List moved = list_of([&](std::int64_t i) { return i % 100 == 0 ? next : rank; });
  const List numbers = list_of(shuffled);
  const List packed = list_of([&](std::int64_t i) { return moved[i] << 40 | numbers[i]; });
  const auto bytes_of = [](const Ids& ids) {
    const Traffic traffic;
    CHECK(validate(ids, MPI_COMM_WORLD).valid());
    return traffic.message_bytes;
  };
  CHECK(bytes_of(Ids(own)) == 0);
  CHECK(bytes_of(Ids(packed)) < 8 * n / 20);
  CHECK(bytes_of(Ids::zip({moved, numbers})) < 16 * n / 20);
  CHECK(bytes_of(Ids::zip({numbers, moved})) < 16 * n / 20);
}

TEST_CASE("zones that are skipped hold none of the keys that are sought") {
  // Long enough for a zone map, with faults within a rank and between ranks.
  const std::int64_t last = n * world_size() - 1;
  List firsts = list_of([](std::int64_t i) { return i + n * world_rank(); });
  const List seconds(n, 5);
  std::vector<std::uint8_t> mask(n);
  const Ids ids = Ids::zip({firsts, seconds});
  Validator validator(ids.marking(mask), MPI_COMM_WORLD);
  for (const std::int64_t slot : {std::int64_t{1}, n / 2, n - 2}) {
    const std::int64_t before = std::exchange(firsts[slot], world_rank() % 2 == 0 ? last : 0);
    const Report report = validator.validate();
    CHECK(report == validate(ids, MPI_COMM_WORLD));
    CHECK(report.violations().back().count == 1 + (world_size() + 1) / 2);
    CHECK(report.violations().back().cells.back() == last);
    CHECK(mask[slot] == 1);
    CHECK(std::count(mask.begin(), mask.end(), 1) ==
          1 + (is_last() || (world_rank() == 0 && world_size() > 1) ? 1 : 0));
    firsts[slot] = before;
  }
}

TEST_CASE("a warm Validator allocates nothing for IDs that have not grown") {
  const Placed placed({GENERATE(false, true), false, {}});
  const std::int64_t first = n * world_rank();
  const List dense = list_of([&](std::int64_t i) { return first + shuffled(i); });
  const List scattered = list_of([&](std::int64_t i) { return sparse(first + i); });
  const Stored ids = place(dense);
  const Stored others = place(scattered);
  const Stored fewer = place(List(scattered.begin(), scattered.begin() + n / 3));
  // A process makes each kernel's label once.
  validate(Ids(others.cells), MPI_COMM_WORLD).require_valid();
  const auto require_none = [](Validator validator, const Stored* other) {
    validator.validate();
    const auto is_valid = [&] {
      return (other != nullptr ? validator.validate(other->cells) : validator.validate()).valid();
    };
    const int before = allocations;
    const bool was_valid = is_valid();
    const int made = allocations - before;
    CHECK(was_valid);
    CHECK((made == 0 || Placed::current.on_device));  // Kokkos builds strings for a device's calls.
    const Profile profile;
    CHECK((is_valid() && profile.allocations == 0));
  };
  const Ids all = Ids(ids.cells).exactly(0, n * world_size() - 1);
  require_none({all, MPI_COMM_WORLD}, nullptr);
  require_none({Ids(ids.cells), MPI_COMM_WORLD}, &others);
  require_none({Ids(ids.cells), MPI_COMM_WORLD}, &fewer);
  require_none({Ids::zip({ids.cells, others.cells}).unordered(), MPI_COMM_WORLD}, nullptr);
  require_none({Ids(others.cells).within(Ids(others.cells)), MPI_COMM_WORLD}, &fewer);
  require_none({Ids(others.cells).same_as(Ids(others.cells)), MPI_COMM_WORLD}, nullptr);
  require_none({Ids(others.cells).agreeing_on(ids.cells), MPI_COMM_WORLD}, nullptr);
}

TEST_CASE("a warm Validator for agreeing_on sends only the shared copies, once") {
  constexpr std::int64_t shared = 50;
  const List ids = list_of([](std::int64_t i) { return sparse(i + (n - shared) * world_rank()); });
  std::vector<double> field(ids.begin(), ids.end());
  Validator validator(Ids(ids).agreeing_on(field), MPI_COMM_WORLD);
  {
    const Traffic traffic;
    const Profile profile;
    CHECK(validator.validate().valid());
    CHECK(traffic.message_bytes <= 2 * shared * 16);
    CHECK(traffic.collectives <= 2);
    CHECK(profile.launches("gridcheck::count::look_up") == 0);
  }
  field[0] = 0.5;
  CHECK(validator.validate().violation_count() == world_size() - 1);
}
