#include "Representations/Grid/GridSurface.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Threads.h"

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
  if (grid.inWhole.gaps[axis][0] != 0) {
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
  if (grid.inWhole.gaps[axis][1] != 0) {
    lines.push_back({drawn.Last(), 1});
  }
  return lines;
}

int LevelFor(const std::list<GridDrawing>& grids) {
  Index most = 0;
  Index all = 0;
  int level = 0;
  for (const GridDrawing& grid : grids) {
    most = std::max({most, grid.part.block.Columns(), grid.part.block.Rows()});
    all += grid.part.block.Size();
    level = std::min(level, -grid.patches->GetSubdivision().bits);
  }
  while (std::floor(std::ldexp(all, -2 * level)) > MostPoints && std::ldexp(most, -level) >= 2) {
    ++level;
  }
  return level;
}

/// The colour of the texel over a node of the Patches.
Rgba ColorAt(const Patches& patches, const Tile& tile, const std::array<Index, 2>& node) {
  const TexelLayout& layout = tile.layout;
  const auto texel = [&](int axis) {
    const double at = layout.inDistances ? patches.Local(axis, node[axis])
                                         : patches.PlaceOf(node[axis]) - StartOf(tile.key, axis);
    return static_cast<Index>((at - layout.edge[axis]) / layout.step[axis]);
  };
  return tile.pixels[texel(1) * layout.size[0] + texel(0)];
}

struct Triangles {
  std::vector<Point3> points;
  std::vector<Rgba> colors;
  std::vector<vtkIdType> corners;

  void Add(GridDrawing& grid, int level);

private:
  /// -1 in a hole.
  vtkIdType AddPoint(const GridDrawing& grid, const GridLine& column, const GridLine& row,
                     Rgba color);
};

vtkIdType Triangles::AddPoint(const GridDrawing& grid, const GridLine& column, const GridLine& row,
                              Rgba color) {
  if (ChannelOf(color, 3) == 0) {
    return -1;
  }
  points.push_back(
      grid.ToDataset(grid.patches->PointAt({column.node, row.node}, {column.side, row.side})));
  colors.push_back(color);
  return static_cast<vtkIdType>(points.size()) - 1;
}

void Triangles::Add(GridDrawing& grid, int level) {
  const auto columns = LinesOf(grid, 0, level);
  const auto rows = LinesOf(grid, 1, level);
  // A node on the border of two tiles takes the first, since the last node has no tile after it.
  const auto tileOf = [bits = level + grid.patches->GetSubdivision().bits + TileBits](Index node) {
    return std::max<Index>(0, node - 1) >> bits;
  };
  std::map<QuadKey, Tile> tiles;
  std::vector<vtkIdType> ids;
  for (const GridLine& row : rows) {
    for (const GridLine& column : columns) {
      const QuadKey key = {level, tileOf(column.node), tileOf(row.node)};
      Tile& tile = tiles[key];
      if (!tile.pixels.Data()) {
        tile.key = key;
        grid.tiles.Bake({&tile}, {ThreadCount(), {}});
      }
      ids.push_back(
          AddPoint(grid, column, row, ColorAt(*grid.patches, tile, {column.node, row.node})));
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
  Triangles triangles;
  const int level = LevelFor(grids);
  for (GridDrawing& grid : grids) {
    triangles.Add(grid, std::max(level, -grid.patches->GetSubdivision().bits));
  }
  const auto count = static_cast<Index>(triangles.points.size());
  const auto places = NewArray("Points", VTK_DOUBLE, 3, count);
  const auto bytes = NewArray(SurfaceColors, VTK_UNSIGNED_CHAR, 4, count);
  const auto corners = NewArray("", VTK_ID_TYPE, 1, static_cast<Index>(triangles.corners.size()));
  std::copy_n(triangles.points.begin(), count, static_cast<Point3*>(places->GetVoidPointer(0)));
  std::copy_n(triangles.colors.begin(), count, static_cast<Rgba*>(bytes->GetVoidPointer(0)));
  std::copy(triangles.corners.begin(), triangles.corners.end(),
            static_cast<vtkIdType*>(corners->GetVoidPointer(0)));
  // The VTP exporter takes the active scalars for fractions, whatever the mapper says.
  const auto fractions = NewArray("Fractions", VTK_FLOAT, 4, count);
  std::transform(static_cast<const std::uint8_t*>(bytes->GetVoidPointer(0)),
                 static_cast<const std::uint8_t*>(bytes->GetVoidPointer(0)) + 4 * count,
                 static_cast<float*>(fractions->GetVoidPointer(0)),
                 [](float byte) { return byte / 255; });

  auto surface = vtkSmartPointer<vtkPolyData>::New();
  const vtkNew<vtkPoints> points;
  const vtkNew<vtkCellArray> cells;
  points->SetData(places);
  cells->SetData(3, corners);
  surface->SetPoints(points);
  surface->SetPolys(cells);
  surface->GetPointData()->SetScalars(fractions);
  surface->GetPointData()->AddArray(bytes);
  return surface;
}

} // namespace hillshade
