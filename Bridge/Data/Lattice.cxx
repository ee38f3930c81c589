#include "Bridge/Data/Lattice.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Extents.h"

#include <vtkImageData.h>
#include <vtkMatrix3x3.h>
#include <vtkPointSet.h>
#include <vtkRectilinearGrid.h>

#include <algorithm>

namespace hillshade {
namespace {

/// An index axis's direction in the world.
Point3 DirectionOf(vtkDataSet* data, int axis) {
  Point3 direction = {0, 0, 0};
  direction[axis] = 1;
  for (int world = 0; world < 3 && vtkImageData::SafeDownCast(data); ++world) {
    direction[world] =
        vtkImageData::SafeDownCast(data)->GetDirectionMatrix()->GetElement(world, axis);
  }
  return direction;
}

Point3 OriginOf(vtkDataSet* data) {
  Point3 origin = {0, 0, 0};
  if (auto* image = vtkImageData::SafeDownCast(data)) {
    image->GetOrigin(origin.data());
  }
  return origin;
}

} // namespace

std::vector<double> CoordinatesAlong(vtkDataSet* data, int axis) {
  const Range nodes = (*BoxOf(data))[axis];
  std::vector<double> coordinates(nodes.Size());
  if (auto* image = vtkImageData::SafeDownCast(data)) {
    const double spacing = image->GetSpacing()[axis];
    auto index = static_cast<double>(nodes.begin);
    std::generate(coordinates.begin(), coordinates.end(), [&] { return spacing * index++; });
    return coordinates;
  }
  auto* grid = vtkRectilinearGrid::SafeDownCast(data);
  vtkDataArray* array =
      std::array{grid->GetXCoordinates(), grid->GetYCoordinates(), grid->GetZCoordinates()}[axis];
  if (!array || array->GetNumberOfTuples() < nodes.Size()) {
    throw Error("The rectilinear grid has fewer coordinates than nodes. Correct its source.");
  }
  const Field field = FieldOf(array);
  Index node = 0;
  std::generate(coordinates.begin(), coordinates.end(), [&] { return field.At(node++); });
  return coordinates;
}

std::optional<Grid> LatticeOf(vtkDataSet* data, const std::optional<Slice>& slice,
                              GridOrientation& orientation, Layout& layout) {
  if (!vtkImageData::SafeDownCast(data) && !vtkRectilinearGrid::SafeDownCast(data)) {
    return std::nullopt;
  }
  const Box nodes = *BoxOf(data);
  const int across = slice ? slice->axis : nodes.FlatAxis();
  const int columnAxis = across == 0 ? 1 : 0;
  const int rowAxis = across == 2 ? 1 : 2;
  const Point3 alongRow = DirectionOf(data, columnAxis);
  const Point3 alongColumn = DirectionOf(data, rowAxis);
  MeshFrame frame;
  while (std::abs(alongRow[frame.upAxis]) + std::abs(alongColumn[frame.upAxis]) > 1e-9) {
    if (--frame.upAxis < 0) {
      return std::nullopt;
    }
  }

  const Index layer = slice ? slice->index - nodes[across].begin : 0;
  Point3 origin = OriginOf(data);
  const double depth = CoordinatesAlong(data, across)[layer];
  for (int world = 0; world < 3; ++world) {
    origin[world] += DirectionOf(data, across)[world] * depth;
  }
  // Rounding leaves a quarter turn slightly off, which would hide that an axis follows a meridian.
  const auto onMap = [&](const Point3& vector, double noise) {
    const auto clean = [&](int world) {
      return std::abs(vector[world]) < noise ? 0 : vector[world];
    };
    return Point2{clean(frame.EastAxis()), clean(frame.NorthAxis())};
  };
  Grid grid;
  grid.columns = Axis(CoordinatesAlong(data, columnAxis));
  grid.rows = Axis(CoordinatesAlong(data, rowAxis));
  grid.firstNode = {nodes[columnAxis].begin, nodes[rowAxis].begin};
  grid.origin = onMap(origin, 0);
  grid.alongRow = onMap(alongRow, 1e-12);
  grid.alongColumn = onMap(alongColumn, 1e-12);
  const auto inverse = grid.ToWorldGradient();
  if (!std::isfinite(inverse[0] + inverse[1] + inverse[2] + inverse[3] + origin[0] + origin[1])) {
    throw Error("The image's origin or direction matrix is invalid. Correct it in the source.");
  }

  orientation = {{columnAxis, rowAxis, across}, frame, origin[frame.upAxis]};
  layout = LayerLayout(nodes, orientation.indexAxes, layer);
  return grid;
}

vtkSmartPointer<vtkDataArray> PointsOf(vtkDataSet* data) {
  if (auto* explicitPoints = vtkPointSet::SafeDownCast(data)) {
    return explicitPoints->GetPoints()->GetData();
  }
  auto array = NewArray("Points", VTK_DOUBLE, 3, data->GetNumberOfPoints());
  auto* point = static_cast<double*>(array->GetVoidPointer(0));
  const Point3 origin = OriginOf(data);
  const std::array directions = {DirectionOf(data, 0), DirectionOf(data, 1), DirectionOf(data, 2)};
  const std::array axes = {CoordinatesAlong(data, 0), CoordinatesAlong(data, 1),
                           CoordinatesAlong(data, 2)};
  for (const double w : axes[2]) {
    for (const double v : axes[1]) {
      for (const double u : axes[0]) {
        for (int world = 0; world < 3; ++world) {
          *point++ = origin[world] + u * directions[0][world] + v * directions[1][world] +
                     w * directions[2][world];
        }
      }
    }
  }
  return array;
}

} // namespace hillshade
