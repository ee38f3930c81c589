#pragma once

#include "Core/CloudLod/CloudView.h"
#include "Representations/Scene/Scene.h"

namespace hillshade {

/// One cloud of a scene, with its levels of detail.
class CloudPart {
public:
  /// Where the points of a scene are drawn.
  struct Placing {
    /// On a globe: the metres in one unit of z.
    std::optional<double> globeLift;
    /// What the places on a globe count from.
    Point3 anchor{};

    bool operator==(const Placing& other) const {
      return globeLift == other.globeLift && anchor == other.anchor;
    }
  };

  /// Takes over what `earlier`, which may be null, has made, if the points are the same.
  CloudPart(const Scene& scene, const Part& drawn, const CloudPart* earlier);

  /// Makes the index, unless it has one for that.
  void Place(const Placing& wanted);

  /// These need a placing.
  const clouds::CloudIndex& GetIndex() const { return placed->index; }
  const Field& Points() const {
    return placed->onGlobe ? placed->onGlobe : part->block.mesh.points;
  }
  /// On a globe, how far the lowest point is from the centre.
  double InnerRadius() const { return placed->innerRadius; }

  /// A cell that has this point, or -1.
  Index CellOf(Index point) const;

  const Part* part;

private:
  struct Placed {
    Placing placing;
    Field onGlobe;
    double innerRadius;
    clouds::CloudIndex index;
  };

  Field PointsOnGlobe(const Placing& placing, double& innerRadius) const;

  const Ground* ground;
  std::vector<vtkMTimeType> geometryTimes;
  std::shared_ptr<const Placed> placed;
  /// By point, from the first selection of cells on. Empty if each has the cell of its own number.
  mutable std::shared_ptr<std::vector<Index>> cells;
};

} // namespace hillshade
