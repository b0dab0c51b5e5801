// Each time step is a row of items. A line "ITEM: NAME" starts one, and its values follow.
#include "program/io/ids/lammps_dump.hpp"

#include "core/fail.hpp"
#include "program/io/ids/whole_number.hpp"
#include "program/io/text/lines.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {
namespace {

bool is_item(const Words& words, std::string_view name) {
  return words.size() > 1 && words[0] == "ITEM:" && words[1] == name;
}

class DumpReader {
 public:
  DumpReader(const IdSource& source, std::int64_t number, IdList& ids)
      : source_(source), number_(number), ids_(ids) {}

  void take(std::string_view line, std::int64_t line_number) {
    split_at_spaces(line, words_);
    if (words_.empty()) {
      ++count.skipped;
    } else if (words_[0] == "ITEM:") {
      start_item(line);
    } else if (item_ == Item::atoms) {
      take_atom({number_, line_number});
    } else if (item_ != Item::other) {
      std::int64_t& value = item_ == Item::step ? step_ : promised_;
      if (value >= 0 || words_.size() != 1 || (value = decimal(words_[0]).value_or(-1)) < 0)
        detail::fail("expected one number for this item, not {}", shown(line));
    }
  }

  void end_file() {
    end_atoms();
    if (item_ != Item::atoms) detail::fail("it ends before the atoms of a time step");
  }

  RowCount count;

 private:
  enum class Item : std::uint8_t { other, step, size, atoms };

  void start_item(std::string_view line) {
    end_atoms();
    item_ = is_item(words_, "TIMESTEP") ? Item::step
            : is_item(words_, "NUMBER") ? Item::size
            : is_item(words_, "ATOMS")  ? Item::atoms
                                        : Item::other;
    if (item_ == Item::step && step_ >= 0) detail::fail("time step {} has no atoms", step_);
    if (item_ != Item::atoms) return;
    if (step_ < 0 || promised_ < 0)
      detail::fail("these atoms have no TIMESTEP, or no NUMBER OF ATOMS");
    if (heading_.empty()) heading_ = trimmed(line);
    if (heading_ != trimmed(line)) detail::fail("the columns are not those of the first time step");
    first_slot_ = ids_.size();
    found_ = 0;
  }

  void take_atom(IdOrigin origin) {
    if (static_cast<std::int64_t>(words_.size()) != source_.table.most_fields)
      detail::fail("expected {} columns, but the line has {}", source_.table.most_fields,
                   words_.size());
    id_.clear();
    for (const std::int64_t column : source_.columns) id_.push_back(whole_number(words_[column]));
    ids_.add(id_, origin);
    ++found_;
    ++count.rows;
  }

  void end_atoms() {
    if (item_ != Item::atoms) return;
    if (found_ != promised_)
      detail::fail("time step {} promises {} atoms, but has {}", step_, promised_, found_);
    ids_.steps.insert({{step_, repeats_[step_]++}, {first_slot_, ids_.size()}});
    step_ = promised_ = -1;
  }

  const IdSource& source_;
  std::int64_t number_;
  IdList& ids_;
  Words words_;
  std::vector<Literal> id_;
  Item item_ = Item::other;
  std::string heading_;
  std::int64_t step_ = -1;
  std::int64_t promised_ = -1;
  std::int64_t found_ = 0;
  std::int64_t first_slot_ = 0;
  std::map<std::int64_t, std::int64_t> repeats_;
};

}  // namespace

bool is_dump(Input& input) {
  std::string first;
  for (Lines lines(input); lines.next(first) && trimmed(first).empty();) {
  }
  return starts_with(trimmed(first), "ITEM: ");
}

void describe_dump(Input& input, const std::vector<std::string>& wanted, IdSource& source) {
  Words words;
  const bool has_atoms = Lines(input).take_while([&](std::string_view line) {
    split_at_spaces(line, words);
    if (is_item(words, "ENTRIES"))
      detail::fail("this is a dump of local entries, and not of atoms");
    if (!is_item(words, "ATOMS")) return true;
    source.table.most_fields = static_cast<std::int64_t>(words.size()) - 2;
    source.columns = choose_columns(wanted.empty() ? std::vector<std::string>{"id"} : wanted,
                                    {words.begin() + 2, words.end()}, source.table.most_fields);
    return false;
  });
  if (!has_atoms) detail::fail("it ends before the atoms of its first time step");
}

RowCount read_dump(Input& input, const IdSource& source, std::int64_t number, IdList& ids,
                   const Reached& reached) {
  input.seek(0);
  Lines lines(input, {}, reached);
  DumpReader reader(source, number, ids);
  lines.for_each([&](std::string_view line) { reader.take(line, lines.number()); });
  reader.end_file();
  return reader.count;
}

}  // namespace gridcheck::io
