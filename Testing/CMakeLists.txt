find_package(GTest REQUIRED)
include(GoogleTest)
add_compile_options($<$<CONFIG:Release>:-O1>) # the tests take longer to compile than to run

add_subdirectory(Core)
if(HILLSHADE_CORE_ONLY)
  return()
endif()
add_subdirectory(Fuzz)
add_subdirectory(Python)
if(PARAVIEW_USE_QT)
  add_subdirectory(GUI)
endif()
