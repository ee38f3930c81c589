hillshade_files(sources *.cxx)
add_library(HillshadeBridge STATIC ${sources})
hillshade_compile_by_folder(HillshadeBridge)
target_precompile_headers(HillshadeBridge PRIVATE ${hillshade_standard_headers} <vtkAlgorithm.h>
  <vtkCellData.h> <vtkDoubleArray.h> <vtkImageData.h> <vtkInformation.h> <vtkObjectFactory.h>
  <vtkPointData.h> <vtkPolyData.h> <vtkStreamingDemandDrivenPipeline.h> <vtkStringArray.h>
  <vtkUnsignedCharArray.h>)
# The loops over grids are in Core, and the rest is not worth the time that -O3 takes.
target_compile_options(HillshadeBridge PRIVATE $<$<CONFIG:Release>:-O2>)
# Public, since a module can use those headers only if it has all the definitions that they had.
target_link_libraries(HillshadeBridge
  PUBLIC HillshadeCore VTK::CommonDataModel VTK::CommonExecutionModel
    Boost::headers GDAL::GDAL VTK::FiltersGeometry VTK::ParallelCore VTK::RenderingCore VTK::jsoncpp
    VTK::IONetCDF VTK::netcdf ParaView::VTKExtensionsCore ParaView::VTKExtensionsIOCore)
