#include "IO/GeoTiff/FlatSurface.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Cells.h"
#include "Bridge/Data/Lattice.h"

#include <vtkDataSetAttributes.h>
#include <vtkUnsignedCharArray.h>

namespace hillshade::io {
namespace {

/// A curved shell around the origin, whose top view would be a picture of one hemisphere.
bool IsGlobe(const std::vector<Position>& points) {
  Interval radius;
  Interval z;
  for (const Position& point : points) {
    radius.Include(std::hypot(point[0], point[1], point[2]));
    z.Include(point[2]);
  }
  // A map that is far from its origin has one radius too, but it has its z near 0.
  return radius.Length() < 0.01 * radius.high && z.Length() > radius.Length() &&
         std::max(z.high, -z.low) > 0.05 * radius.high;
}

/// Whether a row of longitudes and latitudes ends about a step short of where it began.
bool RowCircles(const Position* row, Index columns) {
  const auto toLast = [&](const Position& from) {
    const Position& last = row[columns - 1];
    return std::hypot(std::remainder(last[0] - from[0], 360), last[1] - from[1]);
  };
  return columns > 3 && toLast(row[0]) < 1.5 * toLast(row[columns - 2]) &&
         toLast(row[0]) < toLast(row[1]);
}

} // namespace

FlatSurface::FlatSurface(vtkDataSet* data, MapSource array, bool geographic)
    : source(std::move(array)), points(data->GetNumberOfPoints()) {
  if (const auto nodes = BoxOf(data); nodes && nodes->IsVolume()) {
    throw Error("a GeoTIFF holds one horizontal layer. Extract one first.");
  }
  const auto coordinates = PointsOf(data);
  Field field = FieldOf(coordinates);
  for (field.component = 0; field.component < 3; ++field.component) {
    for (std::size_t node = 0; node < points.size(); ++node) {
      points[node][field.component] = field.At(static_cast<Index>(node));
    }
  }
  if (!geographic && IsGlobe(points)) {
    throw Error("it is a globe, and a GeoTIFF is flat. If it comes from ParaView's NetCDF reader, "
                "turn off its Spherical Coordinates option.");
  }
  vtkUnsignedCharArray* ghosts = data->GetCellGhostArray();
  const std::uint8_t* flags = ghosts ? ghosts->GetPointer(0) : nullptr;
  constexpr int notOurs = vtkDataSetAttributes::DUPLICATECELL | vtkDataSetAttributes::HIDDENCELL;
  const auto add = [&](Index cell, const Index* nodes, Index count) {
    Bounds face;
    double sum = 0;
    for (Index k = 0; k < count; ++k) {
      face[0].Include(points[nodes[k]][0]);
      face[1].Include(points[nodes[k]][1]);
      sum += points[nodes[k]][0] + points[nodes[k]][1];
    }
    if (count < 3 || std::isnan(sum) || (flags && (flags[cell] & notOurs) != 0)) {
      return;
    }
    bounds[0].Include(face[0]);
    bounds[1].Include(face[1]);
    if (geographic && face[0].Length() > 180) {
      AddFace(cell, nodes, count, face[0].low);
      AddFace(cell, nodes, count, face[0].high);
    } else {
      AddFace(cell, nodes, count, Missing);
    }
  };
  ForEachFace(data, add);
  if (const auto nodes = BoxOf(data); nodes && geographic && !source.cells) {
    const Index columns = nodes->columns.Size();
    for (Index row = 0; row + 1 < nodes->rows.Size(); ++row) {
      const Index first = row * columns;
      const Index next = first + columns;
      if (RowCircles(&points[first], columns) && RowCircles(&points[next], columns)) {
        const Index closing[] = {next - 1, first, next, next + columns - 1};
        add(row * (columns - 1), closing, 4);
      }
    }
  }
}

void FlatSurface::AddFace(Index cell, const Index* nodes, Index count, double side) {
  const std::size_t first = triangles.size();
  // A fan from the wrong corner of a concave face folds over, and covers more than the face.
  for (Index apex = 0; apex < count; ++apex) {
    triangles.resize(first);
    Interval areas;
    double area = 0;
    for (Index k = 1; k + 1 < count; ++k) {
      const Triangle triangle = {
          {nodes[apex], nodes[(apex + k) % count], nodes[(apex + k + 1) % count]}, cell, side};
      const auto [a, b, c] = CornersOf(triangle);
      if (const double twice = TwiceArea(a, b, c); twice != 0) {
        triangles.push_back(triangle);
        areas.Include(twice);
        area += std::abs(twice) / 2;
      }
    }
    if (areas.low > 0 || areas.high < 0 || apex + 1 == count) {
      faces += area > 0 ? 1 : 0;
      logAreas += area > 0 ? std::log(area) : 0;
      return;
    }
  }
}

std::array<Position, 3> FlatSurface::CornersOf(const Triangle& triangle) const {
  std::array<Position, 3> corners{};
  for (int k = 0; k < 3; ++k) {
    corners[k] = points[triangle.nodes[k]];
    if (!std::isnan(triangle.side)) {
      corners[k][0] += 360 * std::round((triangle.side - corners[k][0]) / 360);
    }
  }
  return corners;
}

FlatSurface::Bounds FlatSurface::BoundsOf(const std::array<Position, 3>& corners) {
  Bounds box;
  for (const Position& corner : corners) {
    box[0].Include(corner[0]);
    box[1].Include(corner[1]);
  }
  return box;
}

} // namespace hillshade::io
