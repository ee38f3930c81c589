hillshade_write_settings_header("${PROJECT_BINARY_DIR}/Generated/Core/Settings/SettingGroups.h")
hillshade_files(sources *.cxx)
add_library(HillshadeCore STATIC ${sources})
hillshade_compile_by_folder(HillshadeCore)
target_precompile_headers(HillshadeCore PRIVATE ${hillshade_standard_headers})
find_package(embree CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
target_link_libraries(HillshadeCore
  PRIVATE Boost::headers embree GDAL::GDAL hwy::hwy meshoptimizer::meshoptimizer Threads::Threads)
set_source_files_properties(Tracing/RayScene.cxx PROPERTIES
  COMPILE_DEFINITIONS "HILLSHADE_EMBREE_HEADER=<embree${embree_VERSION_MAJOR}/rtcore.h>")
# In Highway's masks, the bits below an instruction set are the newer sets.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  # NEON alone, as SVE's vectors cannot be members of structs.
  target_compile_definitions(HillshadeCore PUBLIC "HWY_DISABLED_TARGETS=(HWY_NEON-1)")
  # Highway's pragma adds this feature, but not to the constructors that GCC writes, which then
  # cannot call a vector's. None of its instructions is used.
  target_compile_options(HillshadeCore PUBLIC $<$<CXX_COMPILER_ID:GNU>:-march=armv8-a+crypto>)
else()
  # Few processors stop at SSSE3, and the sets after AVX3 add nothing that the kernels use.
  target_compile_definitions(HillshadeCore PUBLIC "HWY_DISABLED_TARGETS=(HWY_SSSE3|(HWY_AVX3-1))")
endif()
# Nothing reads errno or traps; saying so lets the compiler vectorise the plain loops.
# It fuses nothing by itself, or a formula could round differently in each loop that holds it.
if(NOT MSVC)
  target_compile_options(HillshadeCore PRIVATE -fno-math-errno -fno-trapping-math -ffp-contract=off)
endif()
