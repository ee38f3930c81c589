find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(Core)
add_subdirectory(Fuzz)
add_subdirectory(Python)
if(PARAVIEW_USE_QT)
  add_subdirectory(GUI)
endif()
