gridcheck_add_test(io OWN_MAIN
  SOURCES main.cpp output_test.cpp reader_test.cpp round_trip_test.cpp
  LIBRARIES gridcheck_io)
if(TARGET gridcheck_rules_json)
  target_sources(test_io PRIVATE rules_json_test.cpp)
  target_link_libraries(test_io PRIVATE gridcheck_rules_json)
endif()

# Compiled in every build, so that it stays in step. With clang and -fsanitize=fuzzer-no-link among
# the flags, it is also linked.
if(TARGET gridcheck_rules_json)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz_readers fuzz.cpp)
    target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_readers OBJECT fuzz.cpp)
  endif()
  target_link_libraries(fuzz_readers PRIVATE gridcheck_io gridcheck_rules_json)
endif()
