#include "cli/team.hpp"

#include <chrono>
#include <numeric>
#include <optional>
#include <thread>
#include <type_traits>

#include <gridcheck/gridcheck.hpp>

#include "io/rules_json.hpp"

namespace gridcheck::cli {

struct Team::Order {
  enum class Task : std::uint8_t { rules, boards, grid, exit };
  Task task = Task::exit;
  std::size_t cell_type = 0;  ///< An index into io::CellArray.
  std::int64_t pieces = 0;    ///< The boards or slices to share out, or the bytes of the rules.
  std::int64_t piece_cells = 0;
  io::Game game = io::Game::sudoku;
  io::Box box = {};
  int status = 0;
  bool has_givens = false;
};

/// This rank's part of an order. All its memory is taken before the ranks exchange anything.
struct Team::Share {
  std::vector<int> counts;  ///< The pieces of each rank.
  std::vector<int> firsts;  ///< The first piece of each rank.
  std::optional<Rules> rules;
  std::optional<Cells> cells;
  std::vector<std::uint8_t> givens;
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
  if (failed != 0)
    throw Error("a rank has too little memory for the rules or its share of the boards");
}

const void* cell_at(const io::CellArray& cells, std::int64_t index) {
  return std::visit([&](const auto& array) -> const void* { return array.data() + index; }, cells);
}

/// Makes `cells` the alternative of that index, and keeps its memory if it already is.
void set_type(io::CellArray& cells, std::size_t type) {
  if (cells.index() == type) return;
  if (type == 0) cells.emplace<0>();
  if (type == 1) cells.emplace<1>();
  if (type == 2) cells.emplace<2>();
}

MPI_Datatype mpi_type(std::size_t type) {
  if (type == 0) return MPI_UINT8_T;
  return type == 1 ? MPI_UINT32_T : MPI_INT64_T;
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

void Team::share_rules(const Order& order, std::shared_ptr<const io::RulesFile> file) {
  std::string text;
  allocate_together(comm_, [&] {
    text = leads() ? file->text : std::string(static_cast<std::size_t>(order.pieces), ' ');
  });
  MPI_Bcast(text.data(), static_cast<int>(text.size()), MPI_CHAR, 0, comm_);
  allocate_together(comm_, [&] {
    if (leads()) return;
    file = std::make_shared<const io::RulesFile>(io::RulesFile{{}, {}, io::rules_from_json(text)});
  });
  file_ = std::move(file);
}

void Team::announce(Order& order, const io::Shape& shape) {
  if (shape.file && shape.file != file_) {
    Order rules{Order::Task::rules, 0, static_cast<std::int64_t>(shape.file->text.size())};
    broadcast(rules);
    share_rules(rules, shape.file);
  }
  order.game = shape.game;
  order.box = shape.box;
  broadcast(order);
}

Team::Share Team::deal(const Order& order, const void* cells, const void* givens) {
  Share share;
  void* room = nullptr;
  const auto first = [&](int rank) { return static_cast<int>(order.pieces * rank / size_); };
  const int mine = first(rank_ + 1) - first(rank_);
  const std::int64_t count = mine * order.piece_cells;
  allocate_together(comm_, [&] {
    for (int rank = 0; rank < size_; ++rank) {
      share.firsts.push_back(first(rank));
      share.counts.push_back(first(rank + 1) - first(rank));
    }
    share.rules =
        io::Shape{order.game, order.box, order.game == io::Game::file ? file_ : nullptr}.rules();
    if (order.task == Order::Task::boards) {
      share.statuses.resize(static_cast<std::size_t>(leads() ? order.pieces : mine));
      share.violation_counts.resize(static_cast<std::size_t>(mine));
    }
    share.givens.resize(static_cast<std::size_t>(order.has_givens ? count : 0));
    set_type(received_, order.cell_type);
    if (leads()) return;  // Its share is the first, and stays where it is.
    const auto make_room = [&](auto& array) {
      array.resize(static_cast<std::size_t>(count));
      room = array.data();
    };
    std::visit(make_room, received_);
  });

  MPI_Datatype piece = MPI_DATATYPE_NULL;
  MPI_Type_contiguous(static_cast<int>(order.piece_cells), mpi_type(order.cell_type), &piece);
  MPI_Type_commit(&piece);
  MPI_Scatterv(cells, share.counts.data(), share.firsts.data(), piece,
               leads() ? MPI_IN_PLACE : room, mine, piece, 0, comm_);
  if (order.has_givens) {  // Such boards are bytes, like their givens.
    MPI_Scatterv(givens, share.counts.data(), share.firsts.data(), piece, share.givens.data(), mine,
                 piece, 0, comm_);
  }
  MPI_Type_free(&piece);

  const void* const own = leads() ? cells : room;
  const auto typed = [&](const auto& array) {
    return Cells(static_cast<decltype(array.data())>(own), count);
  };
  share.cells = std::visit(typed, received_);
  return share;
}

Verdicts Team::run_boards(const Order& order, const void* cells, const void* givens) {
  Share share = deal(order, cells, givens);
  const int mine = share.counts[static_cast<std::size_t>(rank_)];
  const Results results(Output<Status>(share.statuses.data(), mine));
  const Batch batch(*share.rules, *share.cells);
  validate(order.has_givens ? batch.with_givens(share.givens) : batch,
           results.with_violation_counts(share.violation_counts), comm_);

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
  const Indices& extents = share.rules->extents();
  Block slab{{share.firsts[me]}, {share.counts[me]}};
  for (std::size_t axis = 1; axis < extents.size(); ++axis) {
    slab.offset.push_back(0);
    slab.extents.push_back(extents[axis]);
  }
  return validate(Board(*share.rules, *share.cells, slab), comm_);
}

Verdicts Team::validate_boards(const io::Shape& shape, const io::Chunk& chunk) {
  Order order{Order::Task::boards, chunk.cells.index(), chunk.boards(), shape.cells()};
  order.has_givens = !chunk.givens.empty();
  announce(order, shape);
  return run_boards(order, cell_at(chunk.cells, 0), chunk.givens.data());
}

Report Team::validate_grid(const io::Shape& shape, const io::Chunk& chunk, std::int64_t board) {
  const std::int64_t slices = shape.extents()[0];
  Order order{Order::Task::grid, chunk.cells.index(), slices, shape.cells() / slices};
  announce(order, shape);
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
      if (order.task == Order::Task::rules) share_rules(order, nullptr);
      if (order.task == Order::Task::boards) run_boards(order, nullptr, nullptr);
      if (order.task == Order::Task::grid) run_grid(order, nullptr);
    } catch (const Error&) {
      continue;  // Rank 0 has the same error, and reports it.
    }
  }
}

}  // namespace gridcheck::cli
