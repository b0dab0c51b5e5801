# What the release b4f35b9 promised. Nothing in examples/, include/ and stored/ may ever change.
# tests/package builds consumer/ against the install.
gridcheck_add_test(release OWN_MAIN SOURCES stored_test.cpp ../program/main.cpp
                   LIBRARIES gridcheck_test_program)
target_compile_definitions(test_release PRIVATE "STORED=\"${CMAKE_CURRENT_SOURCE_DIR}/stored\"")
