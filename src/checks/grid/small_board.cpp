#include "checks/grid/small_board.hpp"

#include "checks/grid/access.hpp"
#include "checks/grid/host/reader.hpp"
#include "checks/grid/local_block.hpp"

namespace gridcheck::detail {

namespace {

using Code = std::uint8_t;
constexpr Index most_cells = 1024;

/// For up to 56 values and no stray. Their bits add up to their OR, unless one is there twice.
bool has_repeats(const BoardRules& rules, const std::uint8_t* codes) {
  std::uint64_t bits[most_cells];
  vectorized([&, cells = rules.cells](auto) {
    for (int cell = 0; cell < cells; ++cell) bits[cell] = std::uint64_t{1} << codes[cell] >> 1U;
  });
  bits[rules.cells] = 0;
  std::uint64_t carries = 0;
  const std::uint16_t* member = rules.screened_members.data();
  for (const int size : rules.screened_sizes) {
    std::uint64_t any = bits[*member++];
    std::uint64_t sum = any;
    for (const std::uint16_t* end = member + size - 1; member != end; member += 2) {
      any |= bits[member[0]] | bits[member[1]];
      sum += bits[member[0]] + bits[member[1]];
    }
    carries |= any ^ sum;
  }
  return carries != 0;
}

/// `counts` are all 0, before and after.
bool is_valid(const BoardRules& rules, const BoardRules::Group& group, const Code* codes,
              std::int64_t first_value, std::uint8_t* counts) {
  const std::uint16_t* const members = rules.members.data() + group.first;
  bool has_too_many = false;
  Index enough = 0;
  Index sum = 0;
  for (int i = 0; i < group.size; ++i) {
    const Code code = codes[members[i]];
    const int count = ++counts[code];
    has_too_many = has_too_many || (code != 0 && count > group.bounds.at_most);
    enough += count == group.bounds.at_least ? 1 : 0;
    sum += code - 1;
  }
  const bool has_blank = counts[0] > 0;
  for (int i = 0; i < group.size; ++i) counts[codes[members[i]]] = 0;
  return !has_too_many &&
         (has_blank || ((group.bounds.at_least == 0 || enough == rules.values) &&
                        (!group.sum || *group.sum == sum + group.size * first_value)));
}

}  // namespace

std::optional<Report> report_if_small_and_valid(const Board& board) {
  const BoardSpec spec = GridAccess::spec(board);
  const CompiledRules& grid = GridAccess::grid(board.rules());
  if (!spec.is_whole || spec.own.mask || grid.cell_count() >= most_cells ||
      code_bytes(grid.alphabet().size) > 1 || Access::array(spec.own.cells).on_device ||
      !grid.board_rules())
    return std::nullopt;
  const BoardRules& rules = *grid.board_rules();
  const LocalBlock block = local_block(board);
  const auto values = static_cast<Code>(rules.values);
  const Point stride = dense_strides(grid.extent);

  Code codes[most_cells];
  host::decode(block.cells, block.cells.region, codes, stride);
  for (const Index hole : rules.holes) codes[hole] = 1;
  Code wrong = 0;
  Index blanks = 0;
  if (block.has_givens) {
    Code givens[most_cells];
    host::decode(block.givens, block.cells.region, givens, stride);
    for (const Index hole : rules.holes) givens[hole] = 0;
    if (grid.values.blank() && host::find_stray(givens, rules.cells, values) < rules.cells)
      return std::nullopt;
    for (int i = 0; i < rules.cells; ++i)
      wrong |= host::is_value(givens[i], values) ? givens[i] ^ codes[i] : 0;
  }
  if (!host::are_values(codes, rules.cells, rules.values)) {
    for (int i = 0; i < rules.cells; ++i) wrong |= codes[i] > values ? 1 : 0;
    blanks = host::count_where<Code>(rules.cells, [&](Index i) { return codes[i] == 0; });
  }
  const bool screens = rules.values <= 56;  // The sums of 255 bits then fit a word.
  if (wrong != 0 || (screens && has_repeats(rules, codes))) return std::nullopt;
  const auto report = [&] {
    return Access::report({0, blanks, {}, {rules.cells, grid.family_count()}},
                          GridAccess::description(board.rules()));
  };
  if (screens && rules.only_forbids_repeats) return report();

  std::uint8_t counts[256] = {};
  for (const BoardRules::Group& group : rules.groups) {
    if (!(screens && group.only_forbids_repeats) &&
        !is_valid(rules, group, codes, grid.values.first(), counts))
      return std::nullopt;
  }
  return report();
}

}  // namespace gridcheck::detail
