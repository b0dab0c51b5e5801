#include "halo/agreement.hpp"

#include "counting/scan.hpp"

namespace gridcheck::detail::counting {

namespace {

const std::string& label() {
  static const std::string text = "gridcheck::count::compare";
  return text;
}

void reset(const Space& space, Word* extremes, Index pairs) {
  for_each_index(
      space, label(), pairs, KOKKOS_LAMBDA(Index i) {
        extremes[2 * i] = INT64_MAX;
        extremes[2 * i + 1] = INT64_MIN;
      });
}

void merge_received(const Space& space, const Rows& received, const std::uint32_t* rows,
                    const Rows& extremes) {
  const bool alone = works_alone(space);
  for_each_index(
      space, label(), received.count, KOKKOS_LAMBDA(Index i) {
        for (int k = 0; k < received.width; k += 2)
          widen(extremes[rows[i]] + k, received[i][k], received[i][k + 1], alone);
      });
}

void judge(KeyWorkspace& workspace, const Rows& keys, const Rows& extremes,
           const Tolerance& tolerance, std::uint8_t* differs, Sink mismatches) {
  emit_rows(
      workspace, label(), keys.count, keys.width,
      KOKKOS_LAMBDA(Index i, const RowWriter& out) {
        bool is_mismatch = false;
        for (int k = 0; k < extremes.width; k += 2)
          is_mismatch = is_mismatch || tolerance.is_exceeded(extremes[i][k], extremes[i][k + 1]);
        differs[i] = is_mismatch ? 1 : 0;
        if (is_mismatch) Key{keys[i]}.copy_to(out.next(), keys.width);
      },
      mismatches);
}

void answer(const Space& space, const std::uint8_t* differs, const std::uint32_t* rows, Index count,
            std::uint8_t* answers) {
  for_each_index(
      space, label(), count, KOKKOS_LAMBDA(Index i) { answers[i] = differs[rows[i]]; });
}

}  // namespace

Agreement::Agreement(KeyExchange& exchange, const KeySource& source, int width,
                     const Tolerance& tolerance)
    : exchange_(exchange),
      workspace_(exchange.workspace()),
      query_{width, &source, nullptr, {0, 1}, true},
      tolerance_(tolerance) {}

Index Agreement::prepare(const Round& round) {
  const Index words = 2 * tolerance_.components;
  copies_.reset();
  const Index parts = shared_.find(workspace_, round, query_.criterion, 8 * words + 1);
  if (parts > 1) return parts;
  const Index rows = shared_.keys.count + shared_.received_count;
  extremes_ = workspace_.arena().take<Word>(rows * words);
  differs_ = workspace_.arena().take<std::uint8_t>(rows);
  return 1;
}

void Agreement::for_each_copy(Sink sink) {
  if (copies_) return hand_over(workspace_, *copies_, sink);
  shared_.index.for_each_copy(workspace_, *query_.first, false, sink);
}

void Agreement::plan() {
  exchange_.for_each_round(query_, [&](const Round& round) {
    is_planned_ = round.input.slice.is_whole() && prepare(round) == 1;
    if (!is_planned_) return 1;
    Arena& arena = workspace_.arena();
    workspace_.comm().attempt([&] {
      const RowList list(arena, workspace_.room() / 2 / (8 * copy_words), copy_words);
      for_each_copy(list);
      if (list.parts() == 1) copies_ = list.rows();
      arena.shrink(list.rows().words, copies_ ? copies_->count * copy_words : 0);
    });
    round.memory.keep();
    return 1;
  });
}

void Agreement::compare(Widen widen, Sink mismatches, bool marks, Mark mark) {
  const Comm& comm = workspace_.comm();
  const Space& space = workspace_.space();
  const auto words = static_cast<int>(2 * tolerance_.components);
  const Rows extremes{extremes_, shared_.keys.count, words};
  const Rows received{extremes[extremes.count], shared_.received_count, words};
  Distributor* const distributor = shared_.distributor;
  comm.attempt([&] {
    reset(space, extremes_, extremes.count * tolerance_.components);
    for_each_copy([&](const Word* some, Index count) { widen(some, count, extremes_); });
  });
  if (distributor != nullptr)
    distributor->forward(workspace_.arena(), extremes[shared_.owned_count], received.words, words);

  std::atomic<Index> found{0};
  comm.attempt([&] {
    merge_received(space, received, shared_.received_rows, extremes);
    judge(workspace_, shared_.owned(), extremes, tolerance_, differs_,
          [&](const Word* rows, Index count) {
            found += count;
            mismatches(rows, count);
          });
  });
  if (!marks || comm.totals(found)[0] == 0) return;

  std::uint8_t* const answers = differs_ + extremes.count;
  comm.attempt([&] { answer(space, differs_, shared_.received_rows, received.count, answers); });
  if (distributor != nullptr)
    distributor->reverse(workspace_.arena(), answers, differs_ + shared_.owned_count, 1);
  comm.attempt(
      [&] { for_each_copy([&](const Word* some, Index count) { mark(some, count, differs_); }); });
}

void Agreement::run(Widen widen, Sink mismatches, bool marks, Mark mark) {
  if (is_planned_) return compare(widen, mismatches, marks, mark);
  exchange_.for_each_round(query_, [&](const Round& round) {
    const Index parts = prepare(round);
    if (parts == 1) compare(widen, mismatches, marks, mark);
    return parts;
  });
}

}  // namespace gridcheck::detail::counting
