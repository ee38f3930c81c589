add_test(NAME gui.apply
  COMMAND "${PROJECT_SOURCE_DIR}/tools/virtual-display" "${HILLSHADE_PARAVIEW_BIN}/paraview"
    --disable-registry "--script=${CMAKE_CURRENT_SOURCE_DIR}/make_grid.py"
    "--test-script=${CMAKE_CURRENT_SOURCE_DIR}/apply.xml" --exit)
set_tests_properties(gui.apply PROPERTIES
  ENVIRONMENT "PV_PLUGIN_PATH=${HILLSHADE_PLUGIN_PATH};HWLOC_COMPONENTS=-gl"
  FAIL_REGULAR_EXPRESSION "ERR\\|" TIMEOUT 300)
