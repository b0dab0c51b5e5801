# Takes Kokkos' source out of the distribution's source package of Trilinos. apt checks the
# signature and the hash; it works on a scratch state, so it needs no root and changes nothing.

function(gridcheck_no_kokkos reason)
  message(FATAL_ERROR
          "No Kokkos is installed, and ${reason}.\n"
          "Install Kokkos 3.4 or later (libkokkos-dev, `spack install kokkos +openmp +shared`, or "
          "your site's module) and pass -DKokkos_ROOT=PREFIX; or unpack its source and pass "
          "-DGRIDCHECK_KOKKOS_SOURCE_DIR=FOLDER.")
endfunction()

# One deb-src line for each of the distribution's own archives that this machine uses.
function(gridcheck_apt_sources apt result)
  set(query "${apt}" indextargets --format "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
            "Created-By: Packages")
  cmake_host_system_information(RESULT codename QUERY DISTRIB_VERSION_CODENAME)
  execute_process(COMMAND ${query} "Origin: Debian" OUTPUT_VARIABLE debian)
  execute_process(COMMAND ${query} "Origin: Ubuntu" OUTPUT_VARIABLE ubuntu)
  set(lines "${debian}${ubuntu}")
  if(NOT lines)
    # Containers often delete apt's lists, and with them the origins.
    execute_process(COMMAND ${query} --no-release-info "Release: ${codename}" OUTPUT_VARIABLE lines)
  endif()
  string(REPLACE "\n" ";" lines "${lines}")
  list(FILTER lines INCLUDE REGEX " [a-z]+ (main|universe)$")
  list(REMOVE_DUPLICATES lines)
  list(JOIN lines "\n" lines)
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

function(gridcheck_download_kokkos destination)
  if(EXISTS "${destination}/CMakeLists.txt")
    return()
  endif()
  find_program(apt apt-get NO_CACHE)
  if(NOT apt)
    gridcheck_no_kokkos("only on Debian and Ubuntu can gridcheck download it")
  endif()
  gridcheck_apt_sources("${apt}" sources)
  if(NOT sources)
    gridcheck_no_kokkos("apt knows no Debian or Ubuntu archive to download it from")
  endif()

  message(STATUS "gridcheck: downloading Kokkos in the source package of Trilinos (about 170 MB)")
  set(scratch "${destination}.download")
  file(REMOVE_RECURSE "${scratch}")
  file(MAKE_DIRECTORY "${scratch}/lists/partial" "${scratch}/empty" "${scratch}/kokkos")
  file(WRITE "${scratch}/sources.list" "${sources}\n")
  # The system's hooks would refresh or clean the system's caches.
  file(WRITE "${scratch}/apt.conf" "#clear APT::Update;\n")
  set(scratch_apt "${apt}" -qq -c "${scratch}/apt.conf" -oAcquire::Retries=3
      "-oDir::Etc::SourceList=${scratch}/sources.list" "-oDir::Etc::SourceParts=${scratch}/empty"
      "-oDir::State::Lists=${scratch}/lists" -oDir::Cache::pkgcache= -oDir::Cache::srcpkgcache=)
  # Its status is ignored: one archive out of reach is no failure if another has the package.
  execute_process(COMMAND ${scratch_apt} update OUTPUT_QUIET ERROR_VARIABLE update_log)
  execute_process(COMMAND ${scratch_apt} source --download-only trilinos
                  WORKING_DIRECTORY "${scratch}"
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE source_log)
  if(failed)
    message(NOTICE "${update_log}${source_log}")
    gridcheck_no_kokkos("apt could not download it")
  endif()

  file(GLOB archive "${scratch}/trilinos_*.orig.tar.*")
  list(FILTER archive EXCLUDE REGEX "\\.asc$")
  execute_process(COMMAND tar --extract --file "${archive}" --no-same-owner --strip-components=3
                          --wildcards --no-wildcards-match-slash "*/packages/kokkos"
                  WORKING_DIRECTORY "${scratch}/kokkos" RESULT_VARIABLE failed)
  if(failed)
    gridcheck_no_kokkos("the source package of Trilinos did not hold it")
  endif()
  # Renamed only when whole, so an interrupted download is never taken for a source tree.
  file(RENAME "${scratch}/kokkos" "${destination}")
  file(REMOVE_RECURSE "${scratch}")
endfunction()
