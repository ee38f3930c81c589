set(modules)
set(module_files)
macro(hillshade_module name folder)
  list(APPEND modules "Hillshade::${name}")
  list(APPEND module_files "${PROJECT_SOURCE_DIR}/${folder}/vtk.module")
endmacro()

hillshade_module(Filters Filters)
hillshade_module(Representations Representations)
hillshade_module(Proxies Plugin/Proxies)
if(HILLSHADE_USE_GDAL)
  hillshade_module(IO IO)
endif()

paraview_add_plugin(Hillshade
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES ${modules}
  MODULE_FILES ${module_files}
  EXTRA_INCLUDES Plugin/Proxies/Presets.h
  INITIALIZERS hillshade::RegisterPresets
  # ParaView 5.13 cannot build Qt help with Qt6; the manual is in docs/.
  XML_DOCUMENTATION OFF)
