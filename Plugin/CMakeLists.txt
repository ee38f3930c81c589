set(modules Filters Representations Proxies IO)
list(TRANSFORM modules PREPEND Hillshade::)
set(module_files Filters Representations Plugin/Proxies IO)
list(TRANSFORM module_files REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/vtk.module")

set(gui)
if(PARAVIEW_USE_QT)
  hillshade_files(gui_sources Qt/*.h Qt/*.cxx)
  set(gui SOURCES ${gui_sources} UI_INTERFACES HillshadeInterfaces UI_RESOURCES Icons/Icons.qrc)
endif()

set(python)
if(PARAVIEW_USE_PYTHON)
  set(python SOURCES Python/PythonPath.cxx EXTRA_INCLUDES Plugin/Python/PythonPath.h
    INITIALIZERS hillshade::ExtendPythonPath)
endif()

paraview_add_plugin(Hillshade
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES ${modules}
  MODULE_FILES ${module_files}
  SERVER_MANAGER_XML Proxies/Display/ShadedRelief.xml Proxies/Arrays/ArrayShader.xml
  ${gui}
  ${python}
  EXTRA_INCLUDES Plugin/Proxies/Colors/Presets.h Plugin/Proxies/View/ViewFrames.h
  INITIALIZERS hillshade::RegisterPresets hillshade::WatchViews
  # ParaView 5.13 cannot build Qt help with Qt6; the manual is in docs/.
  XML_DOCUMENTATION OFF)

# The header that ParaView writes for this file has no include guard.
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/HillshadePlugin.cxx" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(Hillshade PRIVATE $<$<CONFIG:Release>:-O1>) # as for the proxies
if(PARAVIEW_USE_PYTHON)
  target_link_libraries(Hillshade PRIVATE Boost::headers VTK::PythonInterpreter ${CMAKE_DL_LIBS})
  # In a folder of its own, or ParaView would take it for a plugin.
  set(python_folder "${HILLSHADE_PLUGIN_FOLDER}/python")
  configure_file(Python/hillshade.py "${PROJECT_BINARY_DIR}/${python_folder}/hillshade.py" COPYONLY)
  install(FILES Python/hillshade.py DESTINATION "${python_folder}")
endif()
if(PARAVIEW_USE_QT)
  target_include_directories(Hillshade PRIVATE Qt)
  target_link_libraries(Hillshade PRIVATE HillshadeCore ParaView::pqApplicationComponents VTK::jsoncpp)
endif()
