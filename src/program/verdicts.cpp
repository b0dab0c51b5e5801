#include "program/verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include <gridcheck/validate.hpp>

namespace gridcheck::cli {
namespace {

Batch batch_of(const Rules& rules, const io::Chunk& chunk) {
  const auto all = [](const io::CellArray& cells) {
    return io::borrow(cells, 0, static_cast<std::int64_t>(io::size_of(cells)));
  };
  const Batch batch(rules, all(chunk.cells));
  return chunk.has_givens() ? batch.with_givens(all(chunk.givens)) : batch;
}

}  // namespace

// A byte holds one status of each quarter, so that both loops are vector code.
void fields(detail::tasks::Packer& wire, Verdicts& verdicts) {
  const std::size_t count = verdicts.statuses.size();
  const std::size_t quarter = (count + 3) / 4;
  std::string packed(quarter, '\0');
  for (std::size_t k = 0; k < 4 && k * quarter < count; ++k) {
    const char* const part = &verdicts.statuses[k * quarter];
    std::transform(
        part, part + std::min(quarter, count - k * quarter), packed.begin(), packed.begin(),
        [k](char status, char byte) { return static_cast<char>(byte | status << 2 * k); });
  }
  const Tally& tally = verdicts.tally;
  wire(tally.invalid, tally.partial, tally.complete, verdicts.violation_count, packed,
       verdicts.counts);
}

void fields(detail::tasks::Unpacker& wire, Verdicts& verdicts) {
  Tally& tally = verdicts.tally;
  std::string packed;
  wire(tally.invalid, tally.partial, tally.complete, verdicts.violation_count, packed,
       verdicts.counts);
  verdicts.statuses.resize(4 * packed.size());
  for (std::size_t k = 0; k < 4; ++k) {
    std::transform(packed.begin(), packed.end(), verdicts.statuses.data() + k * packed.size(),
                   [k](unsigned char byte) { return static_cast<char>(byte >> 2 * k & 3U); });
  }
  if (!packed.empty()) verdicts.statuses.resize(tally.invalid + tally.partial + tally.complete);
}

void add_to(Tally& total, const Tally& more) {
  total.invalid += more.invalid;
  total.partial += more.partial;
  total.complete += more.complete;
}

std::string each_as_text(const Verdicts& verdicts) {
  // Copies of one length are fast. The next word overwrites the padding.
  constexpr std::size_t room = 16;
  static constexpr char words[][room] = {"invalid\n", "partial\n", "complete\n"};
  std::string text(9 * verdicts.statuses.size() + room, '\0');
  char* out = text.data();
  for (const char status : verdicts.statuses) {
    std::memcpy(out, words[static_cast<unsigned char>(status)], room);
    out += static_cast<Status>(status) == Status::complete ? 9 : 8;
  }
  text.resize(out - text.data());
  return text;
}

void write_each_as_json(const Verdicts& verdicts, const std::string& name,
                        std::int64_t boards_before, std::int64_t lines_before,
                        io::OutputFile& out) {
  detail::tasks::Unpacker unpack(verdicts.counts);
  std::string text;
  for (const char status : verdicts.statuses) {
    BoardCounts counts;
    unpack(counts);
    fmt::format_to(
        std::back_inserter(text),
        R"({{"file":{},"line":{},"board":{},"status":"{}","violation_count":{},"blanks":{}}})"
        "\n",
        name, counts.line > 0 ? std::to_string(lines_before + counts.line) : "null",
        ++boards_before, to_string(static_cast<Status>(status)), counts.violations, counts.blanks);
    out.write(text);
    text.clear();
  }
}

/// Asking a batch for counts slows all its boards, so the invalid ones are taken apart,
/// unless they were most of the last chunk.
void Judge::count_violations(const Rules& rules, const io::Chunk& chunk) {
  const auto pick = [&, size = rules.cell_count()](const io::CellArray& from, io::CellArray& to) {
    std::visit(
        [&](const auto& all) {
          auto& some = io::buffer_of<std::decay_t<decltype(all[0])>>(to);
          some.resize(all.empty() ? 0 : violations_.size() * size);
          auto next = some.begin();
          for (std::int64_t board = 0; board < chunk.boards() && !all.empty(); ++board) {
            if (statuses_[board] == Status::invalid)
              next = std::copy_n(all.begin() + board * size, size, next);
          }
        },
        from);
  };
  pick(chunk.cells, invalid_.cells);
  pick(chunk.givens, invalid_.givens);
  static_cast<void>(
      validate_local(batch_of(rules, invalid_), Results().with_violation_counts(violations_)));
}

void Judge::judge(const Rules& rules, const io::Chunk& chunk, Verdicts& verdicts) {
  const bool wants_counts = each_ && json_;
  statuses_.resize(chunk.boards());
  blanks_.resize(wants_counts ? chunk.boards() : 0);
  const bool wants_violations = !each_ || json_;
  const bool counts_all = wants_violations && were_most_invalid_ && chunk.malformed.empty();
  violations_.resize(counts_all ? chunk.boards() : 0);
  Results results(statuses_);
  if (wants_counts) results = results.with_blank_counts(blanks_);
  if (counts_all) results = results.with_violation_counts(violations_);
  Tally tally = validate_local(batch_of(rules, chunk), results);
  were_most_invalid_ = 2 * tally.invalid > chunk.boards();
  for (const io::Malformed& malformed : chunk.malformed) {
    const Status old = std::exchange(statuses_[malformed.board], Status::invalid);
    --(old == Status::invalid   ? tally.invalid
       : old == Status::partial ? tally.partial
                                : tally.complete);
    ++tally.invalid;
    if (wants_counts) blanks_[malformed.board] = 0;
  }
  add_to(verdicts.tally, tally);
  violations_.erase(std::remove(violations_.begin(), violations_.end(), 0), violations_.end());
  if (wants_violations && !counts_all && tally.invalid > 0) {
    violations_.resize(tally.invalid);
    count_violations(rules, chunk);
    // A malformed board has one violation.
    std::int64_t board = 0;
    auto count = violations_.begin();
    for (const io::Malformed& malformed : chunk.malformed) {
      count += std::count(statuses_.begin() + std::exchange(board, malformed.board),
                          statuses_.begin() + malformed.board, Status::invalid);
      *count = 1;
    }
  }
  verdicts.violation_count =
      std::accumulate(violations_.begin(), violations_.end(), verdicts.violation_count);

  if (each_) verdicts.statuses.append(reinterpret_cast<char*>(statuses_.data()), statuses_.size());
  auto violations = violations_.begin();
  for (std::size_t i = 0; i < blanks_.size(); ++i) {
    detail::tasks::Packer{verdicts.counts}(BoardCounts{
        chunk.lines[i], statuses_[i] == Status::invalid ? *violations++ : 0, blanks_[i]});
  }
}

Verdicts Judge::of_board(const Report& report) const {
  const auto count = [&](Status status) { return report.status() == status ? 1 : 0; };
  return {{count(Status::invalid), count(Status::partial), count(Status::complete)},
          report.violation_count(),
          std::string(each_ ? 1 : 0, static_cast<char>(report.status())),
          each_ && json_
              ? detail::tasks::pack(BoardCounts{0, report.violation_count(), report.blanks()})
              : ""};
}

}  // namespace gridcheck::cli
