vtk_module_add_module(Hillshade::Proxies
  CLASSES
    vtkSMHillshadeDoubleVectorProperty
    vtkSMHillshadeInitializationHelper
    vtkSMHillshadeIntVectorProperty
    vtkSMHillshadeProxy
    vtkSMHillshadeRepresentationProxy
  SOURCES ColorMaps.cxx Presets.cxx ProxyTools.cxx)
vtk_module_link(Hillshade::Proxies PRIVATE HillshadeBridge)
