#include "checks/grid/ghost_cells.hpp"

#include <algorithm>
#include <cassert>

#include "checks/grid/plan/sizes.hpp"
#include "checks/grid/transfer.hpp"

namespace gridcheck::detail {

namespace {

/// Calls `visit(rank, regions)` for each peer.
template <class Visit>
void for_each_peer(const Distributor::Peers& peers, const std::vector<Region>& all,
                   const Visit& visit) {
  const Region* next = all.data();
  for (const Distributor::Peer& peer : peers) {
    visit(peer.rank, Regions{next, peer.count});
    next += peer.count;
  }
}

Index cells_in(Regions regions) {
  Index cells = 0;
  for (const Region& region : regions) cells += region.size();
  return cells;
}

}  // namespace

GhostCells::GhostCells(const Comm& comm, const Groups& family, const Request& request,
                       const std::vector<Region>& groups, Index bytes)
    : comm_(comm),
      request_(request),
      code_(code_bytes(family.values)),
      room_(greater(0, bytes - 3 * cache_line) / (2 * code_ + (request.marks ? 1 : 0))),
      plan_(family, *request.patches, request.rank, groups, room_),
      distributor_(comm) {}

GhostCells::Needs GhostCells::needs() {
  Needs needs{plan_.passes(), 0};
  if (needs.passes == GhostPlan::impossible) return needs;
  int last = -1;
  for (const Ghost& ghost : plan_.ghosts(0))
    needs.peers += std::exchange(last, ghost.rank) != ghost.rank;
  return needs;
}

Index GhostCells::marks_start() const { return round_up(arriving_ * code_, cache_line); }

Index GhostCells::sent_start() const {
  return marks_start() + (request_.marks ? round_up(arriving_, cache_line) : 0);
}

Index GhostCells::connect(const Needs& most) {
  passes_ = most.passes;
  is_dense_ = most.peers > greater(tuning().messages_at_once, comm_.size() / 4);
  if (passes_ == 1) {
    ask(0);
  } else {
    arriving_ = most_sent_ = room_;
  }
  return sent_start() + round_up(most_sent_ * code_, cache_line);
}

Index GhostCells::turn_of(int holder, int asker) const {
  return (asker - holder + comm_.size()) % comm_.size() % turns_;
}

/// Doubling the turns only divides each of them. One asker alone always fits.
void GhostCells::find_turns() {
  for (turns_ = 1;; turns_ *= 2) {
    most_sent_ = 0;
    for (Index turn = 0; turn < turns_ && most_sent_ <= room_; ++turn) {
      Index cells = 0;
      for_each_peer(askers_, asked_, [&](int asker, Regions regions) {
        if (turn_of(comm_.rank(), asker) == turn) cells += cells_in(regions);
      });
      most_sent_ = greater(most_sent_, cells);
    }
    if (most_sent_ <= room_) return;
  }
}

void GhostCells::ask(Index pass) {
  is_laid_out_ = false;
  if (is_dense_) comm_.agree([&] { distributor_.reserve(); });
  comm_.attempt([&] {
    holders_.clear();
    wanted_.clear();
    arriving_ = 0;
    for (const Ghost& ghost : plan_.ghosts(pass)) {
      if (holders_.empty() || holders_.back().rank != ghost.rank)
        holders_.push_back({ghost.rank, 0});
      ++holders_.back().count;
      wanted_.push_back(ghost.cells);
      arriving_ += ghost.cells.size();
    }
    distributor_.assign(holders_, {});
  });
  is_dense_ ? distributor_.connect_all() : distributor_.connect();
  comm_.agree([&] {
    askers_ = distributor_.receives();
    asked_.resize(distributor_.received());
    // From here on, a rank that has failed must still be able to work out its messages.
    sent_.reserve(distributor_.received());
    sends_.reserve(askers_.size());
    receives_.reserve(holders_.size());
    distributor_.assign(askers_, holders_);
    distributor_.assign(holders_, askers_);
  });
  distributor_.move(wanted_.data(), asked_.data(), sizeof(Region));
  find_turns();
}

void GhostCells::agree_on_turns() {
  Index turns[] = {turns_};
  comm_.vote(turns);
  turns_ = turns[0];
}

void GhostCells::begin_turn(Index turn) {
  if (is_laid_out_ && turns_ == 1) return;
  sends_.clear();
  receives_.clear();
  sent_.clear();
  for_each_peer(askers_, asked_, [&](int asker, Regions regions) {
    if (turn_of(comm_.rank(), asker) != turn) return;
    sends_.push_back({asker, cells_in(regions)});
    for (const Region& region : regions) sent_.add(region);
  });
  for_each_peer(holders_, wanted_, [&](int holder, Regions regions) {
    if (turn_of(holder, comm_.rank()) == turn) receives_.push_back({holder, cells_in(regions)});
  });
  distributor_.assign(sends_, receives_);
  sent_list_ = {};
}

void GhostCells::lay_out(Workspace& workspace) {
  ghosts_.tiles.clear();
  Index first = 0;
  auto* const marks = reinterpret_cast<std::uint8_t*>(workspace.exchange + marks_start());
  for (Index turn = 0; turn < turns_; ++turn) {
    for_each_peer(holders_, wanted_, [&](int holder, Regions regions) {
      if (turn_of(holder, comm_.rank()) != turn) return;
      for (const Region& region : regions) {
        const Tile tile = tile_of_codes(workspace.exchange + first * code_, region,
                                        workspace.grid.alphabet(), request_.column_major);
        ghosts_.tiles.push_back({tile, request_.marks ? marks + first : nullptr, tile.stride});
        first += region.size();
      }
    });
  }
  ghosts_.index();
  ghosts_.upload(workspace.space());
  is_laid_out_ = true;
}

const PieceList& GhostCells::sent_list(const Space& space) {
  if (sent_list_.count == 0) sent_list_ = sent_.upload(space, request_.column_major);
  return sent_list_;
}

const TileStore& GhostCells::fetch(Workspace& workspace, Index pass) {
  const Phase phase("gridcheck::exchange");
  if (passes_ > 1) {
    ask(pass);
    agree_on_turns();
  }
  const Space& space = workspace.space();
  char* const out = workspace.exchange + sent_start();
  char* in = workspace.exchange;
  for (Index turn = 0; turn < turns_; in += distributor_.received() * code_, ++turn) {
    begin_turn(turn);
    assert(in + distributor_.received() * code_ <= workspace.exchange + marks_start());
    assert(sent_start() + sent_.points() * code_ <= workspace.plan.memory.exchange);
    comm_.attempt([&] {
      pack_codes(space, {workspace.cells.own().in_space()}, sent_list(space), code_, out);
    });
    distributor_.forward(workspace.arena, out, in, code_);
  }
  comm_.attempt([&] {
    if (!is_laid_out_) lay_out(workspace);
    if (request_.marks) space.zero(workspace.exchange + marks_start(), arriving_);
  });
  return ghosts_;
}

void GhostCells::return_marks(Workspace& workspace) {
  const Space& space = workspace.space();
  auto* const returned = reinterpret_cast<std::uint8_t*>(workspace.exchange + sent_start());
  auto* marks = reinterpret_cast<std::uint8_t*>(workspace.exchange + marks_start());
  for (Index turn = 0; turn < turns_; marks += distributor_.received(), ++turn) {
    begin_turn(turn);
    distributor_.reverse(workspace.arena, marks, returned, 1);
    comm_.attempt([&] {
      unpack_marks(space, {workspace.cells.own().in_space()}, sent_list(space), returned);
    });
  }
}

}  // namespace gridcheck::detail
