hillshade_write_settings_header("${PROJECT_BINARY_DIR}/Generated/Core/Settings/SettingGroups.h")
hillshade_files(sources *.cxx)
add_library(HillshadeCore STATIC ${sources})
hillshade_compile_by_folder(HillshadeCore)
find_package(embree CONFIG REQUIRED)
target_link_libraries(HillshadeCore
  PRIVATE Boost::headers embree GDAL::GDAL hwy::hwy Threads::Threads)
set_source_files_properties(Skyline/Skyline.cxx PROPERTIES
  COMPILE_DEFINITIONS "HILLSHADE_EMBREE_HEADER=<embree${embree_VERSION_MAJOR}/rtcore.h>")
# Processors that stop at SSSE3 are too rare to build a set of kernels for; they run the plain one.
target_compile_definitions(HillshadeCore PUBLIC $<$<CONFIG:Release>:HWY_DISABLED_TARGETS=HWY_SSSE3>)
# Nothing reads errno or traps; saying so lets the compiler vectorise the plain loops.
# It fuses nothing by itself, or a formula could round differently in each loop that holds it.
target_compile_options(HillshadeCore PRIVATE -fno-math-errno -fno-trapping-math -ffp-contract=off)
