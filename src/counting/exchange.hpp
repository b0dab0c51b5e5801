// Brings all copies of a key to one rank.
#pragma once

#include <optional>

#include "counting/hash_route.hpp"
#include "counting/homes.hpp"
#include "counting/rows.hpp"

namespace gridcheck::detail::counting {

/// The keys of this rank, and which of all ranks' keys are sought.
struct Query {
  int width = 1;
  const KeySource* first = nullptr;
  const KeySource* second = nullptr;
  Criterion criterion = {};
  /// Whether keys are expected to repeat within a rank.
  bool repeats = false;
};

/// Keys that travel together.
struct Shipment {
  Input away;                      ///< Where they are from.
  std::optional<HashRoute> route;  ///< If there is one, the words of `sent` are gone.
  Rows sent;
  Rows received;
  Distributor* distributor = nullptr;  ///< Null if none has travelled.
};

/// One slice of the keys, after the exchange.
struct Round {
  Input input;  ///< All that this rank must count.
  /// The first has the rows of counts, or else each side has its own.
  Shipment shipments[2];
  Arena::Frame& memory;
};

class KeyExchange {
 public:
  /// Not collective; throws if memory runs out.
  explicit KeyExchange(KeyWorkspace& workspace);

  /// Collective. Calls `work` for slices that together are all keys: one, if the memory allows. It
  /// returns 1, or into how many parts its slice must be cut, alike on all ranks.
  void for_each_round(const Query& query, FunctionRef<Index(const Round&)> work);

  /// The same, to count each round with count_keys(). Returns this rank's different keys.
  Index count(const Query& query, Sink selected);

  KeyWorkspace& workspace() const { return workspace_; }

 private:
  void run(const Query& query, const HashSlice& slice, FunctionRef<Index(const Round&)> work);
  Index exchange(const Query& query, Round& round);
  Index prepare(const Query& query, const HashSlice& slice, int side, Shipment& shipment);
  bool is_combining_futile(const Query& query) const;

  KeyWorkspace& workspace_;
  Homes homes_;
  Distributor distributors_[2];
  bool combines_ = false;
};

}  // namespace gridcheck::detail::counting
