// The fuzz target's entry for IDs and graphs. The first byte chooses the reader and the cuts.
#include <cstdlib>

#include "reading_parts.hpp"

void fuzz_ids_and_graphs(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return;
  const std::string bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
  const auto read = [&](int ranks) {
    const parts::IdSelection selections[] = {{}, {"*", {"2"}}, {"", {"a", "1"}}};
    const int choice = data[0] % 4;
    return choice == 3 ? parts::graph_in(bytes, ranks)
                       : parts::ids_in(bytes, selections[choice], ranks);
  };
  if (read(1) != read(2 + data[0] / 4 % 8)) std::abort();
}
