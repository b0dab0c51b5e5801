#include "halo/agreement.hpp"

#include "counting/scan.hpp"
#include "halo/halo.hpp"

namespace gridcheck::detail::counting {

namespace {

const std::string& label() {
  static const std::string text = "gridcheck::count::compare";
  return text;
}

struct ResettingExtremes {
  Word* extremes;

  KOKKOS_FUNCTION void operator()(Index i) const {
    extremes[2 * i] = INT64_MAX;
    extremes[2 * i + 1] = INT64_MIN;
  }
};

void reset(const Space& space, Word* extremes, Index pairs) {
  for_each_index(space, label(), pairs, ResettingExtremes{extremes});
}

struct WidenOwn {
  Rows extremes;
  int ends;
  bool alone;

  KOKKOS_FUNCTION void operator()(Index row, const Word* theirs) const {
    for (int k = 0; k < extremes.width; k += 2, theirs += ends)
      widen(extremes[row] + k, theirs[0], theirs[ends - 1], alone);
  }
};

struct Judge {
  Rows keys;
  int width;
  Rows extremes;
  Tolerance tolerance;
  std::uint8_t* differs;

  KOKKOS_FUNCTION void operator()(Index i, const RowWriter& out) const {
    Word shown[Agreement::mismatch_words] = {};
    Index k = 0;
    while (k < tolerance.components &&
           !tolerance.is_exceeded(extremes[i] + 2 * k * tolerance.views, k, shown))
      ++k;
    differs[i] = k < tolerance.components ? 1 : 0;
    if (k == tolerance.components) return;
    Word* const row = out.next();
    Key{keys[i]}.copy_to(row, width);
    Key{shown}.copy_to(row + width, Agreement::mismatch_words);
  }
};

struct Differs {
  const std::uint8_t* differs;
  KOKKOS_FUNCTION std::uint8_t operator()(Index row) const { return differs[row]; }
};

}  // namespace

Agreement::Agreement(KeyExchange& exchange, const KeySource& source, int width,
                     const Tolerance& tolerance)
    : exchange_(exchange),
      workspace_(exchange.workspace()),
      query_{width, &source, nullptr, {0, 1}, true},
      tolerance_(tolerance) {}

Index Agreement::prepare(const Round& round) {
  const Index pairs = tolerance_.pairs();
  copies_.reset();
  ends_ = round.shipments[0].route ? 1 : 2;  // All ranks have a route, or none.
  const Index parts =
      shared_.find(workspace_, round, query_.criterion, 16 * pairs + 1, 8 * pairs * ends_ + 1);
  if (parts > 1) return parts;
  if (shared_.distributor != nullptr) shared_.distributor->transpose();
  const Index rows = shared_.rows + shared_.received_count;
  extremes_ =
      workspace_.arena().take<Word>(pairs * (ends_ * rows + (2 - ends_) * shared_.owned_count));
  differs_ = workspace_.arena().take<std::uint8_t>(rows);
  return 1;
}

void Agreement::for_each_copy(Sink sink) {
  if (copies_) return hand_over(workspace_, *copies_, sink);
  shared_.for_each_copy(workspace_, *query_.first, sink);
}

void Agreement::plan() {
  exchange_.for_each_round(query_, [&](const Round& round) {
    is_planned_ = round.input.slice.is_whole() && prepare(round) == 1;
    if (!is_planned_) return 1;
    Arena& arena = workspace_.arena();
    workspace_.comm().attempt([&] {
      const Index room =
          greater(0, workspace_.room() - KeyIndex::least_bytes(shared_.index.rows.count));
      const RowList list(arena, room / 2 / (8 * copy_words), copy_words);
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
  const auto pairs = static_cast<int>(tolerance_.pairs());
  const Index owned = shared_.owned_count;
  const Rows extremes{extremes_, shared_.rows, 2 * pairs};
  const Rows sent{extremes[owned], shared_.rows - owned, ends_ * pairs};
  const Arena& arena = workspace_.arena();
  const Halo<std::uint32_t> halo{comm, shared_.distributor, shared_.received_rows};
  comm.attempt([&] {
    reset(space, extremes_, (ends_ == 2 ? shared_.rows : owned) * pairs);
    for_each_copy([&](const Word* some, Index count) { widen(some, count, sent[-owned], ends_); });
  });
  halo.to_owners<Word>({arena, sent.words}, {arena, sent[sent.count]}, sent.width,
                       WidenOwn{extremes, ends_, works_alone(space)});

  std::atomic<Index> found{0};
  comm.attempt([&] {
    emit_rows(workspace_, label(), shared_.owned_count, query_.width + mismatch_words,
              Judge{shared_.keys, query_.width, extremes, tolerance_, differs_},
              [&](const Word* rows, Index count) {
                found += count;
                mismatches(rows, count);
              });
  });
  if (!marks || comm.totals(found)[0] == 0) return;

  halo.to_copies<std::uint8_t>(Differs{differs_}, {arena, differs_ + extremes.count},
                               {arena, differs_ + shared_.owned_count});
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
