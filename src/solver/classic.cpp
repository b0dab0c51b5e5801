// The engine for 9x9 Sudoku. One 32-bit lane has the places of one digit in one band: bit 9r + c
// for row r and column c. A block of four lanes is a digit, with the fourth unused. All digits
// propagate at once, without a branch or a table, until nothing changes.
#include "solver/classic.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "exec/instruction_set.hpp"

// Wide vectors pass only between functions that are inlined.
#pragma GCC diagnostic ignored "-Wpsabi"
#define GRIDCHECK_LANES __attribute__((always_inline)) inline

namespace gridcheck::detail::solver {
namespace {

using Word = std::uint32_t;
using OneDigit = Word __attribute__((vector_size(16)));

constexpr Word all_cells = 0777'777'777;
constexpr Word row_starts = 0001'001'001;
constexpr Word top_bit = Word{1} << 31U;

struct Peers {
  Word in_band;
  std::uint64_t in_two_others;
};

constexpr auto peers = [] {
  std::array<Peers, 27> all{};
  for (unsigned bit = 0; bit < 27; ++bit) {
    const std::uint64_t column = row_starts << bit % 9;
    all[bit] = {0777U << bit / 9 * 9 | 7 * row_starts << bit % 9 / 3 * 3, column << 32U | column};
  }
  return all;
}();

/// All bits of the rows that have any.
template <class V>
GRIDCHECK_LANES V rows_with(const V& x) {
  const V tops = (((x & 0377'377'377U) + 0377'377'377U) | x) & 0400'400'400U;
  return (tops << 1U) - (tops >> 8U);
}

/// Turns each three fields of `Width` bits by one. `Firsts` has the first two of them.
template <unsigned Width, Word Firsts, class V>
GRIDCHECK_LANES V turn(const V& x) {
  return ((x >> Width) & Firsts) | ((x << 2 * Width) & ((Firsts << Width) & ~Firsts));
}

template <class V, class From, std::size_t... Lane>
GRIDCHECK_LANES V permute(const V& x, From from, std::index_sequence<Lane...> /*lanes*/) {
  return V{x[from(Lane)]...};
}

template <class V, class From>
GRIDCHECK_LANES V permute(const V& x, From from) {
  return permute(x, from, std::make_index_sequence<sizeof(V) / sizeof(Word)>());
}

template <std::size_t By, class V>
GRIDCHECK_LANES V other_band(const V& x) {
  return permute(x, [](std::size_t i) { return i % 4 == 3 ? i : i - i % 4 + (i % 4 + By) % 3; });
}

// In a band, a digit takes one box in each row, so the thirds of rows that it is in are a
// permutation matrix. A third stays if some permutation has it: if its minor's permanent is not 0.
// That is all of "pointing" and "claiming". The same holds for the thirds of columns in a stack.

template <class V>
GRIDCHECK_LANES V within_bands(const V& x) {
  const V thirds = (x | x >> 1U | x >> 2U) & 0111'111'111U;
  const V next = turn<3, 0011'011'011>(thirds);
  const V last = turn<3, 0011'011'011>(next);
  const auto below = [](const V& v, unsigned rows) { return v >> 9 * rows | v << (27 - 9 * rows); };
  const V kept = ((below(next, 1) & below(last, 2)) | (below(last, 1) & below(next, 2))) & thirds;
  return x & ((kept << 3U) - kept);
}

template <class V>
GRIDCHECK_LANES V within_stacks(const V& x) {
  const V thirds = x | x >> 9U | x >> 18U;
  const V next = turn<1, 0333>(thirds);
  const V last = turn<1, 0333>(next);
  const V kept =
      (other_band<1>(next) & other_band<2>(last)) | (other_band<1>(last) & other_band<2>(next));
  return x & (kept | kept << 9U | kept << 18U);
}

template <class V>
class Bands {
 public:
  static constexpr Index nodes_per_poll = 4096;

  GRIDCHECK_LANES void start(const Code* puzzle) {
    Word given[10][4] = {};
    for (unsigned band = 0; band < 3; ++band) {
      for (unsigned bit = 0; bit < 27; ++bit)
        given[puzzle[27 * band + bit]][band] |= Word{1} << bit;
    }
    Word words[vectors * lanes] = {};
    for (int i = 0; i < 36; ++i) words[i] = given[0][i % 4] | given[1 + i / 4][i % 4];
    std::memcpy(&now_, words, sizeof now_);
  }

  GRIDCHECK_LANES void apply(const Step& step) {
    const int band = step.cell / 27;
    const Word bit = Word{1} << step.cell % 27;
    const Word row = Word{0777} << step.cell % 27 / 9 * 9;
    const V cell = load(&band_lanes[3 - band]) & bit;
    for (int i = 0; i < vectors; ++i) {
      const V own = load(&one_lane[35 - (4 * step.value + band) + i * lanes]);
      now_.digits[i] &= ~(step.holds ? cell ^ (own & row) : cell & own);
    }
  }

  GRIDCHECK_LANES State settle() {
    const V cells = load(&band_lanes[0]) ^ ~V{};  // Every lane but a block's last.
    Places places = now_;
    V alone[vectors] = {};  // Where a digit has one place in a row.
    V taken{};              // The same for any digit.
    V naked{};              // Cells with one digit.
    for (bool is_first = true;; is_first = false) {
      CandidateCounts counts;
#pragma GCC unroll 9
      for (int i = 0; i < vectors; ++i) {
        const V before = places.digits[i];
        const V free = before & (~taken | alone[i]);
        const V forced = free & naked;
        const V x = within_stacks(within_bands(free & (~rows_with(forced) | forced)));
        alone[i] = x & ~rows_with(x & (x - row_starts));
        counts.add(x, alone[i], (x ^ before) | ((x - 1) & load(&used_lanes[i * lanes])));
        places.digits[i] = x;
      }
      counts.total();
      const Word news =
          either(counts.news | ((V{} - (cells & all_cells & ~counts.once)) & top_bit));
      if (news >= top_bit) return State::dead;
      if (news == 0 && !is_first) {
        now_ = places;
        return either(counts.twice) == 0 ? State::solved : State::open;
      }
      taken = counts.alone;
      naked = ~counts.twice;
    }
  }

  /// Of the cells with two digits, or else with more, the one that sees the most open cells.
  GRIDCHECK_LANES Step choose() const {
    OneDigit digits[9];
    std::memcpy(digits, &now_, sizeof digits);
    OneDigit once{};
    OneDigit twice{};
    OneDigit thrice{};
    for (const OneDigit& digit : digits) {
      thrice |= twice & digit;
      twice |= once & digit;
      once |= digit;
    }
    const OneDigit pairs = twice & ~thrice;
    const OneDigit open = either(pairs) != 0 ? pairs : twice;
    int best = 0;
    for (int band = 0; band < 3; ++band) {
      const std::uint64_t others =
          std::uint64_t{twice[(band + 1) % 3]} << 32U | twice[(band + 2) % 3];
      for (Word rest = open[band]; rest != 0; rest &= rest - 1) {
        const int bit = __builtin_ctz(rest);
        const int seen = __builtin_popcount(twice[band] & peers[bit].in_band) +
                         __builtin_popcountll(others & peers[bit].in_two_others);
        best = std::max(best, seen << 7 | band << 5 | bit);
      }
    }
    const int band = best >> 5 & 3;
    const int bit = best & 31;
    Word values = 0;
    for (unsigned value = 0; value < 9; ++value)
      values |= (digits[value][band] >> bit & 1U) << value;
    return {27 * band + bit, __builtin_ctz(values)};
  }

  GRIDCHECK_LANES void save() { saved_[depth_++] = now_; }
  GRIDCHECK_LANES void restore() { now_ = saved_[--depth_]; }

  GRIDCHECK_LANES Codes read() const {
    Word words[36];
    std::memcpy(words, &now_, sizeof words);
    Codes codes(81);
    for (int i = 0; i < 36; ++i) {
      for (Word rest = words[i]; rest != 0; rest &= rest - 1)
        codes[i % 4 * 27 + __builtin_ctz(rest)] = static_cast<Code>(1 + i / 4);
    }
    return codes;
  }

 private:
  static constexpr int lanes = sizeof(V) / sizeof(Word);
  static constexpr int vectors = (36 + lanes - 1) / lanes;

  template <class Holds>
  static constexpr std::array<Word, 96> lanes_where(Word bits, Holds holds) {
    std::array<Word, 96> words{};
    for (int i = 0; i < 96; ++i) words[i] = holds(i) ? bits : 0;
    return words;
  }
  // Masks are loaded from these, at an offset.
  static constexpr auto one_lane = lanes_where(~Word{0}, [](int i) { return i == 35; });
  static constexpr auto band_lanes = lanes_where(~Word{0}, [](int i) { return i % 4 == 3; });
  static constexpr auto used_lanes =
      lanes_where(top_bit, [](int i) { return i < 36 && i % 4 < 3; });

  GRIDCHECK_LANES static V load(const Word* words) {
    V vector;
    std::memcpy(&vector, words, sizeof vector);
    return vector;
  }

  /// Of the first block.
  template <class Vector>
  GRIDCHECK_LANES static Word either(const Vector& x) {
    return x[0] | x[1] | x[2];
  }

  /// Over the digits. In `news`, the top bit says that one has no place, and others what has
  /// changed.
  struct CandidateCounts {
    V once{};
    V twice{};
    V alone{};
    V news{};

    GRIDCHECK_LANES void add(const V& places, const V& more_alone, const V& more_news) {
      twice |= once & places;
      once |= places;
      alone |= more_alone;
      news |= more_news;
    }

    /// Leaves the total of all blocks in each.
    template <std::size_t Distance = 4>
    GRIDCHECK_LANES void total() {
      if constexpr (Distance < lanes) {
        const auto across = [](std::size_t i) { return i ^ Distance; };
        twice |= permute(twice, across);
        add(permute(once, across), permute(alone, across), permute(news, across));
        total<2 * Distance>();
      }
    }
  };

  struct Places {
    V digits[vectors];
  };

  Places now_;
  Places saved_[81];  // Each step that holds settles a cell.
  int depth_ = 0;
};

/// As many digits as fit.
template <int Bytes>
struct Digits {
  using Vector __attribute__((vector_size(Bytes))) = Word;
};

}  // namespace

bool is_classic(const CompiledRules& grid) {
  const auto is_plain = [](const auto& family) { return family->only_forbids_repeats(); };
  return grid.cell_count() == 81 && grid.alphabet().size == 9 &&
         std::all_of(grid.families.begin(), grid.families.end(), is_plain) && grid.board_rules() &&
         grid.board_rules()->box == 3;
}

SearchResult search_classic(const SearchRequest& request) {
  return vectorized([&](auto bytes) {
    Bands<typename Digits<bytes>::Vector> engine;
    return depth_first(engine, request);
  });
}

}  // namespace gridcheck::detail::solver
