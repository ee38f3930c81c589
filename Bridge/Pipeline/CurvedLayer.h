#pragma once

#include "Bridge/Data/Block.h"

namespace hillshade {

/// One layer of a cube on a curvilinear grid, as a dataset that a Block can view.
struct CurvedLayer {
  /// A curvilinear grid. A section that can be laid flat is a rectilinear one instead.
  vtkSmartPointer<vtkDataObject> data;
  /// What is left to choose: only a flat section keeps its slice.
  std::optional<Slice> slice;
  /// The z of a level layer; NaN for any other.
  double level = Missing;

  /// Nothing unless `selection` takes a layer of a curvilinear grid. A level layer is moved to the
  /// height `place`, unless that is NaN. All ranks call it together.
  static std::optional<CurvedLayer> Of(vtkDataObject* input, const InputSelection& selection,
                                       double place = Missing);
};

/// Such as "depth = 35 km".
std::string DescribeLayer(const Block& block);

} // namespace hillshade
