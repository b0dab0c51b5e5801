#pragma once

#include "checks/mesh/meshes.hpp"
#include "support/storage.hpp"

namespace meshes {

/// This rank's arrays, in any types and layouts, where support::Placed says. It has all masks.
class Share {
 public:
  Share(Random& random, const Distributed& all, int rank);

  const gridcheck::Mesh& mesh() const { return *mesh_; }

  /// Fails unless the report and the masks are the oracle's.
  void require(const gridcheck::Report& report, const Verdict& verdict) const;

 private:
  struct Mask {
    std::shared_ptr<Marks> on_host;
    std::optional<support::DeviceArray<std::uint8_t>> on_device;
  };

  gridcheck::Cells keep(const List& numbers, const support::Extents& extents, bool are_ids = false);
  gridcheck::Output<std::uint8_t> add_mask(std::vector<Mask>& masks, std::size_t size);
  gridcheck::Elements elements_of(const Block& block, std::vector<Mask>& masks);
  template <class Real>
  gridcheck::Field field_of(const std::vector<Point>& points, int components);

  Random random_;
  int rank_;
  bool has_rows_;
  int origin_;
  std::vector<std::shared_ptr<void>> memory_;
  std::vector<Mask> masks_[3];
  std::optional<gridcheck::Mesh> mesh_;
};

}  // namespace meshes
