gridcheck_add_test(io OWN_MAIN
  SOURCES main.cpp output_test.cpp reader_test.cpp
  LIBRARIES gridcheck_io)
