// However a file is put together or damaged, an invalid board in it does not pass.
#include <cmath>
#include <set>

#include "catch.hpp"
#include "layouts.hpp"

using namespace gridcheck::io;

namespace {

bool has_invalid_board(const Contents& contents) {
  const std::size_t size = contents.cells.size() / contents.lines.size();
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(size)));
  std::set<std::pair<std::size_t, std::int64_t>> seen;
  for (std::size_t i = 0; i < contents.cells.size(); ++i) {
    if (i % size == 0) seen.clear();
    const std::int64_t value = contents.cells[i];
    if (!contents.givens.empty() && contents.givens[i] != 0 && contents.givens[i] != value)
      return true;
    if (value > static_cast<std::int64_t>(side)) return true;
    if (value != 0 && !(seen.emplace(i % side, value).second &&
                        seen.emplace(side + i % size / side, value).second))
      return true;
  }
  return false;
}

/// A pair is wrong only as a pair. A lone board has its first row twice, so no field is needed.
void spoil(TextBoard& board, bool has_pairs) {
  if (has_pairs)
    return std::swap(board.puzzle[0], board.puzzle[1]),
           std::fill(board.puzzle.begin() + board.side, board.puzzle.end(), 0);
  std::copy_n(board.puzzle.begin(), board.side, board.puzzle.end() - board.side);
}

/// Drops a newline, a short field, or a bracket or quote, near a place.
void damage(std::string& text, std::size_t near, std::mt19937& random) {
  const char* const kinds[] = {"\n", ",;\t", "[]{}\""};
  const auto kind = random() % 3;
  const std::size_t at =
      text.find_first_of(kinds[kind], std::max<std::size_t>(near, 150) - 150 + random() % 300);
  if (at == std::string::npos) return;
  const std::size_t length = kind == 1 ? text.find_first_of(",;\t\n", at + 1) - at : 1;
  if (length < 16) text.erase(at, length);
}

}  // namespace

TEST_CASE("each layout is read, and its cells are the board's") {
  std::mt19937 random(1);
  for (const TextLayout& layout : text_layouts()) {
    for (const int box : {2, 3, 4}) {
      std::string text = layout.header;
      Numbers cells;
      Numbers givens;
      for (int i = 1; i <= 3; ++i) {
        const TextBoard board(box, random);
        text += layout.write(board, std::to_string(i));
        const Numbers& own = layout.has_pairs ? board.cells : board.puzzle;
        cells.insert(cells.end(), own.begin(), own.end());
        if (layout.has_pairs) givens.insert(givens.end(), board.puzzle.begin(), board.puzzle.end());
      }
      const RulesFile rules{"r", "", gridcheck::Rules::sudoku(box, box)};
      for (const ReadOptions& options :
           {ReadOptions(), ReadOptions{Game::file, {}, std::make_shared<RulesFile>(rules)}}) {
        CAPTURE(text, options.game);
        CHECK(refusal(text, options) == "accepted");
        if (refusal(text, options) != "accepted") continue;
        const Contents contents = read_all(text, options);
        CHECK((contents.cells == cells && contents.givens == givens &&
               contents.counts.suspects == 0));
      }
    }
  }
}

TEST_CASE("an invalid board never passes in two layouts that are joined and damaged") {
  const std::vector<TextLayout> layouts = text_layouts();
  const std::size_t pairs = layouts.size() * layouts.size();
  const char* const more = std::getenv("GRIDCHECK_TEST_ROUNDS");
  for (std::size_t seed = 0; seed < pairs * (more != nullptr ? std::stoul(more) : 8); ++seed) {
    std::mt19937 random(seed);
    const bool is_late = random() % 100 == 0;  // After the lines that decide the format.
    const int usual_box = is_late ? 2 + random() % 2 : 2 + random() % 3;
    const std::size_t wrong_part = is_late ? 1 : random() % 2;
    std::string text;
    std::vector<std::size_t> places;
    for (std::size_t part = 0; part < 2; ++part) {
      const TextLayout& layout =
          layouts[(part == 0 ? seed : seed / layouts.size()) % layouts.size()];
      const int box = random() % 4 == 0 && !is_late ? 2 + random() % 3 : usual_box;
      const std::size_t count =
          is_late && part == 0 ? 4200 : 1 + random() % (part == wrong_part ? 2 : 12);
      const std::size_t wrong = part == wrong_part ? random() % count : count;
      places.push_back(text.size());
      text += layout.header;
      for (std::size_t i = 0; i < count; ++i) {
        TextBoard board(box, random);
        if (i == wrong) spoil(board, layout.has_pairs);
        if (i == wrong) places.insert(places.end(), 2, text.size());
        text += layout.write(board, std::to_string(i + 1));
        if (i == wrong) places.push_back(text.size());
      }
    }
    for (auto count = random() % 3; count > 0; --count)
      damage(text, places[random() % places.size()], random);

    ReadOptions options;
    options.keeps_malformed = random() % 4 == 0;
    try {
      const Contents contents = read_all(text, options);
      const bool is_warned_of = contents.counts.suspects > 0 && text.find('#') != std::string::npos;
      if (!has_invalid_board(contents) && contents.malformed_lines.empty() && !is_warned_of)
        FAIL_CHECK("seed " << seed << ":\n" << text.substr(is_late ? text.size() - 1000 : 0));
    } catch (const InputError& error) {
      CHECK_THAT(error.what(), Catch::StartsWith("in:"));
    }
  }
}
