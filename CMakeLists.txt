cmake_minimum_required(VERSION 3.25...3.31)
# C is for the MPI and HDF5 that ParaView looks up.
project(HillshadeForParaView VERSION 0.3.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(BUILD_SHARED_LIBS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "")
include(GNUInstallDirs)

option(BUILD_TESTING "Build the tests" ON)
option(HILLSHADE_CORE_ONLY "Build only Core and its tests, which need no ParaView" OFF)
if(NOT HILLSHADE_CORE_ONLY)
  find_package(ParaView 5.11 REQUIRED)
endif()
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)
find_package(GDAL CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED)
option(HILLSHADE_USE_QT "Build the dock and the widgets, if ParaView has a GUI" ON)
if(NOT HILLSHADE_USE_QT)
  set(PARAVIEW_USE_QT OFF)
endif()

include_directories("${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/Generated")
if(MSVC)
  add_compile_options(/bigobj /permissive- /utf-8)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
  set(CMAKE_WINDOWS_EXPORT_ALL_SYMBOLS ON) # the dock calls the proxies' plain functions
else()
  # GCC takes the files of a unity build for headers.
  add_compile_options(-Wall -Wextra $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
# Boost 1.74 includes headers of its own that it has deprecated.
add_compile_definitions(BOOST_ALLOW_DEPRECATED_HEADERS)

# Lists the files of a folder and its subfolders by pattern, so that a new file needs no line here.
# A folder can set hillshade_left_out to subfolders that it cannot build.
macro(hillshade_files result)
  file(GLOB_RECURSE ${result} CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
  list(FILTER ${result} EXCLUDE REGEX "^(${hillshade_left_out})/")
endmacro()

# Most of a file's compile time goes on VTK's headers, so the files of a folder are compiled as one.
# Highway's kernels include themselves once per instruction set, and so stay apart.
option(CMAKE_UNITY_BUILD "Compile each folder as one file" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
function(hillshade_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cxx$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${source}" generated)
    if(generated)
      continue()
    endif()
    file(STRINGS "${source}" kernels REGEX "HWY_TARGET_INCLUDE")
    if(NOT kernels)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME folder)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
endfunction()

# Precompiled once for Core, and once with VTK's for all else.
set(hillshade_standard_headers <algorithm> <array> <cmath> <functional> <map> <memory> <mutex>
  <numeric> <optional> <set> <sstream> <string> <vector>)

# A VTK module of a folder: each vtk*.h is a wrapped class, and the other sources are plain.
function(hillshade_add_module name)
  hillshade_files(classes vtk*.h)
  list(TRANSFORM classes REPLACE "\\.h$" "")
  hillshade_files(sources [A-Z]*.cxx)
  # Without this, ParaView 6 warns of each class in a subfolder.
  if(ParaView_VERSION VERSION_GREATER_EQUAL 6.0)
    list(APPEND ARGN HEADER_DIRECTORIES)
  endif()
  vtk_module_add_module(Hillshade::${name} ${ARGN} CLASSES ${classes} SOURCES ${sources})
  vtk_module_link(Hillshade::${name} PRIVATE HillshadeBridge)
  _vtk_module_real_target(target Hillshade::${name})
  hillshade_compile_by_folder(${target})
  target_precompile_headers(${target} REUSE_FROM HillshadeBridge)
  # The wrappers include a class by its bare name.
  foreach(class IN LISTS classes)
    cmake_path(GET class PARENT_PATH folder)
    vtk_module_include(Hillshade::${name} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${folder}>")
  endforeach()
endfunction()

include(Core/Settings/Settings.cmake)
add_subdirectory(Core)
enable_testing()
if(HILLSHADE_CORE_ONLY)
  if(BUILD_TESTING)
    add_subdirectory(Testing)
  endif()
  return()
endif()
add_subdirectory(Bridge)

# Where ParaView's macros put the plugin. On Windows, libraries go with the programs.
if(WIN32)
  set(HILLSHADE_PLUGIN_FOLDER "${CMAKE_INSTALL_BINDIR}/plugins/Hillshade")
else()
  set(HILLSHADE_PLUGIN_FOLDER "${CMAKE_INSTALL_LIBDIR}/plugins/Hillshade")
endif()

paraview_plugin_scan(
  PLUGIN_FILES "${PROJECT_SOURCE_DIR}/paraview.plugin"
  PROVIDES_PLUGINS plugins
  ENABLE_BY_DEFAULT ON
  HIDE_PLUGINS_FROM_CACHE ON)
# ParaView builds the folder in which it believes the plugin's file to be, and cannot add this one.
set_property(GLOBAL PROPERTY _paraview_plugin_Hillshade_file "${PROJECT_SOURCE_DIR}/Plugin/CMakeLists.txt")
paraview_plugin_build(PLUGINS ${plugins} LIBRARY_SUBDIRECTORY plugins INSTALL_HEADERS OFF)

# For ./run and the tests: the programs of the ParaView that was found.
set(HILLSHADE_PARAVIEW_BIN "${ParaView_PREFIX_PATH}/bin")
set(HILLSHADE_PLUGIN_PATH "${PROJECT_BINARY_DIR}/${HILLSHADE_PLUGIN_FOLDER}")
file(CONFIGURE OUTPUT paraview-bin.txt CONTENT "${HILLSHADE_PARAVIEW_BIN}\n")

if(BUILD_TESTING)
  add_subdirectory(Testing)
endif()

# Last among the install rules, as it tidies up after the others.
add_subdirectory(Packaging)
