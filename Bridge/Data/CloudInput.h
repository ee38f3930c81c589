#pragma once

#include "Bridge/Data/DataSummary.h"
#include "Core/Clouds/Cloud.h"

namespace hillshade {

/// A plain or composite input as one cloud. It keeps all that a change of the input has left valid.
/// All ranks use it together, and throw the same Errors.
class CloudInput {
public:
  /// `component` is -1 for the magnitude of a vector.
  void Read(vtkDataObject* input, const ArrayChoice& colors, int component);

  /// The points that were read, with their normals. Auto becomes what it stands for.
  clouds::Cloud& Prepare(NormalsFrom& normals);

  /// The prepared cloud's coordinates are the data's times this.
  const Point3& Scale() const { return scale; }

  /// By dataset that has points.
  const Field& Colors(std::size_t piece) const { return colorFields[piece]; }

  DataSummary Summarize() const;

  /// The values on all ranks, in order, if the colours are the classes of lidar; else none.
  std::vector<int> Classes() const;

private:
  void ChooseColors(const ArrayChoice& colors, int component);

  std::vector<vtkMTimeType> dataTimes;
  std::vector<Block> blocks;
  Point3 scale = {1, 1, 1};
  std::optional<std::pair<ArrayChoice, int>> colorsFor;
  ArrayChoice colorsInUse;
  std::vector<Field> colorFields;

  std::vector<vtkMTimeType> geometryTimes;
  std::vector<vtkMTimeType> cloudTimes;
  std::vector<vtkMTimeType> normalTimes;
  std::unique_ptr<clouds::Cloud> cloud;
};

/// At most MostLamps of the points of `data` on all ranks, spread over them.
std::vector<Point3> SpreadPointsOf(vtkDataObject* data);

} // namespace hillshade
