// The words of reports on boards.
#pragma once

#include "core/text.hpp"

namespace gridcheck::detail {

struct CompiledRules;

class BoardDescription : public Description {
 public:
  explicit BoardDescription(const CompiledRules& grid) : grid_(grid) {}

  StatisticNames statistics() const override { return {"cells", "families"}; }
  std::string question(const Counts& counts) const override;
  std::string sentence(const Listed& listed, const Wording& wording) const override;
  const char* word_for_complete() const override { return "complete"; }

 private:
  std::string fact(const Listed& listed, const Wording& wording) const;

  const CompiledRules& grid_;
};

/// The indices of a cell.
std::vector<std::int64_t> position_of(std::int64_t cell, const Indices& extents, int origin);

}  // namespace gridcheck::detail
