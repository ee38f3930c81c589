#pragma once

#include "Bridge/Color/Coloring.h"

namespace hillshade {

class Shading;

/// What one update of the representation prepared for drawing.
struct Scene : ColoredTerrain {
  /// By a part's position: its index in a composite input, for selections.
  std::vector<unsigned> flatIndices;
  /// Whether any top surfaces were taken here and not by a filter, so that their ids are not the
  /// input's.
  bool ownsTopSurfaces = false;
  /// The nodes of the whole cube, of which the input may hold one layer.
  std::optional<Box> cube;
  /// Where to draw a layer along its axis, if not at its own coordinate.
  std::optional<double> level;
  /// For a large file, of which the terrain is the overview: its windows, and what colours them.
  std::shared_ptr<LevelSource> levels;
  Shading* shading = nullptr;
};

/// The view caches a dataset per time step for animations. The scene goes into that cache inside an
/// empty array of an empty dataset, so nothing of the grid is ever sent to a client.
void AttachScene(Scene scene, vtkDataObject* piece);
std::shared_ptr<const Scene> SceneOf(vtkDataObject* piece);

std::vector<unsigned> FlatIndicesOf(vtkDataObject* input);

} // namespace hillshade
