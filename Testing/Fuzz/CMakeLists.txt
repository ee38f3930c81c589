hillshade_files(sources *.cxx)
add_executable(HillshadeFuzzTests ${sources})
target_link_libraries(HillshadeFuzzTests PRIVATE HillshadeBridge Hillshade::IO GDAL::GDAL GTest::gtest_main)
gtest_discover_tests(HillshadeFuzzTests TEST_PREFIX fuzz. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
