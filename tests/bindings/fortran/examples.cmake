# Builds and runs the Fortran examples: in this tree, and again in the consumer project.

cmake_path(SET examples NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../../examples")
add_subdirectory("${examples}/fortran_board" "${PROJECT_BINARY_DIR}/examples/fortran_board")
add_subdirectory("${examples}/fortran_mpi" "${PROJECT_BINARY_DIR}/examples/fortran_mpi")

gridcheck_add_run(example.fortran_board fortran_board
                  EXPECT "${examples}/fortran_board/expected.txt")
gridcheck_add_run(example.fortran_mpi fortran_mpi RANKS 1 3
                  EXPECT "${examples}/fortran_mpi/expected.txt")
