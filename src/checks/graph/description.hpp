// The words of reports on graphs and colourings.
#pragma once

#include "core/text.hpp"

namespace gridcheck::detail {

class GraphDescription : public Description {
 public:
  explicit GraphDescription(bool allows_loops) : allows_loops_(allows_loops) {}

  StatisticNames statistics() const override { return {"vertices", "entries"}; }
  std::string question(const Counts& counts) const override;
  std::string sentence(const Listed& listed, const Wording& wording) const override;

 private:
  bool allows_loops_;
};

class ColoringDescription : public Description {
 public:
  ColoringDescription(int distance, bool is_matrix) : distance_(distance), is_matrix_(is_matrix) {}

  StatisticNames statistics() const override;
  std::string question(const Counts& counts) const override;
  std::string sentence(const Listed& listed, const Wording& wording) const override;
  std::string blanks(Index count) const override { return std::to_string(count) + " uncoloured"; }

 private:
  int distance_;
  bool is_matrix_;
};

}  // namespace gridcheck::detail
