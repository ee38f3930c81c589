#pragma once

#include "Bridge/Placing/Features.h"

namespace hillshade {

/// Takes features from their own coordinates onto a terrain's map.
class MapTransfer {
public:
  /// If `clips`, what is off the map is left out. All ranks call it together.
  MapTransfer(const Features& source, const TerrainMap& terrain, const std::string& crs,
              bool clips);

  /// Each corner by itself, without regard to the map's edge.
  Paths Corners(const std::vector<Paths::Path>& cells) const;
  /// These two are cut finely enough to follow the ground.
  Paths Lines(const std::vector<Paths::Path>& cells) const;
  Paths Rings(const std::vector<Paths::Path>& cells) const;

  const MapWindow& Window() const { return window; }
  /// On what the features' coordinates were taken for; may be empty.
  const std::string& Remark() const { return remark; }
  std::string DescribeExtents() const;

private:
  Paths PathsOf(const std::vector<Paths::Path>& cells) const;
  void Reproject(Paths& paths) const;
  Crs ChooseCrs(const TerrainMap& terrain, const std::string& stated);
  void FindOwnWindow(const Reprojection& back, const MapExtent& map);

  const Features& features;
  /// Of the features of all ranks.
  MapExtent extent;
  Ground ground;
  MapWindow window;
  Point2 tolerance;
  /// The same ground, in the features' coordinates.
  MapWindow ownWindow;
  Reprojection reprojection;
  std::string remark;
};

} // namespace hillshade
