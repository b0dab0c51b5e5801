#include "catch.hpp"

// These tests run without MPI.
int main(int argc, char** argv) { return run_tests(argc, argv); }
