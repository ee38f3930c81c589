hillshade_files(sources *.cxx)
add_executable(HillshadeCoreTests ${sources})
target_link_libraries(HillshadeCoreTests PRIVATE HillshadeCore hwy::hwy GTest::gtest_main)
gtest_discover_tests(HillshadeCoreTests TEST_PREFIX core. DISCOVERY_MODE PRE_TEST
  PROPERTIES TIMEOUT 600)
