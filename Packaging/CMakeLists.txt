# ParaView's macros install the plugin's folder. This adds the rest, and the packages.

# ParaView loads what it finds in "plugins" beside its programs, which on Windows is where the
# plugin is. The link is relative, so the installed tree can be moved.
if(NOT WIN32)
  set(link "${CMAKE_CURRENT_BINARY_DIR}/Hillshade")
  file(CREATE_LINK "../../${HILLSHADE_PLUGIN_FOLDER}" "${link}" SYMBOLIC)
  install(FILES "${link}" DESTINATION bin/plugins)
endif()

# Those macros also install the static libraries that are already part of the plugin.
install(CODE "
  set(prefix \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
  file(GLOB archives \"\${prefix}/${CMAKE_INSTALL_LIBDIR}/*Hillshade*CS${CMAKE_STATIC_LIBRARY_SUFFIX}\"
    \"\${prefix}/${HILLSHADE_PLUGIN_FOLDER}/*${CMAKE_STATIC_LIBRARY_SUFFIX}\")
  file(REMOVE \${archives})")

set(manual "${CMAKE_INSTALL_DATAROOTDIR}/doc/paraview-hillshade")
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION "${manual}")
install(DIRECTORY ../docs ../Examples DESTINATION "${manual}" PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME paraview-hillshade)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Shaded relief for ParaView")
set(CPACK_PACKAGE_DESCRIPTION "Turns elevation grids, cubes, meshes and point clouds into shaded relief.")
set(CPACK_PACKAGE_CONTACT "The Hillshade contributors")
set(CPACK_PACKAGE_FILE_NAME
  "${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-pv${ParaView_VERSION}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-paraview)
# This ties the package to the ParaView and the GDAL that it was built with.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
