# LASzip is the system's, or the one that ./run has put in the build folder. The glob makes a build
# look again once that is there.
set(own_laszip "${PROJECT_BINARY_DIR}/laszip")
file(GLOB fetched CONFIGURE_DEPENDS "${own_laszip}/lib/liblaszip.*")
find_path(LASZIP_INCLUDE_DIR laszip/laszip_api.h PATHS "${own_laszip}/include")
find_library(LASZIP_LIBRARY laszip PATHS "${own_laszip}/lib")

if(NOT LASZIP_INCLUDE_DIR OR NOT LASZIP_LIBRARY)
  message(STATUS "LASzip was not found, so this build has no LidarReader")
  set(hillshade_left_out Lidar)
elseif(LASZIP_LIBRARY IN_LIST fetched)
  # No system has that one, so it goes with the plugin, under the name that the loader asks for.
  file(REAL_PATH "${LASZIP_LIBRARY}" library)
  string(REGEX MATCH "liblaszip[.]so[.][0-9]+" name "${library}")
  install(FILES "${library}" RENAME ${name} DESTINATION "${CMAKE_INSTALL_LIBDIR}/plugins/Hillshade")
endif()
