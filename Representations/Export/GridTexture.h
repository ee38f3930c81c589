#pragma once

#include "Representations/Grid/GridDrawing.h"

#include <vtkImageData.h>

#include <list>

namespace hillshade {

/// The finest level of tiles at which the grids have at most so many texels, in all and along a
/// side.
int LevelWithin(const std::list<GridDrawing>& grids, Index most, Index longest);

/// Row by row, the colours at those nodes of a grid's Patches, from tiles of `level`. 0 in a hole.
std::vector<Rgba> ColorsAt(GridDrawing& grid, int level,
                           const std::array<std::vector<Index>, 2>& nodes);

/// The colours of several grids, side by side in one image.
class GridTexture {
public:
  /// Only makes room for them. They must outlive this.
  explicit GridTexture(std::list<GridDrawing>& shown);

  /// In RGB. Holes have the colours beside them, so that filtering leaves no dark rim.
  vtkSmartPointer<vtkImageData> Bake() const;
  /// For a node of a grid's Patches.
  std::array<float, 2> CoordinatesOf(const GridDrawing& grid,
                                     const std::array<Index, 2>& node) const;

private:
  struct Slot {
    int level = 0;
    /// The nodes of the Patches along a texel.
    Index step = 1;
    /// Texel 0 starts at node 0. There is a rim of one.
    Box texels;
    /// Of the first, in the image.
    std::array<Index, 2> place{};
  };
  void Arrange(std::vector<Slot*> byHeight);
  void BakeSlot(GridDrawing& grid, std::uint8_t* bytes) const;

  std::list<GridDrawing>& grids;
  std::map<const GridDrawing*, Slot> slots;
  std::array<Index, 2> size{};
};

} // namespace hillshade
