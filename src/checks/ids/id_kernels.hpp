// The kernels that the checks of IDs need besides the counting engine's.
#pragma once

#include "checks/ids/id_arguments.hpp"

namespace gridcheck::detail {

/// An Agreement::Widen.
void widen_by_field(const counting::KeyWorkspace& workspace, const FieldRows& field,
                    const counting::Word* copies, Index count, counting::Word* extremes, int ends);

/// An Agreement::Mark.
void mark_differing(const Space& space, const counting::Word* copies, Index count,
                    const std::uint8_t* differs, std::uint8_t* mask);

}  // namespace gridcheck::detail
