hillshade_files(sources *.cxx)
add_library(HillshadeBridge STATIC ${sources})
hillshade_compile_by_folder(HillshadeBridge)
target_link_libraries(HillshadeBridge
  PUBLIC HillshadeCore VTK::CommonDataModel VTK::CommonExecutionModel
  PRIVATE Boost::headers GDAL::GDAL VTK::FiltersGeometry VTK::ParallelCore VTK::RenderingCore VTK::jsoncpp
    VTK::IONetCDF VTK::netcdf ParaView::VTKExtensionsCore ParaView::VTKExtensionsIOCore)
