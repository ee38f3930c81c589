# ParaView is built without AddressSanitizer, whose runtime must come first and must find the C++
# one. ParaView and Python leak at exit, tests ask for too much memory on purpose, and each module
# holds an equal copy of Core and Bridge.
set(sanitizer_environment)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libasan.so
    OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(sanitizer_environment "LD_PRELOAD=${runtime}:libstdc++.so.6"
    "ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:detect_odr_violation=1")
endif()

# One CTest test per unittest file, with its folder as its label. A file's line "# ranks: 2 3" runs
# it in pvbatch on each of those numbers of MPI ranks, if ParaView has MPI.
function(hillshade_python_test name file)
  cmake_path(GET file PARENT_PATH topic)
  add_test(NAME "python.${name}"
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/Support/scratch-settings"
      "${PROJECT_SOURCE_DIR}/tools/virtual-display" ${ARGN}
      "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set(environment
    "PV_PLUGIN_PATH=${HILLSHADE_PLUGIN_PATH}"
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/Support"
    "PYTHONDONTWRITEBYTECODE=1"
    "HILLSHADE_PARAVIEW_BIN=${HILLSHADE_PARAVIEW_BIN}"
    "HILLSHADE_BUILD_DIR=${PROJECT_BINARY_DIR}"
    # Or MPI probes every X display, the other tests' too.
    "HWLOC_COMPONENTS=-gl"
    # Shared memory only; Open MPI 5 still takes its old name.
    "OMPI_MCA_btl=self,vader"
    ${sanitizer_environment})
  set_tests_properties("python.${name}" PROPERTIES LABELS ${topic}
    ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "^SKIPPED|\nSKIPPED" TIMEOUT 600)
endfunction()

hillshade_files(files test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE "^.*/test_|\.py$" "" name ${file})
  file(STRINGS ${file} ranks REGEX "^# ranks:")
  string(REGEX MATCHALL "[0-9]+" ranks "${ranks}")
  if(NOT ranks)
    hillshade_python_test(${name} ${file} "${HILLSHADE_PARAVIEW_BIN}/pvpython")
  elseif(PARAVIEW_USE_MPI)
    foreach(count IN LISTS ranks)
      hillshade_python_test(${name}.${count} ${file}
        "${PROJECT_SOURCE_DIR}/tools/ranks" ${count} "${HILLSHADE_PARAVIEW_BIN}/pvbatch")
    endforeach()
  endif()
endforeach()
