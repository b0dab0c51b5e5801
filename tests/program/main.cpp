#include "catch.hpp"

// An MPI program cannot start another, so this one stays out of MPI.
int main(int argc, char** argv) { return run_tests(argc, argv); }
