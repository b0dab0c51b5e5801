#include "cli/team.hpp"

#include <chrono>
#include <numeric>
#include <optional>
#include <thread>
#include <type_traits>

#include <gridcheck/gridcheck.hpp>

namespace gridcheck::cli {

struct Team::Order {
  enum class Task : std::uint8_t { boards, grid, exit };
  Task task = Task::exit;
  io::Shape shape;
  bool wide = false;        ///< The cells have 32 bits, not 8.
  std::int64_t pieces = 0;  ///< The boards, or rows, to share out.
  int status = 0;

  std::int64_t piece_cells() const { return task == Task::grid ? shape.side() : shape.cells(); }
};

/// This rank's part of an order. All its memory is taken before the ranks exchange anything.
struct Team::Share {
  std::vector<int> counts;  ///< The pieces of each rank.
  std::vector<int> firsts;  ///< The first piece of each rank.
  std::optional<Rules> rules;
  std::optional<Cells> cells;
  std::vector<Status> statuses;  ///< On rank 0, with room for those of all ranks.
  std::vector<std::int64_t> violation_counts;
};

namespace {

/// Collective: throws on all ranks if `allocate` throws on any.
template <class Allocate>
void allocate_together(MPI_Comm comm, const Allocate& allocate) {
  int failed = 0;
  try {
    allocate();
  } catch (const std::exception&) {
    failed = 1;
  }
  MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MAX, comm);
  if (failed != 0) throw Error("a rank has too little memory for its share of the boards");
}

const void* cell_at(const io::CellArray& cells, std::int64_t index) {
  return std::visit([&](const auto& array) -> const void* { return array.data() + index; }, cells);
}

template <class Cell>
void* make_room(io::CellArray& cells, std::int64_t count) {
  if (!std::holds_alternative<std::vector<Cell>>(cells)) cells = std::vector<Cell>();
  auto& array = std::get<std::vector<Cell>>(cells);
  array.resize(static_cast<std::size_t>(count));
  return array.data();
}

}  // namespace

Team::Team(MPI_Comm comm) : comm_(comm) {
  MPI_Comm_rank(comm_, &rank_);
  MPI_Comm_size(comm_, &size_);
}

void Team::broadcast(Order& order) const {
  static_assert(std::is_trivially_copyable_v<Order>);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibcast(&order, sizeof order, MPI_BYTE, 0, comm_, &request);
  // Rank 0 may read for long, and ranks that wait inside MPI spin on its cores.
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

Team::Share Team::deal(const Order& order, const void* cells) {
  Share share;
  void* room = nullptr;
  const auto first = [&](int rank) { return static_cast<int>(order.pieces * rank / size_); };
  const int mine = first(rank_ + 1) - first(rank_);
  const std::int64_t count = mine * order.piece_cells();
  allocate_together(comm_, [&] {
    for (int rank = 0; rank < size_; ++rank) {
      share.firsts.push_back(first(rank));
      share.counts.push_back(first(rank + 1) - first(rank));
    }
    share.rules = order.shape.rules();
    share.statuses.resize(static_cast<std::size_t>(leads() ? order.pieces : mine));
    share.violation_counts.resize(static_cast<std::size_t>(mine));
    if (leads()) return;  // Its share is the first, and stays where it is.
    room = order.wide ? make_room<std::uint32_t>(received_, count)
                      : make_room<std::uint8_t>(received_, count);
  });

  MPI_Datatype piece = MPI_DATATYPE_NULL;
  MPI_Type_contiguous(static_cast<int>(order.piece_cells()),
                      order.wide ? MPI_UINT32_T : MPI_UINT8_T, &piece);
  MPI_Type_commit(&piece);
  MPI_Scatterv(cells, share.counts.data(), share.firsts.data(), piece,
               leads() ? MPI_IN_PLACE : room, mine, piece, 0, comm_);
  MPI_Type_free(&piece);

  const void* const own = leads() ? cells : room;
  share.cells = order.wide ? Cells(static_cast<const std::uint32_t*>(own), count)
                           : Cells(static_cast<const std::uint8_t*>(own), count);
  return share;
}

Verdicts Team::run_boards(const Order& order, const void* cells) {
  Share share = deal(order, cells);
  const int mine = share.counts[static_cast<std::size_t>(rank_)];
  const Results results(Output<Status>(share.statuses.data(), mine));
  validate(Batch(*share.rules, *share.cells), results.with_violation_counts(share.violation_counts),
           comm_);

  Verdicts verdicts{std::move(share.statuses)};
  MPI_Gatherv(leads() ? MPI_IN_PLACE : verdicts.statuses.data(), mine, MPI_BYTE,
              verdicts.statuses.data(), share.counts.data(), share.firsts.data(), MPI_BYTE, 0,
              comm_);
  const std::int64_t violations = std::accumulate(share.violation_counts.begin(),
                                                  share.violation_counts.end(), std::int64_t{0});
  MPI_Reduce(&violations, &verdicts.violation_count, 1, MPI_INT64_T, MPI_SUM, 0, comm_);
  return verdicts;
}

Report Team::run_grid(const Order& order, const void* cells) {
  const Share share = deal(order, cells);
  const auto me = static_cast<std::size_t>(rank_);
  const Block rows{{share.firsts[me], 0}, {share.counts[me], order.shape.side()}};
  return validate(Board(*share.rules, *share.cells, rows), comm_);
}

Verdicts Team::validate_boards(const io::Shape& shape, const io::Chunk& chunk) {
  Order order{Order::Task::boards, shape, chunk.cells.index() == 1, chunk.boards()};
  broadcast(order);
  return run_boards(order, cell_at(chunk.cells, 0));
}

Report Team::validate_grid(const io::Shape& shape, const io::Chunk& chunk, std::int64_t board) {
  Order order{Order::Task::grid, shape, chunk.cells.index() == 1, shape.side()};
  broadcast(order);
  return run_grid(order, cell_at(chunk.cells, board * shape.cells()));
}

void Team::dismiss(int status) {
  Order order;
  order.status = status;
  broadcast(order);
}

int Team::serve() {
  for (;;) {
    Order order;
    broadcast(order);
    if (order.task == Order::Task::exit) return order.status;
    try {
      if (order.task == Order::Task::boards) run_boards(order, nullptr);
      if (order.task == Order::Task::grid) run_grid(order, nullptr);
    } catch (const Error&) {
      continue;  // Rank 0 has the same error, and reports it.
    }
  }
}

}  // namespace gridcheck::cli
