#include "checks/ids/trial.hpp"

#include <algorithm>
#include <limits>

#include "catch.hpp"
#include "support/traffic.hpp"

namespace support {

using namespace gridcheck;

namespace {

template <class T>
Stored store_as(const Numbers& memory, const Extents& extents, const Extents& strides) {
  return place(std::vector<T>(memory.begin(), memory.end()), 0, extents, strides);
}

template <class... T>
auto types_that_hold(Number lowest, Number highest) {
  std::vector<decltype(&store_as<int>)> stores;
  ((lowest >= std::numeric_limits<T>::min() && highest <= std::numeric_limits<T>::max()
        ? stores.push_back(store_as<T>)
        : void()),
   ...);
  return stores;
}

detail::Tuning some_tuning(Random& random) {
  detail::Tuning tuning;
  tuning.least_sampled_keys = random.pick<std::int64_t>({tuning.least_sampled_keys, 1, 1, 64});
  tuning.bin_bytes = random.pick<std::int64_t>({tuning.bin_bytes, 600});
  if (random.one_in(8)) tuning.max_message_bytes = 1000;
  return tuning;
}

}  // namespace

Extents some_firsts(Random& random, std::int64_t count) {
  Extents firsts{0, count};
  const bool is_even = random.one_in(2);
  for (int rank = 1; rank < world_size(); ++rank) {
    firsts.push_back(is_even ? count * rank / world_size()
                             : random.pick<std::int64_t>(
                                   {0, count, random.between(0, count), random.between(0, count)}));
  }
  std::sort(firsts.begin(), firsts.end());
  return firsts;
}

Stored store_words(Random& random, const oracle::Keys& keys, int first_word, int words,
                   bool as_rows) {
  Number lowest = 0;
  Number highest = 0;
  for (const oracle::Key& key : keys.all) {
    for (int k = first_word; k < first_word + words; ++k) {
      lowest = std::min(lowest, key[k]);
      highest = std::max(highest, key[k]);
    }
  }
  const std::int64_t first = keys.firsts[world_rank()];
  const std::int64_t count = keys.firsts[world_rank() + 1] - first;
  const Extents strides =
      random.pick<Extents>({{words, 1}, {words, 1}, {words + 1, 1}, {1, count}});
  Numbers memory(count * (words + 1));
  for (std::int64_t i = 0; i < count; ++i) {
    for (int k = 0; k < words; ++k)
      memory[i * strides[0] + k * strides[1]] = keys.all[first + i][first_word + k];
  }
  const auto store = random.pick(
      types_that_hold<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t,
                      std::int32_t, std::uint64_t, std::int64_t>(lowest, highest));
  return as_rows ? store(memory, {count, words}, strides) : store(memory, {count}, {strides[0]});
}

Mask::Mask(Random& random, const Extents& firsts)
    : first_(firsts[world_rank()]), host_(firsts[world_rank() + 1] - first_, 7) {
  const auto ranks = random.pick<std::uint64_t>({0, UINT64_MAX, random.bits()});
  is_given_ = (ranks >> world_rank() & 1U) != 0;
  if (Placed::current.on_device) device_.emplace(host_);
}

void Mask::require(const std::vector<std::uint8_t>& marks) const {
  if (!is_given_) return;
  const std::vector<std::uint8_t> mine = device_ ? device_->to_host() : host_;
  const auto first_wrong = std::mismatch(mine.begin(), mine.end(), marks.begin() + first_).first;
  REQUIRE(static_cast<std::size_t>(first_wrong - mine.begin()) == mine.size());
}

Trial::Trial(Random& random)
    : random_(random),
      placed_(some_placement(random)),
      forced_(some_tuning(random)),
      options(some_options(random, true)) {}

void Trial::require(const oracle::Verdict& verdict, const std::function<void()>& afterwards,
                    const std::function<Report(bool)>& run) {
  if (random_.one_in(3)) {
    // Each error names a limit that is nearer to the least.
    const auto spare = random_.pick<std::uint64_t>({0, 3000, 40'000});
    for (options.memory_limit = 1;;) {
      try {
        run(false);
        break;
      } catch (const Error& error) {
        const std::string text = error.what();
        REQUIRE_THAT(text, ContainsSubstring("at least "));
        REQUIRE(options.memory_limit < 200'000);
        options.memory_limit = std::stoull(text.substr(text.find("at least ") + 9)) + spare;
      }
    }
  }
  const std::string expected = text(verdict);
  for (const Engine engine : {Engine::automatic, Engine::histogram}) {
    const bool keeps = random_.one_in(3);
    CAPTURE(engine, keeps, options.memory_limit, Placed::current.on_device);
    options.engine = engine;
    const Profile profile;
    REQUIRE(oracle::text_with_keys(run(keeps)) == expected);
    afterwards();
    if (options.memory_limit != 0)
      CHECK(profile.peak_bytes <= static_cast<std::int64_t>(options.memory_limit));
  }
}

}  // namespace support
