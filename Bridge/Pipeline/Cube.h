#pragma once

#include "Bridge/Data/Terrain.h"

class vtkAlgorithm;
class vtkInformation;

namespace hillshade {

/// Where a layer lies, all its pieces together.
struct LayerPlace {
  /// Without heights.
  Grid lattice;
  GridOrientation orientation;
  /// Where this rank's piece starts.
  std::array<Index, 2> firstNode{};

  /// Nothing if the layer is no grid. All ranks call it together.
  static std::optional<LayerPlace> Of(const Terrain& layer);
};

/// What all the layers of a cube share, so that they do not flicker.
struct CubeFit {
  Survey survey;
  Interval range;
  /// Where the first layer lies; its heights are gone. Nothing if it is no grid.
  std::optional<Grid> lattice;
  GridOrientation orientation;
  ArrayChoice elevation;
};

/// An algorithm's input seen as layers: along an axis of a 3-D grid, in time, or both.
class Cube {
public:
  /// The input's information must be up to date.
  Cube(vtkAlgorithm* consumer, bool cellCentered);

  bool IsVolume() const;
  bool ChangesWithTime() const;
  int LayerCount(int axis) const;

  /// Throws if the ranks do not see the same layers, as when one cannot open the file. All ranks
  /// call it together.
  void RequireAgreement() const;

  /// Nothing for a 2-D grid. Throws an Error with the valid range.
  std::optional<Slice> SliceAt(int axis, int layer) const;

  std::optional<Slice> FirstLayer() const;

  /// Throws if a rank has lost its piece, so that the layer falls short of the extent.
  void RequireWhole(const LayerPlace& layer) const;

  /// Asks upstream for that layer alone, or for everything.
  void Request(const std::optional<Slice>& slice) const;

  /// Updates upstream now, outside a pipeline pass, with the time and piece last asked for.
  vtkDataObject* Fetch(const std::optional<Slice>& slice) const;

  /// Fetches and surveys up to eight evenly spaced layers, one at a time. All ranks call it
  /// together.
  CubeFit Fit(InputSelection selection, int axis, const ArrayChoice& colors, int component) const;

  /// When anything upstream was last edited. A change of time or layer is no edit.
  vtkMTimeType EditTime() const;

private:
  vtkAlgorithm* algorithm;
  vtkInformation* input;
  bool onCells;
  /// Of the nodes; empty for a mesh.
  Extent extent = {0, -1, 0, -1, 0, -1};
};

/// Such as "depth = 35 km".
std::string DescribeLayer(const Block& block);

} // namespace hillshade
