#include "Core/Occlusion/HeightRaster.h"

#include "Core/Occlusion/FillTriangles.h"

namespace hillshade {
namespace {

/// The shorter and the longer side of the box around a face, or the most that a node's faces have.
struct FaceSize {
  float narrow = 0;
  float wide = 0;

  void Include(const FaceSize& other) {
    narrow = std::max(narrow, other.narrow);
    wide = std::max(wide, other.wide);
  }
};

/// One rank's share of the totals that choose the cell size.
struct Coverage {
  double faces = 0;
  double faceArea = 0;
  double boxArea = 0;
  /// The narrow sides, which is what drawing the faces costs.
  double narrow = 0;
  /// Both sides, and the thickness across the face, each times its area.
  double narrowByArea = 0;
  double wideByArea = 0;
  double thicknessByArea = 0;
  Interval heights;

  void Include(const Coverage& other) {
    faces += other.faces;
    faceArea += other.faceArea;
    boxArea += other.boxArea;
    narrow += other.narrow;
    narrowByArea += other.narrowByArea;
    wideByArea += other.wideByArea;
    thicknessByArea += other.thicknessByArea;
    heights.Include(other.heights);
  }

  /// Whether a size is far below that of the faces that cover most of the ground. Among slivers, as
  /// between survey lines, a narrow one is nothing special.
  bool IsFine(const FaceSize& size) const {
    constexpr double grading = 4.5;
    constexpr double sliver = 8;
    return grading * size.wide * faceArea < wideByArea ||
           (grading * size.narrow * faceArea < narrowByArea &&
            wideByArea < sliver * thicknessByArea);
  }
};

/// Whether all the corners of some face have only fine faces. One small face among large ones, as
/// any random triangulation has, does not count.
bool HasFinePart(const Occluder& form, const std::vector<Point3>& places,
                 const std::vector<FaceSize>& sizes, const Coverage& all) {
  const auto isFine = [&](const FaceSize& size) { return size.wide > 0 && all.IsFine(size); };
  bool found = false;
  if (std::any_of(sizes.begin(), sizes.end(), isFine)) {
    form.ForEachTriangle(places, 0, [&](const Triangle&, const auto& nodes, bool) {
      found =
          found || (isFine(sizes[nodes[0]]) && isFine(sizes[nodes[1]]) && isFine(sizes[nodes[2]]));
    });
  }
  return found;
}

} // namespace

std::optional<HeightRaster::Set> HeightRaster::Draw(const std::vector<Occluder>& forms,
                                                    const MeshFrame& frame, bool geographic,
                                                    const Communicator& communicator) {
  Set set = {std::vector<HeightRaster>(forms.size())};
  Coverage mine;
  std::vector<std::vector<FaceSize>> sizes(forms.size());
  communicator.together([&] {
    for (std::size_t index = 0; index < forms.size(); ++index) {
      HeightRaster& raster = set.rasters[index];
      raster.places.resize(forms[index].Size());
      sizes[index].resize(forms[index].Size());
      for (Index node = 0; node < forms[index].Size(); ++node) {
        const Point3& place = raster.places[node] = forms[index].Place(node, frame);
        mine.heights.Include(place[2]);
      }
      const auto measure = [&](const Triangle& corners, const auto& nodes, bool) {
        std::array<Interval, 2> box;
        for (const Point3& corner : corners) {
          box[0].Include(corner[0]);
          box[1].Include(corner[1]);
        }
        raster.bounds[0].Include(box[0]);
        raster.bounds[1].Include(box[1]);
        const double area = std::abs(TwiceArea(corners[0], corners[1], corners[2])) / 2;
        const auto [narrow, wide] = std::minmax({box[0].Length(), box[1].Length()});
        const double thickness = area > 0 ? 2 * area / wide : 0;
        mine.Include({0.5, area, 0, narrow, narrow * area, wide * area, thickness * area, {}});
        for (const Index node : nodes) {
          sizes[index][node].Include({static_cast<float>(narrow), static_cast<float>(wide)});
        }
      };
      forms[index].ForEachTriangle(raster.places, geographic ? 360 : 0, measure);
      mine.boxArea += raster.bounds[0].Length() * raster.bounds[1].Length();
    }
  });
  Coverage all;
  for (const Coverage& share : GatherRecords<Coverage>({mine}, communicator.gather)) {
    all.Include(share);
  }
  Index graded = 0;
  for (std::size_t index = 0; index < forms.size(); ++index) {
    graded += HasFinePart(forms[index], set.rasters[index].places, sizes[index], all) ? 1 : 0;
  }
  constexpr double mostlyEmpty = 16;
  if (Total(graded, communicator.gather) > 0 || all.boxArea > mostlyEmpty * all.faceArea) {
    return std::nullopt;
  }

  // Sizes are rounded, so that the few faces that two pieces both hold do not change them.
  const auto rounded = [](double size, double steps) {
    return std::exp2(std::round(std::log2(size) * steps) / steps);
  };
  const double edge = all.faceArea > 0 ? std::sqrt(all.faceArea / all.faces) : 1;
  const double mostCells = std::max(4e6, 8 * all.faces);
  // Long slivers would cost a line of cells each, however few cells they cover.
  constexpr double linesPerFace = 64;
  double cell =
      rounded(std::max(edge / 4, all.narrow / std::max(1.0, 2 * all.faces) / linesPerFace), 1);
  while (all.boxArea > mostCells * cell * cell && 2 * cell <= edge) {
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
  step = cellSize;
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
  FillTriangles(form, places, geographic ? std::round(360 / cellSize) : 0, grid, heights.Data());
}

} // namespace hillshade
