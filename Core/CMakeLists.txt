add_library(HillshadeCore STATIC
  Bake.cxx
  Buffer.cxx
  ColorTable.cxx
  Frame.cxx
  Georeference.cxx
  Grid.cxx
  Ground.cxx
  HeightBounds.cxx
  Kernels.cxx
  LayerImage.cxx
  Light.cxx
  Mesh.cxx
  MeshShape.cxx
  Paint.cxx
  Parallel.cxx
  Patches.cxx
  Projection.cxx
  Pyramid.cxx
  Ranges.cxx
  Settings.cxx
  SlopeCursor.cxx
  SlopeSamples.cxx
  Survey.cxx
  Tiles.cxx)
target_link_libraries(HillshadeCore PRIVATE hwy::hwy Threads::Threads)
# Nothing reads errno or traps; saying so lets the compiler vectorise the plain loops.
target_compile_options(HillshadeCore PRIVATE -fno-math-errno -fno-trapping-math)
