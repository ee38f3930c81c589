add_library(HillshadeBridge STATIC
  Arrays.cxx
  Cluster.cxx)
target_link_libraries(HillshadeBridge
  PUBLIC HillshadeCore VTK::CommonDataModel VTK::CommonExecutionModel
  PRIVATE VTK::ParallelCore)
