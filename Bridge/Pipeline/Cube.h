#pragma once

#include "Bridge/Pipeline/CurvedLayer.h"
#include "Bridge/Pipeline/HeightSource.h"
#include "Bridge/Pipeline/Upstream.h"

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

/// An algorithm's input seen as layers: along an axis of a 3-D grid, in time, or both. Any kind of
/// data may have layers in time.
class Cube {
public:
  /// The input's information must be up to date. With `overviews`, those of a large file stand
  /// for its time steps.
  Cube(const Upstream& upstream, bool cellCentered, bool overviews = false)
      : input(upstream), onCells(cellCentered), takesOverviews(overviews),
        nodes(onCells ? input.Whole().Cells() : input.Whole()) {}

  const Upstream& Input() const { return input; }
  const Box& Nodes() const { return nodes; }
  bool IsVolume() const { return nodes.IsVolume(); }
  bool ChangesWithTime() const { return input.TimeSteps().size() > 1; }
  int LayerCount(int axis) const;

  /// Throws if the ranks do not see the same layers, as when one cannot open the file. All ranks
  /// call it together.
  void RequireAgreement() const;

  /// Nothing for a 2-D grid. Throws an Error with the valid range.
  std::optional<Slice> SliceAt(int axis, int layer) const;

  std::optional<Slice> FirstLayer() const;

  /// Throws if a rank has lost its piece, so that the layer falls short of the extent.
  void RequireWhole(const LayerPlace& layer) const;

  /// The input's nodes that hold a layer; all of them for none.
  Box WindowOf(const std::optional<Slice>& slice) const;

  /// Those that ForEachSample visits, if there are no layers.
  std::vector<double> SampledTimes() const;

  /// Updates the input to up to eight evenly spaced layers and times in turn, and then requests the
  /// time that it had. A time step that fails is left out, unless all do: it is reported when it is
  /// shown. All ranks call it together.
  void ForEachSample(
      int axis,
      const std::function<void(vtkDataObject*, const std::optional<Slice>&)>& visit) const;

private:
  Upstream input;
  bool onCells;
  bool takesOverviews;
  /// Where the heights are: the input's points or its cell centres. Empty for a mesh.
  Box nodes;
};

/// A cube whose windows are its sampled layers and times. All layers are shaded and coloured by
/// its statistics, so that they do not flicker. A pass replaces the consumer's input.
class LayerSource : public HeightSource {
public:
  /// Surveys the layers across `axis`.
  LayerSource(const Cube& layers, InputSelection wanted, int axis);

  /// Of the first layer. Without a Lattice, it has only the level of a CurvedLayer.
  const GridOrientation& Orientation() const { return orientation; }

private:
  void ForEachWindow(const std::optional<Survey>& known, const Visitor& visit) override;

  Cube cube;
  InputSelection selection;
  int layerAxis;
  GridOrientation orientation;
};

} // namespace hillshade
