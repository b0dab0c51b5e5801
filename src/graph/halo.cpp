#include "graph/halo.hpp"

#include <cmath>

#include "core/fail.hpp"

namespace gridcheck::detail {

Halo::Halo(KeyWorkspace& workspace, GraphPart& graph, Index other_bytes)
    : workspace_(workspace), graph_(graph), bytes_(other_bytes) {
  const Phase phase("gridcheck::halo");
  const Space& space = workspace.space();
  const Comm& comm = workspace.comm;
  // The table starts with room for `keys`, and grows until it has them all.
  const auto keep = [&](std::optional<KeyTable>& table, Index keys, const auto& make) {
    comm.agree([&] {
      const RecordSource source = make(space, graph);
      const auto add = [&](const Record* records, Index count) {
        return table->add(records, count);
      };
      Index slots = KeyPlan::slots_for(keys);
      for (;; slots *= 2) {
        require(slots);
        table.emplace(*workspace.small, slots, Key::group);
        if (workspace.distributor->collect(source, add)) break;
      }
      bytes_ += slots * KeyPlan::slot_bytes;
    });
    return table->slots();
  };

  if (graph.vertices.given) graph.own = keep(own_, graph.colors.size, own_indices);
  const Index foreign =
      comm.attempt([&] { return count_foreign_entries(*workspace.small, graph); });
  Index any_foreign = foreign;
  comm.max(&any_foreign, 1);
  if (any_foreign == 0) {
    comm.agree([&] { require(0); });
    return;
  }
  // Most ghosts are the neighbour of several vertices.
  const Index others = workspace.plan->first(comm.size()) - graph.colors.size;
  graph.ghosts =
      keep(ghosts_, lesser(foreign / 4, lesser(others, graph.colors.size)), foreign_neighbors);
  ask_directory();
  require_owners();
}

Index Halo::room() const {
  const int rank = workspace_.comm.rank();
  return workspace_.plan->table_room(rank) - (workspace_.plan->info(rank).limit != 0 ? bytes_ : 0);
}

/// These tables cannot be worked in passes, so without a limit they take what they need.
void Halo::require(Index more_slots) const {
  const std::uint64_t limit = workspace_.options.memory_limit;
  const Index short_by = (more_slots + 2 * KeyPlan::least_slots) * KeyPlan::slot_bytes - room();
  if (limit == 0 || short_by <= 0) return;
  // A quarter of what is added to the limit goes to larger batches.
  const std::uint64_t needed = limit + short_by + short_by / 3 + 1024;
  fail(
      "the memory limit of {} bytes is too low: looking up this graph's vertices needs at least {} "
      "bytes",
      limit, needed);
}

void Halo::ask_directory() {
  const Space& space = workspace_.space();
  const Comm& comm = workspace_.comm;
  const Index mean = divide_up(workspace_.plan->first(comm.size()), comm.size());
  Index slots =
      KeyPlan::slots_for(mean + static_cast<Index>(4 * std::sqrt(static_cast<double>(mean))));
  std::optional<KeyTable> directory;
  std::optional<Distributor> replies;
  do {
    comm.agree([&] {
      require(slots);
      directory.emplace(*workspace_.small, slots, Key::group);
      replies.emplace(space, comm, workspace_.plan->batch());
    });
    slots *= 2;
  } while (!workspace_.fill(*directory, [&] { return own_colors(space, graph_); }));

  const auto enter = [&](const Record* answered, Index size) {
    enter_answers(space, graph_, answered, size);
    return true;
  };
  const auto reply = [&](const Record* asked, Index count) {
    return replies->deliver([&] { return answers(space, directory->slots(), asked, count); },
                            enter);
  };
  workspace_.distributor->deliver([&] { return questions(space, graph_); }, reply, {}, true);
}

void Halo::require_owners() {
  workspace_.comm.agree([&] {
    std::optional<std::int64_t> lowest;
    workspace_.distributor->read(questions(workspace_.space(), graph_), [&](const Record& record) {
      lowest = lesser(record.group, lowest.value_or(record.group));
    });
    if (!lowest) return;
    fail("the neighbour {} is owned by no rank",
         decimal(graph_.vertices.shown(*lowest), graph_.vertices.order != 0));
  });
}

}  // namespace gridcheck::detail
