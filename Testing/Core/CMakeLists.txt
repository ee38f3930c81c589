find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(HillshadeCoreTests
  BakeTest.cxx
  ColorTableTest.cxx
  FrameTest.cxx
  GroundTest.cxx
  Reference.cxx
  SurveyTest.cxx
  TilesTest.cxx)
target_link_libraries(HillshadeCoreTests PRIVATE HillshadeCore hwy::hwy GTest::gtest_main)
gtest_discover_tests(HillshadeCoreTests TEST_PREFIX core.)
