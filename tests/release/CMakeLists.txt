# Rules files and checkpoints that the releases wrote. Nothing in stored/ may ever change.
gridcheck_add_test(release OWN_MAIN SOURCES stored_test.cpp ../program/main.cpp
                   LIBRARIES gridcheck_test_program)
target_compile_definitions(test_release PRIVATE "STORED=\"${CMAKE_CURRENT_SOURCE_DIR}/stored\"")
