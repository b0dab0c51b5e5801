#include "solver/candidates.hpp"

#include <algorithm>

namespace gridcheck::detail::solver {

Candidates::Candidates(const Model& model) : model_(model), words_((model.values + 63) / 64) {}

int Candidates::lowest(int cell) const {
  int word = 0;
  while (bits_[cell * words_ + word] == 0) ++word;
  return 64 * word + __builtin_ctzll(bits_[cell * words_ + word]);
}

int Candidates::highest(int cell) const {
  int word = words_ - 1;
  while (bits_[cell * words_ + word] == 0) --word;
  return 64 * word + 63 - __builtin_clzll(bits_[cell * words_ + word]);
}

void Candidates::start(const Code* puzzle) {
  const int values = model_.values;
  const auto groups = static_cast<int>(model_.groups.size());
  bits_.assign(static_cast<std::size_t>(model_.cells) * words_, 0);
  sizes_.assign(model_.cells, 0);
  for (int cell = 0; cell < model_.cells; ++cell) {
    if (!model_.covered[cell]) continue;
    const int first = puzzle[cell] == 0 ? 0 : puzzle[cell] - 1;
    sizes_[cell] = puzzle[cell] == 0 ? values : 1;
    for (int value = first; value < first + sizes_[cell]; ++value)
      bits_[cell * words_ + value / 64] |= std::uint64_t{1} << value % 64;
  }
  counts_.assign(static_cast<std::size_t>(groups) * values, {});
  is_pending_.assign(groups, 1);
  pending_.clear();
  pending_sums_.clear();
  for (int group = 0; group < groups; ++group) {
    int open = 0;
    for (const int cell : model_.groups[group].cells)
      ++(is_open(cell) ? open : count(group, lowest(cell)).placed);
    for (int value = 0; value < values; ++value) {
      count(group, value).possible = open + count(group, value).placed;
      pending_.push_back({group, value});
    }
    if (model_.groups[group].sum >= 0) pending_sums_.push_back(group);
  }
  open_ = static_cast<int>(
      std::count_if(sizes_.begin(), sizes_.end(), [](int size) { return size > 1; }));
  cells_.reset(model_.cells);
  needs_.reset(groups * values);
  removed_.clear();
  saved_.clear();
  is_dead_ = model_.is_impossible;
}

/// A cell's last candidate stays, so that the counts stay right in a dead end too.
void Candidates::remove(int cell, int value) {
  if (sizes_[cell] == 1) {
    is_dead_ = true;
    return;
  }
  bits_[cell * words_ + value / 64] ^= std::uint64_t{1} << value % 64;
  removed_.push_back({cell, value});
  const int last = --sizes_[cell] == 1 ? lowest(cell) : -1;
  open_ -= last >= 0 ? 1 : 0;
  cells_.touch(cell);
  for (const int group : model_.groups_of[cell]) {
    const Model::Group& rule = model_.groups[group];
    needs_.touch(group * model_.values + value);
    if (last >= 0) needs_.touch(group * model_.values + last);
    Count& fewer = count(group, value);
    if (--fewer.possible <= rule.least && fewer.placed < rule.least)
      pending_.push_back({group, value});
    if (last >= 0 && ++count(group, last).placed >= rule.most) pending_.push_back({group, last});
    if (is_pending_[group] == 0) {
      is_pending_[group] = 1;
      pending_sums_.push_back(group);
    }
  }
}

void Candidates::restore() {
  for (; removed_.size() > saved_.back(); removed_.pop_back()) {
    const auto [cell, value] = removed_.back();
    const int last = sizes_[cell]++ == 1 ? lowest(cell) : -1;
    bits_[cell * words_ + value / 64] ^= std::uint64_t{1} << value % 64;
    open_ += last >= 0 ? 1 : 0;
    cells_.touch(cell);
    for (const int group : model_.groups_of[cell]) {
      needs_.touch(group * model_.values + value);
      if (last >= 0) needs_.touch(group * model_.values + last);
      ++count(group, value).possible;
      if (last >= 0) --count(group, last).placed;
    }
  }
  saved_.pop_back();
  pending_.clear();
  for (const int group : pending_sums_) is_pending_[group] = 0;
  pending_sums_.clear();
  is_dead_ = false;
}

void Candidates::place(int cell, int value) {
  for (int word = 0; word < words_; ++word) {
    for (std::uint64_t rest = bits_[cell * words_ + word]; rest != 0; rest &= rest - 1) {
      const int other = 64 * word + __builtin_ctzll(rest);
      if (other != value) remove(cell, other);
    }
  }
}

void Candidates::apply(const Step& step) {
  if (step.holds) {
    place(step.cell, step.value);
  } else if (has(step.cell, step.value)) {
    remove(step.cell, step.value);
  }
}

void Candidates::examine(int group, int value) {
  const Model::Group& rule = model_.groups[group];
  const Count seen = count(group, value);
  is_dead_ = seen.placed > rule.most || seen.possible < rule.least;
  const bool is_full = seen.placed == rule.most;
  if (is_dead_ || (!is_full && seen.possible > rule.least)) return;
  int left = seen.possible - seen.placed;
  for (auto cell = rule.cells.begin(); left > 0; ++cell) {
    if (!has(*cell, value) || !is_open(*cell)) continue;
    is_full ? remove(*cell, value) : place(*cell, value);
    --left;
  }
}

void Candidates::bound_sum(const Model::Group& group) {
  Index spare = group.sum;     // Above the lowest sum that the cells can make,
  Index lacking = -group.sum;  // and below the highest.
  for (const int cell : group.cells) {
    spare -= lowest(cell);
    lacking += highest(cell);
  }
  is_dead_ = spare < 0 || lacking < 0;
  for (auto cell = group.cells.begin(); cell != group.cells.end() && !is_dead_; ++cell) {
    const Index most = lowest(*cell) + spare;
    const Index least = highest(*cell) - lacking;
    while (!is_dead_ && highest(*cell) > most) remove(*cell, highest(*cell));
    while (!is_dead_ && lowest(*cell) < least) remove(*cell, lowest(*cell));
  }
}

/// Keeps the values of the sets that every cell can join, and that the cells can cover.
void Candidates::match_sets(const Model::Group& group) {
  std::uint64_t possible = 0;
  for (const int cell : group.cells) possible |= bits_[cell];
  std::uint64_t kept = 0;
  for (const std::uint64_t set : *group.sets) {
    const auto joins = [&](int cell) { return (bits_[cell] & set) != 0; };
    if ((set & ~possible) == 0 && std::all_of(group.cells.begin(), group.cells.end(), joins))
      kept |= set;
  }
  for (const int cell : group.cells) {
    for (std::uint64_t rest = bits_[cell] & ~kept; rest != 0; rest &= rest - 1)
      remove(cell, __builtin_ctzll(rest));
  }
}

State Candidates::settle() {
  while (!is_dead_ && !(pending_.empty() && pending_sums_.empty())) {
    if (!pending_.empty()) {
      const auto [group, value] = pending_.back();
      pending_.pop_back();
      examine(group, value);
      continue;
    }
    const Model::Group& group = model_.groups[pending_sums_.back()];
    is_pending_[pending_sums_.back()] = 0;
    pending_sums_.pop_back();
    bound_sum(group);
    if (!is_dead_ && group.sets != nullptr) match_sets(group);
  }
  if (is_dead_) return State::dead;
  return open_ > 0 ? State::open : State::solved;
}

/// The cell with the fewest candidates, unless a value that a group needs has fewer places.
Step Candidates::choose() {
  const auto [size, cell] =
      cells_.lowest(2, [&](int i) { return is_open(i) ? sizes_[i] : Minima::none; });
  if (size == 2) return {cell, lowest(cell)};
  const auto [places, need] = needs_.lowest(2, [&](int i) {
    const int least = model_.groups[i / model_.values].least;
    return counts_[i].placed < least ? counts_[i].possible - least + 1 : Minima::none;
  });
  if (places >= size) return {cell, lowest(cell)};
  const std::vector<int>& cells = model_.groups[need / model_.values].cells;
  const int value = need % model_.values;
  const auto is_place = [&](int i) { return is_open(i) && has(i, value); };
  return {*std::find_if(cells.begin(), cells.end(), is_place), value};
}

Codes Candidates::read() const {
  Codes codes(model_.cells);
  for (int cell = 0; cell < model_.cells; ++cell) {
    if (sizes_[cell] == 1) codes[cell] = static_cast<Code>(lowest(cell) + 1);
  }
  return codes;
}

}  // namespace gridcheck::detail::solver
