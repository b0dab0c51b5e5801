# What can be known of a CUDA build without a GPU. The label no_gpu selects it.

if(TARGET gridcheck_cli)
  add_test(NAME cuda.no_gpu
           COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:gridcheck_cli>"
                   -P "${CMAKE_CURRENT_SOURCE_DIR}/no-gpu.cmake")
  gridcheck_test_properties(cuda.no_gpu 1)
  set_tests_properties(cuda.no_gpu PROPERTIES LABELS no_gpu)
endif()

if(GRIDCHECK_WITH_NVCC)
  set(screens "$<FILTER:$<TARGET_OBJECTS:gridcheck_kernels>,INCLUDE,/device>")
  add_test(NAME cuda.spills
           COMMAND "${CMAKE_COMMAND}" "-DOBJECTS=${screens}"
                   -P "${CMAKE_CURRENT_SOURCE_DIR}/spills.cmake")
  set_tests_properties(cuda.spills PROPERTIES LABELS no_gpu)
endif()
