// Each rank keeps the centres of its pieces, and is sent the pieces that reach into its box. If not
// all centres fit, that takes several rounds.
#include "checks/mesh/seams.hpp"

#include <algorithm>

#include "checks/mesh/point_tree.hpp"
#include "checks/mesh/report.hpp"

namespace gridcheck::detail::mesh {

using namespace counting;

namespace {

const Piece& piece_of(const Word* record) { return *reinterpret_cast<const Piece*>(record); }

/// This rank's corners, and then its faces.
class PieceStream {
 public:
  explicit PieceStream(Work& work) : work_(work) {}

  /// Writes them once for this stream and its copies, if they take so little of the room that each
  /// half can be one portion.
  void keep() {
    const Index most_corners = work_.question.has_polyhedra ? work_.question.longest : 4;
    if ((Piece::words + 3) * work_.surface_corners +
            (Piece::words + 3 * most_corners) * work_.surface_faces >
        work_.records.room() / 16)
      return;
    for (const int side : {0, 1}) {
      Cursor all{0, max_size};
      kept_[side] = write_pieces(work_, side == 0, all, max_size);
    }
  }

  bool has_ended() const { return work_.comm.has_failed() || faces_.is_at_end; }
  bool is_at_corners() const { return !corners_.is_at_end; }

  /// Visits up to `most`, which are at least 8, and perhaps none.
  template <class Visit>
  void read(Index most, const Visit& visit) {
    const Arena::Frame frame(work_.records.arena());
    const bool of_corners = is_at_corners();
    Cursor& cursor = of_corners ? corners_ : faces_;
    const std::optional<Records>& kept = kept_[of_corners ? 0 : 1];
    if (kept) cursor.is_at_end = true;
    for (const Word* record : kept ? *kept : write_pieces(work_, of_corners, cursor, most / 8))
      visit(piece_of(record));
  }

 private:
  Work& work_;
  Cursor corners_;
  Cursor faces_;
  std::optional<Records> kept_[2];
};

class SeamSearch {
 public:
  SeamSearch(Work& work, FaultList& list)
      : work_(work), comm_(work.comm), records_(work.records), list_(list), centres_(work) {}

  /// Returns whether a corner of any rank has a partner.
  bool run() {
    const RecordSpace::Frame frame(records_);
    if (comm_.size() > 1) find_neighbors();
    comm_.attempt([&] { centres_.keep(); });
    const PieceStream all = centres_;
    Index votes[] = {1, 0};
    while (votes[0] != 0) {
      const RecordSpace::Frame round(records_);
      comm_.attempt([&] { plant(); });
      search(all);
      comm_.attempt([&] { keep_hits(); });
      votes[0] = centres_.has_ended() ? 0 : 1;
      votes[1] = corner_hits_;
      comm_.vote(votes);
    }
    return votes[1] > 0;
  }

 private:
  void find_neighbors() {
    Box own;
    comm_.agree([&] {
      boxes_ = records_.take_on_host<Box>(comm_.size());
      neighbors_ = records_.take_on_host<int>(comm_.size());
      own = box_of_surface(work_);
    });
    comm_.gather(own, boxes_);
    // No piece reaches further than a thousandth of this box's diagonal. A corner's reach may come
    // from another rank's faces, but is then less.
    const Box reach = own.grown(std::sqrt(squared(own.high - own.low)) / 512);
    for (int rank = 0; rank < comm_.size(); ++rank) {
      if (rank != comm_.rank() && reach.meets(boxes_[rank])) neighbors_[neighbor_count_++] = rank;
    }
  }

  /// Makes the trees of the next corners and faces, in up to two thirds of the room.
  void plant() {
    Index room = lesser(records_.room() * 16 / 3 / PointTree::bytes_per_point, INT32_MAX);
    for (const int side : {0, 1}) {
      Index& left = left_[side];
      PointTree& tree = trees_[side].emplace(records_, lesser(left, room));
      const bool do_all_fit = left <= room;
      while (!centres_.has_ended() && centres_.is_at_corners() == (side == 0) &&
             (do_all_fit || tree.room() >= greater(8, room / 16)))
        centres_.read(do_all_fit ? max_size : tree.room(),
                      [&](const Piece& piece) { tree.add(piece); });
      tree.build();
      room -= lesser(left, room);
      left -= tree.size();
    }
  }

  void offer(const Piece& piece, const Box& box, bool is_own) {
    trees_[piece.size() == 1 ? 0 : 1]->offer(piece, box, is_own);
  }

  template <class Visit>
  void for_each_rank_in(const Box& box, const Visit& visit) const {
    for (int i = 0; i < neighbor_count_; ++i) {
      if (box.meets(boxes_[neighbors_[i]])) visit(neighbors_[i]);
    }
  }

  /// Offers all ranks' pieces to the trees.
  void search(PieceStream pieces) {
    for (Index goes_on[] = {1}; goes_on[0] != 0;) {
      const RecordSpace::Frame frame(records_);
      const Records outgoing = comm_.attempt([&] { return search_here(pieces); });
      if (comm_.size() > 1) send(outgoing);
      goes_on[0] = pieces.has_ended() ? 0 : 1;
      comm_.vote(goes_on);
    }
  }

  /// Goes on for as long as those that other ranks need fit, and returns them.
  Records search_here(PieceStream& pieces) {
    // A portion takes at most half of what is left, and so fits in half of this.
    const Index capacity = neighbor_count_ > 0 ? records_.room() / 2 : 0;
    Records outgoing{records_.take_on_host<Word>(capacity), 0};
    while (!pieces.has_ended() && outgoing.size <= capacity / 2) {
      pieces.read(max_size, [&](const Piece& piece) {
        const Box box = box_of(piece);
        offer(piece, box, true);
        bool travels = false;
        for_each_rank_in(box, [&](int) { travels = true; });
        if (!travels) return;
        std::copy_n(&piece.length, piece.length, outgoing.words + outgoing.size);
        outgoing.size += piece.length;
      });
    }
    return outgoing;
  }

  void send(const Records& outgoing) {
    records_.for_each_slice([&](const HashSlice& slice) {
      const Records received =
          records_.exchange(outgoing, [&](const Word* record, FunctionRef<void(int)> send_to) {
            if (has_item(slice, piece_of(record).number))
              for_each_rank_in(box_of(piece_of(record)), send_to);
          });
      for (const Word* record : received) offer(piece_of(record), box_of(piece_of(record)), false);
      return received.parts;
    });
  }

  void keep_hits() {
    Arena& arena = records_.arena();
    const Index capacity =
        lesser(work_.surface_corners + work_.surface_faces, records_.room() / 16);
    Hit* const hits = arena.take<Hit>(capacity);
    for (const int side : {0, 1}) {
      const PointTree& tree = *trees_[side];
      for (Index i = 0; i < tree.size();) {
        Index count = 0;
        for (; i < tree.size() && count < capacity; ++i) {
          if (tree.has_hit(i)) arena.host(hits)[count++] = tree.hit(i);
        }
        if (count == 0) continue;
        arena.upload(hits, count);
        flag_hits(work_, hits, count);
        (side == 0 ? corner_hits_ : work_.totals[Kind::nonconforming]) += count;
        if (side == 1) list_.offer(hits, count);
      }
    }
  }

  Work& work_;
  const Comm& comm_;
  RecordSpace& records_;
  FaultList& list_;
  Box* boxes_ = nullptr;
  int* neighbors_ = nullptr;
  int neighbor_count_ = 0;
  PieceStream centres_;
  Index left_[2] = {work_.surface_corners, work_.surface_faces};
  std::optional<PointTree> trees_[2];  ///< Of corners, and of faces.
  Index corner_hits_ = 0;
};

}  // namespace

void find_seams(Work& work, FaultList& list) {
  work.totals[Kind::nonconforming] = work.totals[Kind::coincident] = 0;
  if (SeamSearch(work, list).run()) spread_coincident(work);
}

}  // namespace gridcheck::detail::mesh
