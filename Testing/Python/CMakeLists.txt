# One CTest test per unittest file. RANKS runs it in pvbatch on that many MPI ranks.
function(hillshade_python_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "RANKS" "")
  set(program "${HILLSHADE_PARAVIEW_BIN}/pvpython")
  if(test_RANKS)
    set(program "${PROJECT_SOURCE_DIR}/tools/ranks" ${test_RANKS} "${HILLSHADE_PARAVIEW_BIN}/pvbatch")
  endif()
  add_test(NAME "python.${name}"
    COMMAND "${PROJECT_SOURCE_DIR}/tools/virtual-display" ${program} --disable-registry
      "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py")
  set(environment
    "PV_PLUGIN_PATH=${HILLSHADE_PLUGIN_PATH}"
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}"
    "PYTHONDONTWRITEBYTECODE=1"
    "HILLSHADE_PARAVIEW_BIN=${HILLSHADE_PARAVIEW_BIN}"
    "HILLSHADE_BUILD_DIR=${PROJECT_BINARY_DIR}"
    # Or MPI probes every X display, the other tests' too.
    "HWLOC_COMPONENTS=-gl"
    # Shared memory only; Open MPI 5 still takes its old name.
    "OMPI_MCA_btl=self,vader")
  set_tests_properties("python.${name}" PROPERTIES
    ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "^SKIPPED|\nSKIPPED" TIMEOUT 600)
endfunction()

hillshade_python_test(cases)
hillshade_python_test(color_maps)
hillshade_python_test(display)
hillshade_python_test(inputs)
hillshade_python_test(layers)
hillshade_python_test(peers)
hillshade_python_test(ranks RANKS 3)
hillshade_python_test(server)

if(HILLSHADE_USE_GDAL)
  include(IO.cmake)
  hillshade_python_test(demo)
  hillshade_python_test(first_pictures)
endif()
