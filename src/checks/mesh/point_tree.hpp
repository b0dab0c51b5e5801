#pragma once

#include "checks/mesh/seams.hpp"

namespace gridcheck::detail::mesh {

/// A k-d tree of pieces' centres, on the host. Each learns the lowest piece that it is near, by ID
/// or else by place.
///
/// The points are in the tree, and not the faces, since the boxes of long faces around one node all
/// overlap. Subtrees that a piece cannot improve are skipped, so that a heap of pieces in one place
/// takes no quadratic time either.
class PointTree {
 public:
  struct Point {
    Vector at;
    int target;
  };
  struct Target {
    Word number;  ///< The piece's.
    double reach;
    Word limit;  ///< Only a lower piece is of use.
  };
  /// The lower child follows it.
  struct Node {
    double lower_end;     ///< Along the axis, where the lower child's points end,
    double higher_start;  ///< and where those of the higher start.
    Word limit;           ///< The highest of its points.
    int axis;             ///< Its longest. A leaf has the complement.
    int first;            ///< The higher child, or a leaf's first point.
    double radius;
    Vector centre;
    int count;
  };

  static constexpr Index bytes_per_point =
      sizeof(Point) + sizeof(Target) + sizeof(Site) + 1 + sizeof(Node) / 3;

  /// Takes its memory from the arena.
  PointTree(counting::RecordSpace& space, Index capacity);

  Index size() const { return size_; }
  Index room() const { return capacity_ - size_; }

  /// All are corners, or all faces.
  void add(const Piece& piece);
  void build();

  /// `box` is the piece's, and it `is_own` if it comes from this rank.
  void offer(const Piece& piece, const Box& box, bool is_own);

  /// Whether the i-th that was added is near another.
  bool has_hit(Index i) const { return hits_[i] > 0; }
  Hit hit(Index i) const { return {targets_[i].number, partners_[i]}; }

 private:
  struct Query;

  int build(int first, int count, const Box& box, int depth, int spare_nodes);
  bool search(int at, const Query& query);
  bool search_leaf(const Node& leaf, const Query& query);
  void refresh(Node& node) const;
  void refresh_path(int from, int to);

  Index capacity_;
  int size_ = 0;
  int used_ = 0;
  Box box_;
  Point* points_;
  Target* targets_;
  Site* partners_;
  std::uint8_t* hits_;
  Node* nodes_;
};

/// With its reach.
inline Box box_of(const Piece& piece) {
  Box box{piece.corners()[0], piece.corners()[0]};
  for (int k = 1; k < piece.size(); ++k) box.add(piece.corners()[k]);
  return box.grown(piece.reach);
}

}  // namespace gridcheck::detail::mesh
