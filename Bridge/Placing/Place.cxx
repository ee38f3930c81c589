#include "Bridge/Placing/Place.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Placing/MapTransfer.h"
#include "Bridge/Placing/PlacedCells.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Placing/Fill.h"

#include <vtkPointData.h>

namespace hillshade {
namespace {

/// About as many as a software renderer draws in a quarter of a second.
constexpr double MostFillSquares = 1 << 18;

std::vector<Point2> PlacesOfPaths(const Paths& paths) {
  std::vector<Point2> places(paths.vertices.size());
  std::transform(paths.vertices.begin(), paths.vertices.end(), places.begin(),
                 [](const PathVertex& vertex) { return vertex.place; });
  return places;
}

class Placer {
public:
  Placer(const Features& source, const GroundSampler& sampler, const PlaceOptions& options)
      : features(source), terrain(sampler), heights(options.heights),
        transfer(source, sampler.Map(), options.crs, heights != Heights::Own) {}

  std::string Run(vtkPolyData* output) {
    OnAllRanks([&] { Transfer(); });
    const MapWindow& window = terrain.Map().window;
    const double fillCells = Union({1, fill.step[0] / window.cell[0]}, GatherFromRanks).high;
    PlacedCells cells(features, heights,
                      static_cast<Index>(dots.vertices.size() + lines.vertices.size() +
                                         faces.vertices.size() + fill.points.size()));
    AddDots(cells, terrain.HeightsAt(PlacesOfPaths(dots)));
    AddLines(cells, terrain.HeightsAt(PlacesOfPaths(lines)));
    AddFaces(cells, terrain.HeightsAt(PlacesOfPaths(faces)));
    AddFill(cells, terrain.HeightsAt(fill.points, fillCells));
    if (!OnAnyRank(cells.TouchesGround()) && OnAnyRank(!features.corners.empty())) {
      throw Error("Nothing of the input lies on the terrain. " + transfer.DescribeExtents() +
                  ". If the input's CRS is missing or wrong, set the property CRS.");
    }
    OnAllRanks([&] { cells.MoveInto(output); });

    PlacedOn placed(terrain.Map(), heights);
    placed.fillStep *= fillCells;
    if (OnAnyRank(cells.dots.Size() > 0)) {
      const double apart = window.extent[0].Length() / window.cell[0] / Skyline::Side;
      // Any wider spacing reads the overview of a large file.
      placed.skyline.heights = terrain.HeightsAt(Skyline::PlacesIn(window.extent), 1024 * apart);
    }
    output->GetFieldData()->ShallowCopy(features.data->GetFieldData());
    placed.WriteTo(output, terrain.Map());
    return Describe(static_cast<Index>(dots.vertices.size()) - cells.dots.Size(), fillCells);
  }

private:
  void Transfer() {
    dots = transfer.Corners(features.dots);
    lines = transfer.Lines(features.lines);
    faces = transfer.Corners(features.faces);
    std::vector<Paths::Path> areas = features.rings;
    std::vector<Paths::Path> kept;
    for (std::size_t face = 0; face < faces.paths.size(); ++face) {
      if (NeedsFill(faces.paths[face])) {
        areas.push_back(features.faces[face]);
      } else {
        kept.push_back(faces.paths[face]);
      }
    }
    faces.paths = std::move(kept);
    // The triangles of a strip share a cell, and so rings go by their own numbers.
    std::vector<Paths::Path> numbered = areas;
    for (std::size_t ring = 0; ring < areas.size(); ++ring) {
      const bool isHole =
          ring > 0 && ring < features.rings.size() && areas[ring].cell == areas[ring - 1].cell;
      numbered[ring].cell = isHole ? numbered[ring - 1].cell : static_cast<Index>(ring);
    }
    fill = FillRings(transfer.Rings(numbered), transfer.Window(), MostFillSquares);
    if (heights != Heights::Ground || features.data->GetPointData()->GetNumberOfArrays() > 0) {
      FindAnchors(areas);
    }
    filled = std::move(areas);
  }

  /// Small faces, walls and those with their own heights stay as they are, if they are simple.
  bool NeedsFill(const Paths::Path& face) const {
    const MapExtent box = faces.ExtentOf(face);
    const Point2& first = faces.vertices[face.begin].place;
    double area = 0;
    for (Index index = face.begin + 2; index < face.end; ++index) {
      const Point2& a = faces.vertices[index - 1].place;
      const Point2& b = faces.vertices[index].place;
      area +=
          std::abs((a[0] - first[0]) * (b[1] - first[1]) - (a[1] - first[1]) * (b[0] - first[0]));
    }
    const Point2& cell = transfer.Window().cell;
    const bool small = box[0].Length() <= 2 * cell[0] && box[1].Length() <= 2 * cell[1];
    const bool upright = area <= 1e-6 * box[0].Length() * box[1].Length();
    return std::isnan(area) ||
           !(upright || (face.end - face.begin <= 4 && (small || heights == Heights::Own)));
  }

  /// A few corners of each area, whose values its inside takes.
  void FindAnchors(const std::vector<Paths::Path>& areas) {
    std::vector<Paths::Path> chosen;
    for (const Paths::Path& area : areas) {
      constexpr Index most = 10;
      firstAnchors.push_back(static_cast<Index>(chosen.size()));
      const Index stride = (area.end - area.begin + most - 1) / most;
      for (Index corner = area.begin; corner < area.end; corner += stride) {
        chosen.push_back({corner, corner + 1, area.cell});
      }
    }
    firstAnchors.push_back(static_cast<Index>(chosen.size()));
    anchors = transfer.Corners(chosen);
  }

  /// From the triangle of anchors that holds the place best.
  Blend BlendWithin(Index area, const Point2& place) const {
    const Index start = features.corners[filled[area].begin];
    Blend best = {{start, start, start}};
    double margin = -Infinity;
    const Index first = firstAnchors.empty() ? 0 : firstAnchors[area];
    for (Index third = first + 2; !firstAnchors.empty() && third < firstAnchors[area + 1];
         ++third) {
      Blend blend;
      std::array<Point3, 3> at{};
      int corner = 0;
      for (const Index anchor : {first, third - 1, third}) {
        const PathVertex& vertex = anchors.vertices[anchor];
        at[corner] = {vertex.place[0], vertex.place[1], 0};
        blend.points[corner++] = features.corners[static_cast<Index>(vertex.corner)];
      }
      blend.weights = WeightsIn(at[0], at[1], at[2], place);
      const auto [least, most] = std::minmax_element(blend.weights.begin(), blend.weights.end());
      if (*least > margin &&
          std::isfinite(blend.weights[0] + blend.weights[1] + blend.weights[2])) {
        margin = *least;
        std::swap(blend.points[0], blend.points[most - blend.weights.begin()]);
        std::swap(blend.weights[0], *most);
        best = blend;
      }
    }
    return best;
  }

  /// NaN for z if the vertex is left out.
  static Point3 PointOf(const PlacedCells& cells, const PathVertex& vertex, Index cell,
                        double ground) {
    const auto [x, y] = vertex.place;
    return {x, y,
            std::isfinite(x + y) ? cells.ZAt(cells.BlendAt(vertex.corner), cell, ground) : Missing};
  }

  void AddDots(PlacedCells& cells, const std::vector<double>& ground) const {
    for (const Paths::Path& path : dots.paths) {
      for (Index index = path.begin; index < path.end; ++index) {
        const PathVertex& vertex = dots.vertices[index];
        if (const Point3 point = PointOf(cells, vertex, path.cell, ground[index]);
            !std::isnan(point[2])) {
          cells.dots.Add(cells.AddPoint(point, cells.BlendAt(vertex.corner), ground[index], 0));
          cells.EndCell(cells.dots, path.cell);
        }
      }
    }
  }

  void AddLines(PlacedCells& cells, const std::vector<double>& ground) const {
    for (const Paths::Path& path : lines.paths) {
      const auto pointAt = [&](Index index) {
        return index < path.end ? PointOf(cells, lines.vertices[index], path.cell, ground[index])
                                : Point3{0, 0, Missing};
      };
      bool open = false;
      Point3 next = pointAt(path.begin);
      for (Index index = path.begin; index < path.end; ++index) {
        const Point3 point = std::exchange(next, pointAt(index + 1));
        const bool goesOn = !std::isnan(point[2] + next[2]);
        if (open || goesOn) {
          const PathVertex& vertex = lines.vertices[index];
          cells.lines.Add(
              cells.AddPoint(point, cells.BlendAt(vertex.corner), ground[index], vertex.distance));
        }
        if (std::exchange(open, goesOn) && !goesOn) {
          cells.EndCell(cells.lines, path.cell);
        }
      }
    }
  }

  void AddFaces(PlacedCells& cells, const std::vector<double>& ground) const {
    std::vector<Index> ids(faces.paths.empty() ? 0 : features.data->GetNumberOfPoints(), -1);
    std::vector<Point3> points;
    for (const Paths::Path& face : faces.paths) {
      points.clear();
      for (Index index = face.begin; index < face.end; ++index) {
        points.push_back(PointOf(cells, faces.vertices[index], face.cell, ground[index]));
      }
      if (std::any_of(points.begin(), points.end(), [](auto& p) { return std::isnan(p[2]); })) {
        continue;
      }
      for (Index index = face.begin; index < face.end; ++index) {
        const Blend blend = cells.BlendAt(faces.vertices[index].corner);
        Index& id = ids[blend.points[0]];
        if (id < 0 || features.HasZOnCells()) {
          id = cells.AddPoint(points[index - face.begin], blend, ground[index], 0);
        }
        cells.faces.Add(id);
      }
      cells.EndCell(cells.faces, face.cell);
    }
  }

  void AddFill(PlacedCells& cells, const std::vector<double>& ground) const {
    std::vector<Index> ids(fill.points.size(), -1);
    for (std::size_t index = 0; index < fill.triangles.size(); ++index) {
      const Index area = fill.cells[index];
      const auto& corners = fill.triangles[index];
      if (heights != Heights::Own &&
          std::isnan(ground[corners[0]] + ground[corners[1]] + ground[corners[2]])) {
        continue;
      }
      for (const Index corner : corners) {
        if (ids[corner] < 0) {
          const auto [x, y] = fill.points[corner];
          const Blend blend = BlendWithin(area, {x, y});
          const double z = cells.ZAt(blend, filled[area].cell, ground[corner]);
          ids[corner] = std::isnan(z) ? -1 : cells.AddPoint({x, y, z}, blend, ground[corner], 0);
        }
      }
      if (std::min({ids[corners[0]], ids[corners[1]], ids[corners[2]]}) >= 0) {
        for (const Index corner : corners) {
          cells.faces.Add(ids[corner]);
        }
        cells.EndCell(cells.faces, filled[area].cell);
      }
    }
  }

  std::string Describe(Index ownDotsLeftOut, double fillCells) const {
    const Index leftOut = Total(ownDotsLeftOut, GatherFromRanks);
    const bool hasFill = OnAnyRank(!fill.points.empty());
    std::string words = terrain.Describe();
    for (const std::string& remark :
         {transfer.Remark(), FirstText(FieldText(features.data, names::ReaderNotes)),
          std::string(terrain.Map().sign < 0 ? "heights are the negated depths" : ""),
          leftOut > 0 ? "points left out: " + std::to_string(leftOut) : "",
          hasFill && fillCells > 1.5 && heights != Heights::Own
              ? "areas follow the ground every " + std::to_string(std::lround(fillCells)) + " cells"
              : ""}) {
      words += remark.empty() || words.find(remark) != std::string::npos ? "" : ", " + remark;
    }
    return words;
  }

  const Features& features;
  const GroundSampler& terrain;
  Heights heights;
  MapTransfer transfer;
  Paths dots;
  Paths lines;
  Paths faces;
  /// Its cells count in `filled`.
  Fill fill;
  std::vector<Paths::Path> filled;
  Paths anchors;
  /// For each of `filled`, and one more. Empty if nothing is interpolated.
  std::vector<Index> firstAnchors;
};

} // namespace

std::string Place(vtkPolyData* source, const GroundSampler& terrain, const PlaceOptions& options,
                  vtkPolyData* output) {
  std::unique_ptr<Features> features;
  OnAllRanks([&] { features = std::make_unique<Features>(source, options); });
  return Placer(*features, terrain, options).Run(output);
}

} // namespace hillshade
