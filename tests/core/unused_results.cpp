// Each call here must draw a warning. The test `unused_results` compiles it, and counts them.
#include <gridcheck/gridcheck.hpp>

void ignore(const gridcheck::Board& board, const gridcheck::Batch& batch, const gridcheck::Ids& ids,
            gridcheck::Validator& validator) {
  // NOLINTBEGIN
  validate(board, MPI_COMM_WORLD);
  validate_local(batch);
  validate_local(ids).valid();
  validator.validate();
  probably_complete_local(board);
  // NOLINTEND
}
