// The tasks of `check`, as any rank runs them, and their results.
#pragma once

#include <memory>
#include <optional>

#include "program/check_plan.hpp"
#include "program/io/npy/passes.hpp"
#include "program/io/reader.hpp"
#include "program/verdicts.hpp"

namespace gridcheck::io {

template <class Wire>
void fields(Wire& wire, ReadPosition& place) {
  wire(place.offset, place.last_line, place.depth, place.has_sections, place.ended,
       place.before.lines, place.before.boards, place.before.numbers);
}

}  // namespace gridcheck::io

namespace gridcheck::cli {

/// A part's result has no words in it. For an error or a violation, whose message needs the lines
/// and boards of all earlier parts, rank 0 reads the part again. A task that has left its part to
/// rank 0 has an empty result.
struct PartResult {
  io::ReadPosition from;  ///< A guess, unless the part is the first.
  io::ReadPosition to;
  Verdicts verdicts;
  bool counts_skipped = true;  ///< Older checkpoints lack the counts of skipped lines.
};

template <class Wire>
void fields(Wire& wire, PartResult& part) {
  wire(part.from, part.to, part.verdicts);
  if constexpr (std::is_same_v<Wire, tasks::Unpacker>) part.counts_skipped = !wire.is_at_end();
  if (part.counts_skipped)
    wire(part.to.before.skipped, part.to.before.suspects, part.to.before.first_suspect);
}

Report unpack_report(std::string_view result_of_pass);

/// An input, open, with what checks it.
struct OpenFile {
  OpenFile(const FilePlan& file, const CheckArguments& arguments);

  const io::Format& format() const { return reader ? reader->format() : array->format(); }

  const FilePlan& plan;
  io::Input input;
  std::unique_ptr<io::Reader> reader;  ///< Either this and the rules,
  std::optional<Rules> rules;
  bool can_be_cut = false;              ///< Else its first part is all of it.
  std::unique_ptr<io::NpyArray> array;  ///< or these two.
  std::unique_ptr<io::Passes> passes;
};

tasks::TaskRunner check_labour(CheckArguments arguments, CheckPlan plan);

}  // namespace gridcheck::cli
