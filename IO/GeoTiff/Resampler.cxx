#include "IO/GeoTiff/Resampler.h"

#include "Bridge/Data/Block.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Geo/Georeference.h"
#include "IO/GeoTiff/MapTiles.h"

#include <vtkDataSet.h>

#include <numeric>

namespace hillshade::io {
namespace {

/// A row of tiles must fit in memory.
constexpr double WidestResampling = 1 << 18;
/// Keeps a pixel on the edge between two triangles from falling outside both.
constexpr double EdgeSlack = 1e-9;

using Weights = std::array<double, 3>;
using Channels = std::array<double, 4>;

/// A number, or the channels of a colour. The first is NaN where it is missing.
Channels ChannelsAt(const Field& field, Index sample) {
  if (!field.HoldsColors()) {
    return {field.At(sample)};
  }
  const auto* bytes = static_cast<const std::uint8_t*>(field.data) + sample * field.components;
  Channels color = {0, 0, 0, 255};
  std::copy_n(bytes, field.components, color.begin());
  return color[3] == 0 || field.IsHidden(sample) ? Channels{Missing} : color;
}

/// A missing corner blanks only the part of the triangle that is nearest to it, so holes do not
/// grow.
template <class Pixel>
Pixel Mixed(const std::array<Channels, 3>& corners, Weights weights, Pixel missing) {
  const Channels& nearest =
      corners[std::max_element(weights.begin(), weights.end()) - weights.begin()];
  if (std::isnan(nearest[0])) {
    return missing;
  }
  // As differences, so that equal corners give exactly their value.
  const auto channel = [&](int index) {
    double sum = 0;
    double total = 0;
    for (int k = 0; k < 3; ++k) {
      if (!std::isnan(corners[k][0])) {
        sum += weights[k] * (corners[k][index] - nearest[index]);
        total += weights[k];
      }
    }
    return nearest[index] + sum / total;
  };
  if constexpr (std::is_same_v<Pixel, Rgba>) {
    const auto byte = [&](int index) { return static_cast<unsigned>(std::lround(channel(index))); };
    return PackRgba(byte(0), byte(1), byte(2), byte(3));
  } else {
    return static_cast<Pixel>(channel(0));
  }
}

/// So that the size is the same however the faces are shared among ranks.
double ToTwoDigits(double size) {
  const double power = std::pow(10, std::abs(std::floor(std::log10(size)) - 1));
  return size < 10 ? std::round(size * power) / power : std::round(size / power) * power;
}

} // namespace

Resampler::Resampler(vtkAlgorithm* writer, const std::string& arrayName, double cellSize)
    : layout(DescribeMap(writer, arrayName)) {
  if (cellSize < 0 || !std::isfinite(cellSize)) {
    throw Error("CellSize must be above 0, or 0 for the size of a typical cell.");
  }
  OnAllRanks([&] {
    for (const auto& [place, data] : BlocksOf(writer)) {
      const Georeference declared =
          ParseGeoreference(FieldText(data, names::Projection), layout.axisUnit, "");
      datasets.push_back({place,
                          {data, MapSource(writer, data, layout.name),
                           declared.coordinates == Coordinates::Geographic},
                          {},
                          {}});
    }
  });
  PlaceLattice(cellSize);

  std::vector<Box> boxes;
  OnAllRanks([&] {
    for (Dataset& dataset : datasets) {
      const FlatSurface& surface = dataset.surface;
      for (std::size_t index = 0; index < surface.triangles.size(); ++index) {
        const Box box =
            PixelsIn(FlatSurface::BoundsOf(surface.CornersOf(surface.triangles[index])));
        dataset.pixels = dataset.pixels | box;
        for (Index row = box.rows.begin / TileSize; !box.Empty() && row * TileSize < box.rows.end;
             ++row) {
          dataset.bands[row].push_back(index);
        }
      }
      if (!dataset.pixels.Empty()) {
        boxes.push_back(dataset.pixels);
      }
    }
  });
  layout.blocks = GatherRecords(boxes, GatherFromRanks);
  if (layout.blocks.empty()) {
    throw Error("no pixel's centre lies on the data. Make CellSize smaller.");
  }
}

void Resampler::PlaceLattice(double cellSize) {
  FlatSurface::Bounds bounds;
  Index faces = 0;
  double logAreas = 0;
  for (const Dataset& dataset : datasets) {
    bounds[0].Include(dataset.surface.bounds[0]);
    bounds[1].Include(dataset.surface.bounds[1]);
    faces += dataset.surface.faces;
    logAreas += dataset.surface.logAreas;
  }
  faces = Total(faces, GatherFromRanks);
  if (faces == 0) {
    throw Error("it has no faces that can be seen from above. Give it a surface first, with "
                "Delaunay 2D or Extract Surface.");
  }
  const auto shares = GatherRecords<double>({logAreas}, GatherFromRanks);
  const double logArea =
      std::accumulate(shares.begin(), shares.end(), 0.0) / static_cast<double>(faces);
  const double size = cellSize > 0 ? cellSize : ToTwoDigits(std::exp(logArea / 2));

  // Pixels' edges lie on multiples of their size, so files of one size line up.
  Placement& placement = layout.placement;
  placement.steps[0] = {size, 0, 0};
  placement.steps[1] = {0, -size, 0};
  for (int axis = 0; axis < 2; ++axis) {
    const Interval all = Union(bounds[axis], GatherFromRanks);
    const double first = std::floor(all.low / size + EdgeSlack);
    const double end = std::max(first + 1, std::ceil(all.high / size - EdgeSlack));
    if (!(end - first <= WidestResampling)) {
      throw Error("it would be more than 262144 pixels across. Make CellSize larger.");
    }
    placement.size[axis] = static_cast<Index>(end - first);
    placement.origin[axis] = (axis == 0 ? first + 0.5 : end - 0.5) * size;
  }
  layout.whole = placement.Samples();
  layout.order.size = placement.size;
}

Box Resampler::PixelsIn(const FlatSurface::Bounds& bounds) const {
  constexpr double slack = 1e-6;
  Box box;
  for (int axis = 0; axis < 2; ++axis) {
    Interval pixels;
    for (const double end : {bounds[axis].low, bounds[axis].high}) {
      pixels.Include((end - layout.placement.origin[axis]) / layout.placement.steps[axis][axis]);
    }
    box[axis] = {static_cast<Index>(std::ceil(pixels.low - slack)),
                 static_cast<Index>(std::floor(pixels.high + slack)) + 1};
  }
  return box & layout.whole;
}

template <class Pixel>
Field Resampler::DrawBand(const Dataset& dataset, Index tileRow, const Box& box) const {
  constexpr bool colors = std::is_same_v<Pixel, Rgba>;
  const auto missing = static_cast<Pixel>(colors ? 0 : Missing);
  const auto pixels = std::make_shared<std::vector<Pixel>>(box.Size(), missing);
  // Where a surface overhangs, the highest face shows.
  std::vector<double> tops(box.Size(), -Infinity);
  const FlatSurface& surface = dataset.surface;
  const auto band = dataset.bands.find(tileRow);
  for (std::size_t k = 0; band != dataset.bands.end() && k < band->second.size(); ++k) {
    const FlatSurface::Triangle& triangle = surface.triangles[band->second[k]];
    const auto corners = surface.CornersOf(triangle);
    const auto& [a, b, c] = corners;
    const double area = TwiceArea(a, b, c);
    std::array<Channels, 3> values{};
    for (int corner = 0; corner < 3; ++corner) {
      values[corner] = ChannelsAt(surface.source.values,
                                  surface.source.cells ? triangle.cell : triangle.nodes[corner]);
    }
    const Box reach = PixelsIn(FlatSurface::BoundsOf(corners)) & box;
    for (Index j = reach.rows.begin; j < reach.rows.end; ++j) {
      for (Index i = reach.columns.begin; i < reach.columns.end; ++i) {
        const Position at = layout.placement.At(static_cast<double>(i), static_cast<double>(j));
        const Weights weights = {TwiceArea(at, b, c) / area, TwiceArea(at, c, a) / area,
                                 TwiceArea(at, a, b) / area};
        const double z = weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2];
        if (std::min({weights[0], weights[1], weights[2]}) >= -EdgeSlack &&
            !(z <= tops[box.At(i, j)])) {
          tops[box.At(i, j)] = z;
          (*pixels)[box.At(i, j)] = Mixed(values, weights, missing);
        }
      }
    }
  }
  Field field;
  field.data = pixels->data();
  field.copy = pixels;
  field.type = colors                         ? ValueType::UInt8
               : std::is_same_v<Pixel, float> ? ValueType::Float
                                              : ValueType::Double;
  field.components = colors ? 4 : 1;
  field.layout.rowStride = box.columns.Size();
  return field;
}

std::vector<MapPiece> Resampler::Draw(Index tileRow) const {
  std::vector<MapPiece> pieces;
  for (const Dataset& dataset : datasets) {
    const Box box = {dataset.pixels.columns,
                     dataset.pixels.rows & Range{tileRow * TileSize, (tileRow + 1) * TileSize}};
    if (!box.Empty()) {
      pieces.push_back({box,
                        layout.type == PixelType::Rgba    ? DrawBand<Rgba>(dataset, tileRow, box)
                        : layout.type == PixelType::Float ? DrawBand<float>(dataset, tileRow, box)
                                                          : DrawBand<double>(dataset, tileRow, box),
                        dataset.block});
    }
  }
  return pieces;
}

} // namespace hillshade::io
