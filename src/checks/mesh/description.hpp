#pragma once

#include "checks/mesh/work.hpp"
#include "core/text.hpp"

namespace gridcheck::detail::mesh {

class MeshDescription : public Description {
 public:
  explicit MeshDescription(const Question& question) : asked_(question) {}

  StatisticNames statistics() const override;
  std::string question(const Counts& counts) const override;
  std::string sentence(const Listed& listed, const Wording& wording) const override;

 private:
  /// "(not checked: ...)", if anything is.
  std::string gaps() const;

  Question asked_;
};

}  // namespace gridcheck::detail::mesh
