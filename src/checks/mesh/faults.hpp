// Shows the host what the states say.
#pragma once

#include "checks/mesh/site.hpp"
#include "checks/mesh/work.hpp"

namespace gridcheck::detail::mesh {

/// A record, which goes on with the key.
struct Fault {
  static constexpr int words = 4 + Member::words;

  Word length;
  Word kind;
  Word ties[2];  ///< They tell violations with the same key apart.
  Member member;

  GRIDCHECK_INLINE Word* key() { return &length + words; }
};

/// Which faults are wanted: those up to this kind, and of that, up to this first node.
struct Wanted {
  Word kind = INT64_MAX;
  Word node = INT64_MAX;
  bool only_leaders = false;  ///< One for each violation, but none for `nonconforming`.
  Kinds kinds = 0;            ///< Otherwise, all members of violations of these.
};

/// Calls `take` with each of this rank's faults that are not allowed, and that `wanted` did not
/// rule out when it was last asked. Throws Error.
void for_each_fault(Work& work, FunctionRef<Wanted()> wanted, FunctionRef<void(Fault&)> take);

/// The same for hits of faces. Each has its partner as its member.
void for_each_hit(Work& work, const Hit* hits, Index count, FunctionRef<Wanted()> wanted,
                  FunctionRef<void(Fault&)> take);

}  // namespace gridcheck::detail::mesh
