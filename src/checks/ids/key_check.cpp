// The check of IDs and of comparisons. Each is a query to the counting engine.
#include "checks/ids/description.hpp"
#include "checks/ids/id_kernels.hpp"
#include "core/fail.hpp"
#include "counting/key_report.hpp"
#include "counting/survey.hpp"
#include "driver/check.hpp"
#include "exec/checksum.hpp"

namespace gridcheck::detail {

namespace {

using namespace counting;

constexpr Criterion every_key{0, -1};
constexpr Criterion only_on_first_side{0, INT64_MAX, true};

class KeyCheck {
 public:
  /// The subject must outlive it.
  template <class Subject>
  KeyCheck(Context& context, const Subject& subject)
      : context_(context), comm_(context.comm()), spec_(IdAccess::spec(subject)) {
    const auto inspect = [&] {
      read(nullptr);
      planned_format_ = format();
      description_ = std::make_shared<IdDescription>(spec_);
      workspace_.emplace(context, format().width(),
                         spec_.field != nullptr ? field_.tolerance.pairs() : 0);
      exchange_.emplace(*workspace_);
      return first_.reader.on_device();
    };
    context.begin(Operation::ids, inspect, same_question(spec_), same_shapes(spec_),
                  context.same_options());
    if (question_ != Question::agreeing_on) return;
    agreement_.emplace(*exchange_, first_, format().width(), field_.tolerance);
    if (!context.is_kept()) return;
    agreement_->plan();
    planned_for_ = comm_.attempt([&] { return checksum_of_ids(); });
  }

  bool is_stale(const Cells* /*other*/) {
    if (!agreement_) return false;
    read(nullptr);
    return checksum_of_ids() != planned_for_;
  }

  bool rebind(const Cells* other) {
    if (other != nullptr && agreement_)
      fail(
          "a Validator for agreeing_on() cannot check other IDs, since its field goes with its "
          "own");
    if (other != nullptr) {
      read_arrays(spec_.first, other, "IDs", first_.reader);
      if (format().words != planned_format_.words) {
        fail("the IDs have {}, and not {} as before", counted(format().words, "word"),
             planned_format_.words);
      }
      if (format().unsigned_words != planned_format_.unsigned_words)
        fail("the IDs must be unsigned 64-bit numbers exactly if they were before");
    }
    read(other);
    return first_.reader.on_device();
  }

  Report execute() {
    KeyCollector collector(*workspace_, format(), context_.options.max_violations);
    for (const int side : {0, 1}) {
      zone_maps_[side].block_size = 0;
      (side == 0 ? first_ : second_).zone_map = &zone_maps_[side];
    }
    comm_.attempt([&] {
      if (masks_[0] != nullptr) space().zero(masks_[0], first_.size());
      if (masks_[1] != nullptr) space().zero(masks_[1], second_.size());
    });
    if (question_ == Question::bounds) check_bounds(collector);
    if (question_ == Question::within) check_within(collector);
    if (question_ == Question::same_as) check_same(collector);
    if (question_ == Question::agreeing_on) check_agreement(collector);
    comm_.attempt([&] {
      const Index ids[] = {count_ids(first_), count_ids(second_)};
      collector.counts.statistics = {ids[0], first_.size() - ids[0], ids[1],
                                     second_.size() - ids[1]};
      if (marks()) space().fence();
    });
    return build_key_report(*workspace_, collector,
                            {first_, question_ == Question::same_as ? &second_ : nullptr},
                            description_);
  }

 private:
  const KeyFormat& format() const { return first_.reader.format; }
  const Space& space() const { return context_.space(); }
  bool marks() const { return context_.any_rank_marks(); }

  /// Takes the arrays as they are now. `other` stands in for the IDs on the left.
  void read(const Cells* other) {
    const IdSpec& ids = spec_.first;
    read_arrays(ids, other, "IDs", first_.reader);
    read_sentinels(ids, first_.reader);
    if (spec_.second) {
      read_arrays(*spec_.second, nullptr, "other IDs", second_.reader);
      read_sentinels(*spec_.second, second_.reader);
      if (other == nullptr) {
        const auto first_array = [](const IdSpec& side) {
          return Access::array(side.is_zipped ? side.words[0] : side.cells);
        };
        require_earlier(first_array(*spec_.second), first_array(ids), "other IDs");
      }
      masks_[1] = mask_of(*spec_.second, second_.reader, first_.reader);
    }
    masks_[0] = mask_of(ids, first_.reader, second_.reader);
    match(first_.reader, spec_.second ? &second_.reader : nullptr,
          ids.is_unordered || (spec_.second && spec_.second->is_unordered));
    if (ids.mask || (spec_.second && spec_.second->mask)) context_.note_mask();
    if (spec_.field != nullptr) field_ = read_field(spec_, first_.reader);
    bounds_ = read_bounds(spec_);
    if (ids.range) range_ = read_range(*ids.range, first_.reader);
  }

  /// Those that are not ignored.
  Index count_ids(const IdSource& source) {
    if (source.reader.ignored_count == 0) return source.size();
    IdSource all = source;
    all.reader.range = {};
    return count_items(*workspace_, all);
  }

  std::uint64_t checksum_of_ids() {
    std::uint64_t digest = 0;
    for (int k = 0; k < format().words; ++k)
      digest = mix(digest, checksum(workspace_->arena(), first_.reader.columns[k]));
    return digest;
  }

  /// Hands over the keys that the query selects, and marks their copies. Returns how many
  /// different keys this rank has counted.
  Index select(const Query& query, Sink selected) {
    if (!marks()) return exchange_->count(query, selected);
    const auto marking = [&](std::uint8_t* mask) {
      return [this, mask](const Word* copies, Index count) {
        if (mask != nullptr) mark_copies(space(), copies, count, copy_words, mask);
      };
    };
    return select_with_copies(*exchange_, query, selected,
                              {{marking(masks_[0]), marking(masks_[1])}});
  }

  void add_out_of_range(KeyCollector& collector, const Word* copies, Index count) const {
    if (masks_[0] != nullptr)
      mark_copies(space(), copies, count, copy_words + format().width(), masks_[0]);
    collector.add_out_of_range(copies, count);
  }

  void check_bounds(KeyCollector& collector) {
    const Index distinct =
        select({format().width(), &first_, nullptr, {bounds_.at_least, bounds_.at_most}},
               [&](const Word* rows, Index count) {
                 collector.add(Kind::too_many, {0, bounds_.at_most}, rows, count);
                 if (bounds_.at_least > 1)
                   collector.add(Kind::too_few, {bounds_.at_least}, rows, count);
               });
    if (!range_) return;
    const auto [all_distinct, all_ids, unused] = comm_.totals(distinct, first_.size());
    if (all_distinct < all_ids) {
      IdSource outside = first_;
      outside.reader.reads_out_of_range = true;
      comm_.attempt([&] {
        list_items(*workspace_, outside, format().width(), [&](const Word* copies, Index count) {
          add_out_of_range(collector, copies, count);
        });
      });
    }
    add_missing(collector, all_distinct);
  }

  void add_missing(KeyCollector& collector, Index distinct) {
    const Index missing = range_->count - distinct;
    if (comm_.rank() == 0) collector.add_violations(Kind::too_few, missing);
    const Index listed = capped(missing, context_.options.max_violations);
    if (listed == 0) return;
    // The lowest missing IDs are among these, however large the range is.
    SourceOf<RangeReader> lowest(*range_);
    lowest.reader.offset = fraction(distinct + listed, comm_.rank(), comm_.size());
    lowest.reader.count =
        fraction(distinct + listed, comm_.rank() + 1, comm_.size()) - lowest.reader.offset;
    exchange_->count({format().width(), &lowest, &first_, only_on_first_side},
                     [&](const Word* rows, Index count) {
                       collector.add(Kind::too_few, every_key, rows, count, true);
                     });
  }

  void check_within(KeyCollector& collector) {
    const auto add = [&](const Word* copies, Index count) {
      add_out_of_range(collector, copies, count);
    };
    select_with_copies(*exchange_, {format().width(), &first_, &second_, only_on_first_side},
                       no_rows, {{add}, true});
  }

  void check_same(KeyCollector& collector) {
    Query query{format().width(), &first_, &second_};
    query.criterion.surplus = query.criterion.deficit = true;
    // A mask must also show the copies that have cancelled out on their own rank.
    query.criterion.cancels = !marks();
    select(query, [&](const Word* rows, Index count) {
      collector.add(Kind::too_many, {0, INT64_MAX, false, true}, rows, count);
      collector.add(Kind::too_few, {0, INT64_MAX, false, false, true}, rows, count);
    });
  }

  void check_agreement(KeyCollector& collector) {
    agreement_->run(
        [&](const Word* copies, Index count, Word* extremes, int ends) {
          widen_by_field(*workspace_, field_, copies, count, extremes, ends);
        },
        [&](const Word* rows, Index count) { collector.add_detailed(Kind::mismatch, rows, count); },
        marks(),
        [&](const Word* copies, Index count, const std::uint8_t* differs) {
          if (masks_[0] != nullptr) mark_differing(space(), copies, count, differs, masks_[0]);
        });
  }

  Context& context_;
  const Comm& comm_;
  const KeySpec spec_;
  const Question question_ = spec_.question;
  IdSource first_;
  IdSource second_;
  ZoneMap zone_maps_[2];
  std::uint8_t* masks_[2] = {};
  Bounds bounds_;
  std::optional<RangeReader> range_;
  FieldRows field_;
  std::shared_ptr<const Description> description_;
  KeyFormat planned_format_;
  std::uint64_t planned_for_ = 0;  ///< The checksum of the IDs of `agreement_`.
  std::optional<KeyWorkspace> workspace_;
  std::optional<KeyExchange> exchange_;
  std::optional<Agreement> agreement_;
};

}  // namespace

Report validate(SpaceRef space, const Ids& ids, Ranks ranks, const Options& options) {
  return run_once<KeyCheck>(space, ranks, options, ids);
}

Report validate(SpaceRef space, const Comparison& comparison, Ranks ranks, const Options& options) {
  return run_once<KeyCheck>(space, ranks, options, comparison);
}

KeptCheck* keep(SpaceRef space, const Ids& ids, Ranks ranks, const Options& options) {
  return set_up<KeyCheck>(space, ranks, options, ids).release();
}

KeptCheck* keep(SpaceRef space, const Comparison& comparison, Ranks ranks, const Options& options) {
  return set_up<KeyCheck>(space, ranks, options, comparison).release();
}

}  // namespace gridcheck::detail
