#include "Core/Occlusion/HeightRaster.h"

namespace hillshade {
namespace {

/// One rank's share of the totals that choose the cell size.
struct Coverage {
  double faces = 0;
  double faceArea = 0;
  double boxArea = 0;
  Interval heights;
};

double TwiceArea(const Point3& a, const Point3& b, const Point3& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/// Visits a face's whole triangles. With a `period`, they are moved to one side of the date line.
template <class Visitor>
void ForEachTriangle(const std::vector<Point3>& places, const Index* nodes, Index count,
                     double period, const Visitor& visit) {
  for (Index last = 2; last < count; ++last) {
    std::array<Point3, 3> corners = {places[nodes[0]], places[nodes[last - 1]],
                                     places[nodes[last]]};
    bool crosses = false;
    for (Point3& corner : corners) {
      if (period > 0 && std::abs(corner[0] - corners[0][0]) > period / 2) {
        corner[0] = corners[0][0] + std::remainder(corner[0] - corners[0][0], period);
        crosses = true;
      }
    }
    if (!std::isnan(corners[0][2] + corners[1][2] + corners[2][2])) {
      visit(corners, crosses);
    }
  }
}

} // namespace

HeightRaster::Set HeightRaster::Draw(const std::vector<Occluder>& forms, const MeshFrame& frame,
                                     bool geographic, const Communicator& communicator) {
  Set set = {std::vector<HeightRaster>(forms.size())};
  Coverage mine;
  communicator.together([&] {
    for (std::size_t index = 0; index < forms.size(); ++index) {
      HeightRaster& raster = set.rasters[index];
      raster.places.resize(forms[index].Size());
      for (Index node = 0; node < forms[index].Size(); ++node) {
        const Point3& place = raster.places[node] = forms[index].Place(node, frame);
        mine.heights.Include(place[2]);
      }
      forms[index].ForEachFace([&](const Index* nodes, Index count) {
        ForEachTriangle(
            raster.places, nodes, count, geographic ? 360 : 0, [&](const auto& corners, bool) {
              mine.faces += 0.5;
              mine.faceArea += std::abs(TwiceArea(corners[0], corners[1], corners[2])) / 2;
              for (const Point3& corner : corners) {
                raster.bounds[0].Include(corner[0]);
                raster.bounds[1].Include(corner[1]);
              }
            });
      });
      mine.boxArea += raster.bounds[0].Length() * raster.bounds[1].Length();
    }
  });
  Coverage all;
  for (const Coverage& share : GatherRecords<Coverage>({mine}, communicator.gather)) {
    all.faces += share.faces;
    all.faceArea += share.faceArea;
    all.boxArea += share.boxArea;
    all.heights.Include(share.heights);
  }

  // Sizes are rounded, so that the few faces that two pieces both hold do not change them.
  const auto rounded = [](double size, double steps) {
    return std::exp2(std::round(std::log2(size) * steps) / steps);
  };
  const double edge = all.faceArea > 0 ? std::sqrt(all.faceArea / all.faces) : 1;
  const double mostCells = std::max(4e6, 8 * all.faces);
  double cell = rounded(edge / 4, 1);
  while (all.boxArea > mostCells * cell * cell) {
    cell *= 2;
  }
  cell = geographic ? 360 / std::ceil(360 / cell) : cell;
  set.cellsPerEdge = rounded(edge, 16) / cell;
  communicator.together([&] {
    for (std::size_t index = 0; index < forms.size(); ++index) {
      // Heights count from the lowest, to lose fewer digits in the float cells.
      for (Point3& place : set.rasters[index].places) {
        place[2] -= all.heights.low;
      }
      set.rasters[index].Fill(forms[index], cell, geographic);
    }
  });
  return set;
}

void HeightRaster::Fill(const Occluder& form, double cellSize, bool geographic) {
  Point2 first{};
  for (int index = 0; index < 2; ++index) {
    // A surface with no whole face gets one empty cell.
    const Interval span = bounds[index].Empty() ? Interval{0, 0} : bounds[index];
    first[index] = std::floor(span.low / cellSize);
    const auto count = static_cast<Index>(std::ceil(span.high / cellSize) - first[index]) + 1;
    (index == 0 ? grid.columns : grid.rows) = Axis::Even(count, first[index] * cellSize, cellSize);
  }
  heights = Buffer<float>(Size(), Missing);
  grid.heights.data = heights.Data();
  grid.heights.layout.rowStride = grid.columns.Size();
  for (Point3& place : places) {
    place = {place[0] / cellSize - first[0], place[1] / cellSize - first[1], place[2]};
  }
  const double period = geographic ? std::round(360 / cellSize) : 0;
  form.ForEachFace([&](const Index* nodes, Index count) {
    ForEachTriangle(places, nodes, count, period, [&](std::array<Point3, 3> corners, bool crosses) {
      FillTriangle(corners);
      for (int side = 0; crosses && side < 2; ++side) {
        for (Point3& corner : corners) {
          corner[0] += side == 0 ? -period : 2 * period;
        }
        FillTriangle(corners);
      }
    });
  });
}

/// Where surfaces overlap, the cell takes the greater value.
void HeightRaster::FillTriangle(const std::array<Point3, 3>& corners) {
  constexpr double slack = 1e-6; // so that no cell falls between two triangles
  const auto& [a, b, c] = corners;
  const double area = TwiceArea(a, b, c);
  Box box = {{0, grid.columns.Size()}, {0, grid.rows.Size()}};
  for (int axis = 0; axis < 2; ++axis) {
    const auto [low, high] = std::minmax({a[axis], b[axis], c[axis]});
    box[axis] = box[axis] & Range{static_cast<Index>(std::ceil(low - slack)),
                                  static_cast<Index>(std::floor(high + slack)) + 1};
  }
  for (Index j = box.rows.begin; j < box.rows.end && area != 0; ++j) {
    for (Index i = box.columns.begin; i < box.columns.end; ++i) {
      const Point3 cell = {static_cast<double>(i), static_cast<double>(j), 0};
      const double towardB = TwiceArea(a, cell, c) / area;
      const double towardC = TwiceArea(a, b, cell) / area;
      if (std::min({towardB, towardC, 1 - towardB - towardC}) > -slack) {
        float& height = heights[j * grid.columns.Size() + i];
        height = std::max(
            static_cast<float>(a[2] + towardB * (b[2] - a[2]) + towardC * (c[2] - a[2])), height);
      }
    }
  }
}

} // namespace hillshade
