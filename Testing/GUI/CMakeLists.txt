# One CTest test per scenario. The scenario writes the events that ParaView then plays back.
hillshade_files(files test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE "^test_|\\.py$" "" name ${file})
  set(events "${CMAKE_CURRENT_BINARY_DIR}/${name}.xml")
  add_test(NAME gui.${name}
    COMMAND "${PROJECT_SOURCE_DIR}/tools/virtual-display" "${HILLSHADE_PARAVIEW_BIN}/paraview"
      --disable-registry "--script=${CMAKE_CURRENT_SOURCE_DIR}/${file}" "--test-script=${events}" --exit)
  set(environment
    "PV_PLUGIN_PATH=${HILLSHADE_PLUGIN_PATH}"
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}:${PROJECT_SOURCE_DIR}/Testing/Python/Support"
    "PYTHONDONTWRITEBYTECODE=1"
    "HILLSHADE_EVENTS=${events}"
    "HILLSHADE_PARAVIEW_BIN=${HILLSHADE_PARAVIEW_BIN}"
    "HWLOC_COMPONENTS=-gl"
    "OMPI_MCA_btl=self,vader")
  set_tests_properties(gui.${name} PROPERTIES
    LABELS gui ENVIRONMENT "${environment}"
    PASS_REGULAR_EXPRESSION "Played to the end" FAIL_REGULAR_EXPRESSION "ERR\\|;WARN\\|;Traceback;SIGSEGV")
endforeach()
