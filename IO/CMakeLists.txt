vtk_module_add_module(Hillshade::IO
  FORCE_STATIC
  CLASSES vtkGeoTIFFWriter vtkTerrainReader
  SOURCES
    BandFile.cxx
    GdalScope.cxx
    GeoTiff.cxx
    LocalFiles.cxx
    MapPiece.cxx
    NetCdfAxes.cxx
    NetCdfFile.cxx
    NetCdfLength.cxx
    Placement.cxx
    RasterFile.cxx
    RasterGrid.cxx
    Samples.cxx
    TextFields.cxx
    TextGrid.cxx)
vtk_module_link(Hillshade::IO PRIVATE HillshadeBridge GDAL::GDAL)
paraview_add_server_manager_xmls(XMLS GeoTIFFWriter.xml TerrainReader.xml)
