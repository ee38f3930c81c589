add_library(HillshadeBridge STATIC
  Arrays.cxx
  Assessment.cxx
  Block.cxx
  CellCenters.cxx
  Cells.cxx
  Cluster.cxx
  ColorTables.cxx
  Cube.cxx
  Lattice.cxx
  ReaderNotes.cxx
  Shading.cxx
  Terrain.cxx)
target_link_libraries(HillshadeBridge
  PUBLIC HillshadeCore VTK::CommonDataModel VTK::CommonExecutionModel
  PRIVATE VTK::ParallelCore VTK::RenderingCore VTK::jsoncpp VTK::IONetCDF VTK::netcdf
    ParaView::VTKExtensionsIOCore)
