# Installs the library, the program and a CMake package. The prefix can be moved afterwards.

include(CMakePackageConfigHelpers)

# Finds the libraries of this prefix by a relative path, and a site's own where they were linked.
function(gridcheck_relative_rpath target folder)
  file(RELATIVE_PATH path "${folder}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set(origin "$ORIGIN")
  if(APPLE)
    set(origin "@loader_path")
  endif()
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "${origin}/${path}")
  set_property(TARGET ${target} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

gridcheck_relative_rpath(gridcheck "${CMAKE_INSTALL_FULL_LIBDIR}")
install(TARGETS gridcheck EXPORT gridcheck-core INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(TARGETS gridcheck_kokkos EXPORT gridcheck-kokkos)
install(DIRECTORY include/ "${PROJECT_BINARY_DIR}/include/" TYPE INCLUDE PATTERN "*.in" EXCLUDE)
install(FILES LICENSE TYPE DOC)

if(TARGET gridcheck_cli)
  gridcheck_relative_rpath(gridcheck_cli "${CMAKE_INSTALL_FULL_BINDIR}")
  install(TARGETS gridcheck_cli)
endif()

if(GRIDCHECK_BUNDLED_KOKKOS)
  install(DIRECTORY "${GRIDCHECK_BUNDLED_KOKKOS}/" DESTINATION . USE_SOURCE_PERMISSIONS
          MESSAGE_NEVER)
  install(FILES "${GRIDCHECK_KOKKOS_SOURCE_DIR}/LICENSE" TYPE DOC RENAME LICENSE.kokkos OPTIONAL)
  # Relative to the package's own folder, and expanded only when the package is read.
  set(kokkos_search [[PATHS "${CMAKE_CURRENT_LIST_DIR}/../Kokkos" NO_DEFAULT_PATH]])
else()
  set(kokkos_search "HINTS \"${Kokkos_DIR}\"")
endif()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/gridcheck")
install(EXPORT gridcheck-core NAMESPACE gridcheck:: DESTINATION "${package_dir}")
install(EXPORT gridcheck-kokkos NAMESPACE gridcheck:: DESTINATION "${package_dir}")
if(GRIDCHECK_WITH_FORTRAN)
  # A folder of their own: CMake leaves out -I/usr/include, where gfortran looks for no modules.
  set(module_dir "${CMAKE_INSTALL_LIBDIR}/gridcheck/fortran")
  gridcheck_relative_rpath(gridcheck_fortran "${CMAKE_INSTALL_FULL_LIBDIR}")
  install(TARGETS gridcheck_fortran EXPORT gridcheck-fortran INCLUDES DESTINATION "${module_dir}")
  install(DIRECTORY "$<TARGET_PROPERTY:gridcheck_fortran,Fortran_MODULE_DIRECTORY>/"
          DESTINATION "${module_dir}")
  install(EXPORT gridcheck-fortran NAMESPACE gridcheck:: DESTINATION "${package_dir}")
endif()
configure_file(cmake/gridcheck-config.cmake.in package/gridcheck-config.cmake @ONLY)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/gridcheck-config-version.cmake"
                                 COMPATIBILITY AnyNewerVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_dir}")

include("${CMAKE_CURRENT_LIST_DIR}/pkg-config.cmake")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/build")
  include(CPack)
endif()
