#include "checks/grid/setup.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "checks/grid/local_block.hpp"
#include "core/column.hpp"
#include "core/fail.hpp"

namespace gridcheck::detail {

namespace {

constexpr int most_patches = 1 << 30;

/// What a rank tells all others. Its first blocks follow, which are often all.
struct RankInfo {
  Index budget;
  int patches;
  bool has_cells;
  bool has_givens;
  bool column_major;
  bool on_device;
};

int first_blocks(const CompiledRules& grid) {
  return divide_up(48, Decomposition::block_bytes(grid));
}

int row_bytes(const CompiledRules& grid) {
  return static_cast<int>(sizeof(RankInfo)) + first_blocks(grid) * Decomposition::block_bytes(grid);
}

std::uint64_t whereabouts(const Board& board) {
  std::uint64_t digest = 0;
  const auto add = [&](const PatchSpec& patch) {
    digest = whereabouts(digest, Access::array(patch.cells));
    if (patch.givens) digest = whereabouts(digest, Access::array(*patch.givens));
    if (patch.mask) digest = whereabouts(digest, Access::array(*patch.mask));
  };
  const BoardSpec spec = GridAccess::spec(board);
  add(spec.own);
  for (std::size_t i = 0; spec.patches != nullptr && i < spec.patches->size(); ++i)
    add(GridAccess::spec((*spec.patches)[i]));
  return digest;
}

Index bytes_of(const LocalCells& cells) {
  Index bytes = 0;
  for (const LocalBlock& block : cells.blocks)
    bytes = lesser(bytes + block.cells.region.size() * size_of(block.cells.type), max_size);
  return bytes;
}

}  // namespace

void describe_rank(const CompiledRules& grid, const LocalCells& cells, const Space& space,
                   const Options& options, Request& request) {
  request.engine = options.engine;
  request.threads = space.threads();
  request.on_device = space.on_device();
  request.column_major =
      std::any_of(cells.blocks.begin(), cells.blocks.end(),
                  [](const auto& block) { return block.cells.is_column_major(); });
  request.budget = request.common_budget =
      memory_budget(grid, request, options.memory_limit, bytes_of(cells));
}

bool BoardSetup::read(const Board& board, const Cells* other) {
  const bool on_device = read_patches(board, other, cells.blocks);
  for (LocalBlock& block : cells.blocks) {
    if (!fills_masks_) block.cells.mask = nullptr;
    if (block.cells.mask != nullptr) context_.note_mask();
  }
  return on_device;
}

BoardSetup::BoardSetup(Context& context, const Board& board, Operation operation, int family)
    : grid(GridAccess::grid(board.rules())),
      context_(context),
      fills_masks_(operation != Operation::histogram),
      allows_gaps_(GridAccess::spec(board).allows_gaps) {
  const BoardSpec spec = GridAccess::spec(board);
  const Comm& comm = context.comm();
  context.begin(
      operation,
      [&] {
        request.on_device = read(board, nullptr);
        if (context.is_kept()) whereabouts_ = whereabouts(board);
        request.engine = context.options.engine;
        if (cells.blocks.size() > most_patches) fail("there are more than 2^30 patches");
        memory_budget(grid, request, context.options.memory_limit, bytes_of(cells));
        const std::size_t ranks = comm.size();
        infos_.resize((ranks + 1) * row_bytes(grid));
        firsts_.resize(ranks + 1);
        return request.on_device;
      },
      same_rules(grid), context.same_options(),
      {mix(family, (spec.is_whole ? 1U : 0U) << 30U | (allows_gaps_ ? 1U : 0U) << 31U),
       "some ranks hold patches and others the whole grid, some allow gaps and others do not, or "
       "the families differ"});

  describe_rank(grid, cells, context.space(), context.options, request);
  request.marks = context.any_rank_marks();
  request.fingerprints = operation == Operation::fingerprint && !request.marks;
  request.rank = comm.rank();
  request.ranks = comm.size();
  gather_patches(spec);
}

/// All ranks read the same, so they throw alike.
void BoardSetup::gather_patches(const BoardSpec& spec) {
  const Comm& comm = context_.comm();
  const int width = Decomposition::block_bytes(grid);
  const int at_first = first_blocks(grid);
  const auto row = [&, bytes = row_bytes(grid)](Index rank) { return &infos_[rank * bytes]; };
  const auto write = [&](int count, std::byte* to) {
    for (Index i = 0; i < count; ++i)
      Decomposition::write(grid, cells.blocks[i].cells.region, to + i * width);
  };
  const RankInfo mine{request.budget,       static_cast<int>(cells.blocks.size()),
                      bytes_of(cells) > 0,  spec.own.givens.has_value(),
                      request.column_major, request.on_device};
  std::memcpy(row(comm.size()), &mine, sizeof mine);
  write(std::min(mine.patches, at_first), row(comm.size()) + sizeof mine);
  comm.gather_bytes(row(comm.size()), row(0), row_bytes(grid));

  std::optional<RankInfo> first;
  int most = 0;
  for (int rank = 0; rank < comm.size(); ++rank) {
    RankInfo info{};
    std::memcpy(&info, row(rank), sizeof info);
    if (info.patches > most_patches - firsts_[rank]) fail("there are more than 2^30 patches");
    firsts_[rank + 1] = firsts_[rank] + info.patches;
    most = std::max(most, info.patches);
    request.common_budget = lesser(request.common_budget, info.budget);
    // They close up at the front, over the rows that have been read.
    if (most <= at_first)
      std::memmove(&infos_[Index{firsts_[rank]} * width], row(rank) + sizeof info,
                   info.patches * width);
    if (!info.has_cells) continue;
    if (!first) first = info;
    if (info.on_device != first->on_device)
      fail("some ranks' cells are on the device, and others' not");
    if (info.has_givens != first->has_givens) fail("some ranks have givens, and others none");
    request.column_major = first->column_major;
  }
  const bool on_device = first && first->on_device;
  changes_space_ = on_device != request.on_device;
  // A device would need a launch for each patch.
  request.fingerprints = request.fingerprints && !(on_device && most > 1);
  if (spec.is_whole) return firsts_.clear();
  if (most <= at_first) return blocks_.swap(infos_);

  std::vector<std::byte> own;
  std::vector<int> counts;
  comm.agree([&] {
    blocks_.resize(static_cast<std::size_t>(firsts_.back()) * width);
    own.resize(cells.blocks.size() * width);
    write(mine.patches, own.data());
    counts.resize(firsts_.size());
    std::adjacent_difference(firsts_.begin(), firsts_.end(), counts.begin());
  });
  comm.gather_rows(own.data(), blocks_.data(), width, counts.data() + 1, firsts_.data());
}

BoardSetup::BoardSetup(Context& context, const Rules& rules, const std::vector<Tile>& tiles,
                       const GroupSelection& selection)
    : grid(GridAccess::grid(rules)), context_(context) {
  require_groups(grid);
  context.begin(Operation::board, [] { return false; }, {});
  for (const Tile& tile : tiles) cells.blocks.push_back({{tile}, {}});
  request.selection = &selection;
  describe_rank(grid, cells, context.space(), context.options, request);
}

void BoardSetup::make_plan() {
  if (changes_space_) {
    context_.change_space(request.on_device = !request.on_device);
    request.threads = context_.space().threads();
    memory_budget(grid, request, context_.options.memory_limit, 0);
  }
  if (!firsts_.empty()) {
    request.patches = &patches_.emplace(grid, std::move(firsts_), std::move(blocks_));
    patches_->focus_on(request.rank);
    patches_->check(request.rank, allows_gaps_);
    request.fingerprints = request.fingerprints && !patches_->has_gaps();
  }
  plan = detail::make_plan(grid, request);
  cells.index(plan.share);
}

bool BoardSetup::rebind(const Board& board, const Cells* other) {
  const Space& space = context_.space();
  std::optional<std::uint64_t> wanted;
  if (other == nullptr) wanted = whereabouts(board);
  if (wanted && wanted == whereabouts_) return space.on_device();
  whereabouts_.reset();
  if (read(board, other) != space.on_device() && bytes_of(cells) > 0) return !space.on_device();
  cells.index(plan.share);
  cells.upload(space);
  whereabouts_ = wanted;
  return space.on_device();
}

}  // namespace gridcheck::detail
