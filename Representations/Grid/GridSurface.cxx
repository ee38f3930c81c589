#include "Representations/Grid/GridSurface.h"

#include "Bridge/Data/Arrays.h"
#include "Representations/Export/ColoredPoints.h"
#include "Representations/Export/GridTexture.h"

#include <vtkCellArray.h>
#include <vtkPointData.h>

namespace hillshade {
namespace {

/// About 25 MB of glTF.
constexpr Index MostPoints = 1 << 19;

/// A column or row of points: on a node of the Patches, or half a cell to one side of it.
struct GridLine {
  Index node;
  int side;
};

/// The edges of the grid, and the middle of each texel between them.
std::vector<GridLine> LinesOf(const GridDrawing& grid, int axis, int level) {
  const Range drawn = grid.patches->Drawn(axis);
  const Index step = Index{1} << (level + grid.patches->GetSubdivision().bits);
  std::vector<GridLine> lines;
  if (drawn.Empty()) {
    return lines;
  }
  if (grid.patches->HasGap(axis, drawn.begin, -1)) {
    lines.push_back({drawn.begin, -1});
  }
  lines.push_back({drawn.begin, 0});
  for (Index node = drawn.begin / step * step + step / 2; node < drawn.Last(); node += step) {
    if (node > drawn.begin) {
      lines.push_back({node, 0});
    }
  }
  if (drawn.Last() > drawn.begin) {
    lines.push_back({drawn.Last(), 0});
  }
  if (grid.patches->HasGap(axis, drawn.Last(), 1)) {
    lines.push_back({drawn.Last(), 1});
  }
  return lines;
}

struct Triangles {
  std::vector<Point3> points;
  std::vector<Rgba> colors;
  std::vector<std::array<float, 2>> inTexture;
  std::vector<vtkIdType> corners;

  void Add(GridDrawing& grid, int level, const GridTexture& texture);
};

void Triangles::Add(GridDrawing& grid, int level, const GridTexture& texture) {
  const auto columns = LinesOf(grid, 0, level);
  const auto rows = LinesOf(grid, 1, level);
  std::array<std::vector<Index>, 2> nodes;
  for (int axis = 0; axis < 2; ++axis) {
    for (const GridLine& line : axis == 0 ? columns : rows) {
      nodes[axis].push_back(line.node);
    }
  }
  const std::vector<Rgba> found = ColorsAt(grid, level, nodes);
  // -1 in a hole.
  std::vector<vtkIdType> ids;
  for (const GridLine& row : rows) {
    for (const GridLine& column : columns) {
      const Rgba color = found[ids.size()];
      ids.push_back(ChannelOf(color, 3) == 0 ? -1 : static_cast<vtkIdType>(points.size()));
      if (ids.back() >= 0) {
        const std::array node = {column.node, row.node};
        points.push_back(grid.ToDataset(grid.patches->PointAt(node, {column.side, row.side})));
        colors.push_back(color);
        inTexture.push_back(texture.CoordinatesOf(grid, node));
      }
    }
  }

  // Viewers of glTF draw only the side from which the corners run anticlockwise.
  const Grid& lattice = *grid.inWhole.lattice;
  const bool mirrored =
      (lattice.columns.Ascends() != lattice.rows.Ascends()) !=
      (lattice.alongRow[0] * lattice.alongColumn[1] < lattice.alongRow[1] * lattice.alongColumn[0]);
  const std::size_t width = columns.size();
  for (std::size_t row = 0; row + width < ids.size(); row += width) {
    for (std::size_t at = row; at + 1 < row + width; ++at) {
      for (auto triangle : {std::array{ids[at], ids[at + 1], ids[at + width + 1]},
                            std::array{ids[at], ids[at + width + 1], ids[at + width]}}) {
        if (mirrored) {
          std::swap(triangle[1], triangle[2]);
        }
        if (*std::min_element(triangle.begin(), triangle.end()) >= 0) {
          corners.insert(corners.end(), triangle.begin(), triangle.end());
        }
      }
    }
  }
}

} // namespace

vtkSmartPointer<vtkPolyData> SurfaceOf(std::list<GridDrawing>& grids) {
  const GridTexture texture(grids);
  Triangles triangles;
  const int level = LevelWithin(grids, MostPoints, MostPoints);
  for (GridDrawing& grid : grids) {
    triangles.Add(grid, std::max(level, -grid.patches->GetSubdivision().bits), texture);
  }
  auto surface = ColoredPoints(triangles.points, triangles.colors);
  surface->SetPolys(vtkNew<vtkCellArray>());
  surface->GetPolys()->SetData(3, ArrayOfTuples("", VTK_ID_TYPE, 1, triangles.corners));
  surface->GetPointData()->SetTCoords(
      ArrayOfTuples("TextureCoordinates", VTK_FLOAT, 2, triangles.inTexture));
  return surface;
}

} // namespace hillshade
