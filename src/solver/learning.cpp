#include "solver/learning.hpp"

#include <cadical.hpp>

#include <exception>
#include <map>

namespace gridcheck::detail::solver {
namespace {

// Either is about 300 MB.
constexpr Index most_literals = 8'000'000;
constexpr int most_variables = 1'000'000;
constexpr Index most_listed = 1000;

struct TooLarge {};

/// A variable for each candidate of each open cell, and clauses for the rules.
class Formula : CaDiCaL::Terminator {
 public:
  Formula(const Model& model, const Candidates& candidates, FunctionRef<void()> poll)
      : model_(model), known_(candidates.read()), options_(model.cells), poll_(poll) {
    solver_.set("quiet", 1);
    // From CaDiCaL 3 on, this technique wants all variables declared first. Older ones ignore it.
    solver_.set("factor", 0);
    solver_.connect_terminator(this);
    for (int cell = 0; cell < model.cells; ++cell) {
      Literals any;
      for (int value = 0; value < model.values && candidates.is_open(cell); ++value) {
        if (!candidates.has(cell, value)) continue;
        any.push_back(++variables_);
        options_[cell].push_back({value, variables_});
      }
      if (!any.empty()) between(1, 1, any);
    }
    for (const Model::Group& group : model.groups) {
      add_bounds(group);
      if (group.sum >= 0) group.sets == nullptr ? add_sum(group) : add_sets(group);
    }
  }

  /// The next solution, which is then ruled out. Empty if there is none.
  std::optional<Codes> next(Index conflicts) {
    solver_.limit("conflicts", static_cast<int>(conflicts));
    const int answer = solver_.solve();
    if (stop_) std::rethrow_exception(stop_);
    if (answer != 10) return answer == 20 ? std::optional(Codes()) : std::nullopt;
    Codes codes = known_;
    Literals another;
    for (int cell = 0; cell < model_.cells; ++cell) {
      for (const Option& option : options_[cell]) {
        if (solver_.val(option.variable) < 0) continue;
        codes[cell] = static_cast<Code>(option.value + 1);
        another.push_back(-option.variable);
      }
    }
    add(another);
    return codes;
  }

 private:
  using Literals = std::vector<int>;
  struct Option {
    int value;
    int variable;
  };

  /// CaDiCaL is not written for exceptions.
  bool terminate() override {
    try {
      if (!stop_) poll_();
    } catch (...) {
      stop_ = std::current_exception();
    }
    return stop_ != nullptr;
  }

  template <class Clause = std::initializer_list<int>>
  void add(const Clause& clause) {
    literals_ += static_cast<Index>(clause.size());
    if (literals_ > most_literals || variables_ > most_variables) throw TooLarge();
    if (++clauses_ % 4096 == 0) poll_();
    for (const int literal : clause) solver_.add(literal);
    solver_.add(0);
  }

  void at_most(int most, const Literals& literals) {
    const auto size = static_cast<int>(literals.size());
    if (most >= size) return;
    if (most == 0 || (most == 1 && size <= 32)) {
      for (int i = 0; i < size; ++i) {
        if (most == 0) add({-literals[i]});
        for (int j = 0; j < i && most == 1; ++j) add({-literals[j], -literals[i]});
      }
      return;
    }
    // A sequential counter: `before[k]` holds if more than k of the literals so far do.
    Literals before;
    for (const int literal : literals) {
      if (static_cast<int>(before.size()) == most) add({-before.back(), -literal});
      Literals now(std::min<std::size_t>(before.size() + 1, most));
      for (std::size_t k = 0; k < now.size(); ++k) {
        now[k] = ++variables_;
        if (k < before.size()) add({-before[k], now[k]});
        k == 0 ? add({-literal, now[k]}) : add({-literal, -before[k - 1], now[k]});
      }
      before = std::move(now);
    }
  }

  void between(int least, int most, Literals literals) {
    at_most(most, literals);
    if (least == 1) add(literals);
    if (least <= 1) return;
    for (int& literal : literals) literal = -literal;
    at_most(static_cast<int>(literals.size()) - least, literals);
  }

  void add_bounds(const Model::Group& group) {
    std::vector<Literals> places(model_.values);
    std::vector<int> placed(model_.values);
    for (const int cell : group.cells) {
      if (known_[cell] != 0) ++placed[known_[cell] - 1];
      for (const Option& option : options_[cell]) places[option.value].push_back(option.variable);
    }
    for (int value = 0; value < model_.values; ++value)
      between(group.least - placed[value], group.most - placed[value], places[value]);
  }

  /// Some set is chosen: the cells have all of its values, and no other.
  void add_sets(const Model::Group& group) {
    std::uint64_t placed = 0;
    for (const int cell : group.cells) placed |= known_[cell] == 0 ? 0 : 1U << (known_[cell] - 1);
    Literals any;
    for (const std::uint64_t set : *group.sets) {
      if ((placed & ~set) != 0) continue;
      any.push_back(++variables_);
      std::vector<Literals> places(model_.values, {-variables_});
      for (const int cell : group.cells) {
        for (const Option& option : options_[cell]) {
          places[option.value].push_back(option.variable);
          if ((set >> option.value & 1U) == 0) add({-variables_, -option.variable});
        }
      }
      for (std::uint64_t rest = set & ~placed; rest != 0; rest &= rest - 1)
        add(places[__builtin_ctzll(rest)]);
    }
    add(any);
  }

  /// After each cell, a variable for each amount that the others may still have to make.
  void add_sum(const Model::Group& group) {
    Index wanted = group.sum;
    Index lowest = 0;
    Index highest = 0;
    for (const int cell : group.cells) {
      wanted -= known_[cell] == 0 ? 0 : known_[cell] - 1;
      lowest += known_[cell] == 0 ? options_[cell].front().value : 0;
      highest += known_[cell] == 0 ? options_[cell].back().value : 0;
    }
    std::map<Index, int> before{{wanted, ++variables_}};
    add({variables_});
    for (const int cell : group.cells) {
      if (known_[cell] != 0) continue;
      lowest -= options_[cell].front().value;
      highest -= options_[cell].back().value;
      std::map<Index, int> now;
      for (const auto& [amount, variable] : before) {
        for (const Option& option : options_[cell]) {
          const Index left = amount - option.value;
          if (left < lowest || left > highest) {
            add({-variable, -option.variable});
            continue;
          }
          if (now.count(left) == 0) now[left] = ++variables_;
          add({-variable, -option.variable, now[left]});
        }
      }
      before = std::move(now);
    }
  }

  const Model& model_;
  Codes known_;
  std::vector<std::vector<Option>> options_;
  FunctionRef<void()> poll_;
  std::exception_ptr stop_;
  CaDiCaL::Solver solver_;
  int variables_ = 0;
  Index clauses_ = 0;
  Index literals_ = 0;
};

}  // namespace

std::optional<SearchResult> learn(const Model& model, const Candidates& candidates, Index limit,
                                  Index conflicts, FunctionRef<void()> poll) {
  try {
    Formula formula(model, candidates, poll);
    SearchResult result;
    while (result.count < limit) {
      std::optional<Codes> solution = formula.next(conflicts);
      if (!solution || (!solution->empty() && result.count == most_listed)) return std::nullopt;
      if (solution->empty()) break;
      if (++result.count == 1) result.solution = std::move(*solution);
    }
    return result;
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

}  // namespace gridcheck::detail::solver
