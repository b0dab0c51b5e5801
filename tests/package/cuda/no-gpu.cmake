# cmake -DPROGRAM=gridcheck -P no-gpu.cmake
# Without a GPU the program must load and describe itself, and refuse a check in plain words.

set(ENV{CUDA_VISIBLE_DEVICES} -1)  # So that this also holds where there is one.

execute_process(COMMAND "${PROGRAM}" info OUTPUT_VARIABLE info COMMAND_ERROR_IS_FATAL ANY)
if(NOT info MATCHES "\nexecution space: Cuda\n")
  message(FATAL_ERROR "This is no CUDA build:\n${info}")
endif()

# A board of blanks: `generate` may need Kokkos too.
string(REPEAT 0 81 board)
file(WRITE board.txt "${board}\n")
execute_process(COMMAND "${PROGRAM}" check board.txt RESULT_VARIABLE status ERROR_VARIABLE error)
if(NOT status EQUAL 2 OR NOT error MATCHES "no GPU")
  message(FATAL_ERROR "Expected status 2 and 'no GPU', got ${status} and:\n${error}")
endif()
