vtk_module_add_module(Hillshade::Filters
  CLASSES vtkHillshade vtkHillshadeAlgorithm vtkHillshadeLayer)
vtk_module_link(Hillshade::Filters PRIVATE HillshadeBridge)

include(Properties.cmake)
hillshade_configure_properties(algorithm Algorithm.xml.in)
hillshade_configure_properties(filter_properties Shading.xml.in STYLE 1 CONTRAST 0)
hillshade_configure_properties(layer_properties Shading.xml.in STYLE 2 CONTRAST 2)
hillshade_configure_properties(layer_choice Layers.xml.in)
configure_file(Filters.xml.in Filters.xml @ONLY)
paraview_add_server_manager_xmls(XMLS "${CMAKE_CURRENT_BINARY_DIR}/Filters.xml")
