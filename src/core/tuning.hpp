#pragma once

#include "core/index.hpp"

namespace gridcheck::detail {

/// How the groups of a family are brought together.
enum class Route {
  none,
  counts,  ///< The ranks' histograms are summed: the definition.
  cells,   ///< Each group has an owner, which fetches the cells that it lacks.
  keys,    ///< Each cell is a key (group, value) for the counting engine.
};

/// Choices that tests and benchmarks override, to reach with small inputs what only large ones
/// would.
struct Tuning {
  Index max_message_bytes = Index{1} << 30;
  Index messages_at_once = 32;
  Index team_scratch_bytes = 40'000;
  Index least_sampled_keys = 8192;  ///< Fewer are one bin, and a quarter as many get no sample.
  Index bin_bytes = 200'000;        ///< Of the codes and counts that are counted at a time.
  int region_shift = 21;            ///< 2 to this is how many bits of a bitmap fit a cache.
  Index block_bytes = 16384;        ///< Of the codes that a host thread decodes at a time.
  bool small_calls = true;          ///< Whether a small board that is valid skips the setup.
  Index gathered_edges = 32768;     ///< The most of a graph's that every rank connects by itself.
  int max_threads = 1 << 30;
  Index search_nodes = 0;    ///< In a task of the solver; 0 for automatic.
  Index conflicts = 50'000;  ///< Before clause learning gives a sub-board up; 0 for no learning.
  Route preferred_route = Route::none;  ///< Taken wherever it is possible, whatever it costs.
};

inline Tuning& tuning() {
  static Tuning instance;
  return instance;
}

/// Lets tests run the device code on host memory, in a build without a device.
inline bool emulates_device = false;

}  // namespace gridcheck::detail
