#include "IO/GeoTiff/MapPiece.h"

#include "Bridge/Data/Extents.h"
#include "Bridge/Ranks/Cluster.h"
#include "IO/GeoTiff/BlockLattice.h"
#include "IO/GeoTiff/MapInput.h"

#include <vtkAlgorithm.h>
#include <vtkDataArray.h>
#include <vtkImageData.h>
#include <vtkMatrix3x3.h>
#include <vtkRectilinearGrid.h>

#include <algorithm>
#include <cfloat>
#include <numeric>

namespace hillshade::io {
namespace {

/// What each rank tells the others of its piece.
struct PieceLayout {
  Box box;
  Box whole;
  /// Of an image, counted from index 0.
  Position origin{};
  std::array<Position, 2> steps{{{1, 0, 0}, {0, 1, 0}}};
  /// Of a rectilinear grid's coordinates, relative.
  double precision = 0;
};

/// An x or a y of a rectilinear grid.
struct AxisCoordinate {
  Index axis;
  Index index;
  double coordinate;
};

void Place(vtkImageData* image, bool cells, PieceLayout& piece) {
  const double centre = cells ? 0.5 : 0;
  image->TransformContinuousIndexToPhysicalPoint(
      centre, centre, static_cast<double>(piece.box.layers.begin), piece.origin.data());
  for (int axis = 0; axis < 2; ++axis) {
    for (int component = 0; component < 3; ++component) {
      piece.steps[axis][component] =
          image->GetDirectionMatrix()->GetElement(component, axis) * image->GetSpacing()[axis];
    }
  }
}

std::vector<AxisCoordinate> LinesOf(vtkRectilinearGrid* grid, PieceLayout& piece) {
  std::vector<AxisCoordinate> lines;
  for (int axis = 0; axis < 2; ++axis) {
    vtkDataArray* nodes = axis == 0 ? grid->GetXCoordinates() : grid->GetYCoordinates();
    const Index next = nodes->GetNumberOfTuples() - piece.box[axis].Size();
    for (Index index = 0; index < piece.box[axis].Size(); ++index) {
      lines.push_back({axis, piece.box[axis].begin + index - piece.whole[axis].begin,
                       (nodes->GetTuple1(index) + nodes->GetTuple1(index + next)) / 2});
    }
    piece.precision =
        nodes->GetDataType() == VTK_FLOAT ? FLT_EPSILON : std::max(piece.precision, DBL_EPSILON);
  }
  return lines;
}

/// The placement of all the pieces together, counted from the first sample. A block may be one
/// sample wide, since others give its spacing.
Placement WholePlacement(const std::vector<PieceLayout>& pieces,
                         const std::vector<AxisCoordinate>& lines, bool isBlock) {
  const PieceLayout& first = pieces.front();
  const Box& whole = first.whole;
  for (const PieceLayout& piece : pieces) {
    for (int axis = 0; axis < 2; ++axis) {
      if ((piece.box[axis] & whole[axis]) != piece.box[axis] ||
          piece.whole[axis].begin != whole[axis].begin ||
          piece.whole.layers.begin != whole.layers.begin || piece.origin != first.origin) {
        throw Error("its pieces do not form one grid.");
      }
    }
  }
  Placement fromZero;
  fromZero.origin = first.origin;
  std::copy(first.steps.begin(), first.steps.end(), fromZero.steps.begin());
  Placement placement = PlacementOf({{whole.columns.begin, whole.rows.begin, 0},
                                     {1, 1, 1},
                                     {whole.columns.Size(), whole.rows.Size(), 1}},
                                    fromZero);
  for (int axis = 0; axis < 2 && !lines.empty(); ++axis) {
    std::vector<double> coordinates(whole[axis].Size(), Missing);
    for (const AxisCoordinate& line : lines) {
      if (line.axis == axis) {
        coordinates[line.index] = line.coordinate;
      }
    }
    placement.SetAxis(axis, coordinates, first.precision);
    if (!placement.IsEven() || (coordinates.size() == 1 && !isBlock)) {
      throw Error(std::string("a GeoTIFF needs even spacing, which ") + "xy"[axis] +
                  " does not have. Turn on Resample.");
    }
  }
  if (!std::isnormal(placement.SignedCellArea())) {
    throw Error("its cells have no size.");
  }
  return placement;
}

Box SamplesOf(vtkDataSet* grid, const MapSource& source) {
  return source.cells ? BoxOf(grid)->Cells() : *BoxOf(grid);
}

/// The coordinates of a rectilinear grid go to `lines`. `whole` is empty for a block.
PieceLayout PieceLayoutOf(vtkDataSet* data, const MapSource& source, const Box& whole,
                          std::vector<AxisCoordinate>& lines) {
  PieceLayout piece;
  piece.box = SamplesOf(data, source);
  piece.whole = whole.Empty() ? piece.box : source.cells ? whole.Cells() : whole;
  lines.clear();
  if (auto* image = vtkImageData::SafeDownCast(data)) {
    Place(image, source.cells, piece);
  } else {
    auto* grid = vtkRectilinearGrid::SafeDownCast(data);
    lines = LinesOf(grid, piece);
    piece.origin[2] = grid->GetZCoordinates()->GetTuple1(0);
  }
  if (piece.whole.layers.Size() > 1 || piece.steps[0][2] != 0 || piece.steps[1][2] != 0) {
    throw Error("a GeoTIFF holds one horizontal layer. Extract one first.");
  }
  return piece;
}

} // namespace

std::vector<MapPiece> PiecesOf(vtkAlgorithm* writer, const MapLayout& layout) {
  std::vector<MapPiece> pieces;
  for (const auto& [place, data] : BlocksOf(writer)) {
    MapSource source(writer, data, layout.name);
    const Box box = layout.blocks.empty() ? SamplesOf(data, source)
                                          : layout.blocks[layout.firstBlock + pieces.size()];
    source.values.layout.rowStride = box.columns.Size();
    pieces.push_back({box, source.values, place});
  }
  return pieces;
}

MapLayout LayoutOf(vtkAlgorithm* writer, const std::string& arrayName) {
  OnAllRanks([&] {
    for (const auto& [place, data] : BlocksOf(writer)) {
      if (!data->IsA("vtkImageData") && !data->IsA("vtkRectilinearGrid")) {
        throw Error("a GeoTIFF holds an evenly spaced grid, and this data is a mesh or a "
                    "curvilinear grid. Turn on Resample.");
      }
    }
  });
  MapLayout layout = DescribeMap(writer, arrayName);
  const bool composite = writer->GetInputDataObject(0, 0)->IsA("vtkCompositeDataSet") != 0;
  const Box whole = composite ? Box() : WholeBox(writer->GetInputInformation());
  std::vector<PieceLayout> pieces;
  std::vector<AxisCoordinate> lines;
  std::vector<BlockPlace> blocks;
  OnAllRanks([&] {
    for (const auto& [place, data] : BlocksOf(writer)) {
      const MapSource source(writer, data, layout.name);
      const PieceLayout& piece = pieces.emplace_back(PieceLayoutOf(data, source, whole, lines));
      if (composite) {
        const Placement own = WholePlacement({piece}, lines, true);
        blocks.push_back({own.size, own.origin, {own.steps[0], own.steps[1]}, piece.precision});
      }
    }
  });
  pieces = GatherRecords(pieces, GatherFromRanks);
  // A filter that turns cells into points learns too late that its extent is one smaller.
  Box held;
  for (const PieceLayout& piece : pieces) {
    held = held | piece.box;
  }
  for (PieceLayout& piece : pieces) {
    piece.whole = !composite && held == whole.Cells() ? held : piece.whole;
  }

  Placement placement;
  if (composite) {
    const auto counts = GatherRecords<std::size_t>({blocks.size()}, GatherFromRanks);
    layout.firstBlock = std::accumulate(counts.begin(), counts.begin() + ThisRank(), std::size_t{});
    placement = CommonLattice(GatherRecords(blocks, GatherFromRanks), layout.blocks);
    layout.whole = placement.Samples();
  } else {
    placement = WholePlacement(pieces, GatherRecords(lines, GatherFromRanks), false);
    layout.whole = pieces.front().whole;
  }
  layout.order = AscendingLattice(placement, 1);
  layout.order.Reverse(1);
  layout.placement = PlacementOf(layout.order, placement);
  return layout;
}

} // namespace hillshade::io
