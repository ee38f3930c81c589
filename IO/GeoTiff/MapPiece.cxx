#include "IO/GeoTiff/MapPiece.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Block.h"
#include "Bridge/Data/DefaultArray.h"
#include "Bridge/Data/Extents.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Geo/Georeference.h"
#include "Core/Slopes/Survey.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/GeoTiff/BlockLattice.h"

#include <ogr_spatialref.h>
#include <vtkAlgorithm.h>
#include <vtkCellData.h>
#include <vtkCompositeDataSet.h>
#include <vtkImageData.h>
#include <vtkMatrix3x3.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <cfloat>
#include <map>
#include <numeric>
#include <set>

namespace hillshade::io {
namespace {

vtkDataArray* ColorsOrDefault(vtkDataSet* data) {
  vtkDataArray* colors = data->GetPointData()->GetArray(names::Colors);
  return colors ? colors : DefaultArray(data, Suits::AnyNamedArray).array;
}

/// The datasets of a writer's input that have points, by their places in it.
std::map<Index, vtkDataSet*> GridsOf(vtkAlgorithm* writer) {
  std::map<Index, vtkDataSet*> grids;
  Index place = 0;
  for (vtkDataSet* data :
       vtkCompositeDataSet::GetDataSets(writer->GetInputDataObject(0, 0), true)) {
    if (data && data->GetNumberOfPoints() > 0) {
      if (!data->IsA("vtkImageData") && !data->IsA("vtkRectilinearGrid")) {
        throw Error("a GeoTIFF holds an evenly spaced grid, and this data is a mesh or a "
                    "curvilinear grid. Apply Resample To Image first.");
      }
      grids[place] = data;
    }
    ++place;
  }
  return grids;
}

/// The array to write, in one dataset of the input.
struct Source {
  Source(vtkAlgorithm* writer, vtkDataSet* data, const std::string& name) {
    // The colours at the points of an AMR block are only means of those of its cells.
    cells = !data->GetPointData()->GetArray(name.c_str()) ||
            (writer->GetInputDataObject(0, 0)->IsA("vtkUniformGridAMR") &&
             data->GetCellData()->GetArray(name.c_str()));
    arrays = data->GetAttributes(cells ? vtkDataObject::CELL : vtkDataObject::POINT);
    values = arrays->GetArray(name.c_str());
    if (!values) {
      throw Error("the data has no array named '" + name + "'.");
    }
    box = cells ? BoxOf(data)->Cells() : *BoxOf(data);
    field = values->GetDataType() == VTK_BIT ? Field() : FieldOf(values);
    if (!field || values->GetNumberOfTuples() != box.Size() ||
        (field.components != 1 && !field.HoldsColors())) {
      throw Error("the array '" + name +
                  "' holds neither one number nor one colour for each sample.");
    }
  }

  bool cells = false;
  vtkDataSetAttributes* arrays = nullptr;
  vtkDataArray* values = nullptr;
  Field field;
  Box box;
};

ReaderNotes::Variable NotesOn(vtkAlgorithm* writer, const std::string& name) {
  const auto notes = ReaderNotes::Above(writer, nullptr);
  return notes && notes->variables.count(name) > 0 ? notes->variables.at(name)
                                                   : ReaderNotes::Variable();
}

/// What each rank tells the others of its piece.
struct PieceLayout {
  Box box;
  Box whole;
  /// Of an image, counted from index 0.
  Position origin{};
  std::array<Position, 2> steps{{{1, 0, 0}, {0, 1, 0}}};
  /// Of a rectilinear grid's coordinates, relative.
  double precision = 0;
  PixelType type = PixelType::Rgba;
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
                  " does not have. Apply Resample To Image first.");
    }
  }
  if (!std::isnormal(placement.SignedCellArea())) {
    throw Error("its cells have no size.");
  }
  return placement;
}

/// The coordinates of a rectilinear grid go to `lines`. `whole` is empty for a block.
PieceLayout PieceLayoutOf(vtkDataSet* data, const Source& source, const Box& whole,
                          std::vector<AxisCoordinate>& lines) {
  PieceLayout piece;
  piece.box = source.box;
  piece.whole = whole.Empty() ? source.box : source.cells ? whole.Cells() : whole;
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
  piece.type = source.field.HoldsColors() ? PixelType::Rgba
               : source.field.IsWide()    ? PixelType::Double
                                          : PixelType::Float;
  return piece;
}

PixelType CommonType(const std::vector<PieceLayout>& pieces) {
  std::set<PixelType> types;
  for (const PieceLayout& piece : pieces) {
    types.insert(piece.type);
  }
  if (types.size() > 1 && types.count(PixelType::Rgba) > 0) {
    throw Error("its array holds colours in one piece and numbers in another.");
  }
  return *types.rbegin();
}

bool IsSameCrs(const std::string& one, const std::string& other) {
  const GdalScope gdal;
  const auto* limits = OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get();
  constexpr const char* anyAxisOrder[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", nullptr};
  std::array<OGRSpatialReference, 2> both;
  return both[0].SetFromUserInput(one.c_str(), limits) == OGRERR_NONE &&
         both[1].SetFromUserInput(other.c_str(), limits) == OGRERR_NONE &&
         both[0].IsSame(&both[1], anyAxisOrder);
}

bool IsSameUnit(const std::string& one, const std::string& other) {
  return MetersIn(one) > 0 && MetersIn(one) == MetersIn(other);
}

/// The text that the input has under the first of some field names. Blocks that have one must
/// agree. All ranks call this together.
std::string CommonText(vtkAlgorithm* writer, const std::vector<std::string>& fields,
                       const std::string& what,
                       bool (*isSame)(const std::string&, const std::string&)) {
  std::vector<std::string> texts;
  const auto take = [&](vtkDataObject* data) {
    std::string text;
    for (const std::string& field : fields) {
      text = text.empty() ? FieldText(data, field) : text;
    }
    if (!text.empty() && std::find(texts.begin(), texts.end(), text) == texts.end()) {
      texts.push_back(text);
    }
  };
  for (const auto& [place, data] : GridsOf(writer)) {
    take(data);
  }
  if (texts.empty()) {
    take(writer->GetInputDataObject(0, 0));
  }
  std::string common = FirstText(texts.empty() ? "" : texts.front());
  OnAllRanks([&] {
    for (const std::string& text : texts) {
      if (text != common && !isSame(text, common)) {
        throw Error("its blocks differ in " + what + ". Save them one by one.");
      }
    }
  });
  return common;
}

std::string NameOfArray(vtkAlgorithm* writer, const std::string& wanted) {
  std::string name;
  OnAllRanks([&] {
    const auto grids = GridsOf(writer);
    vtkDataArray* usual = grids.empty() ? nullptr : ColorsOrDefault(grids.begin()->second);
    name = wanted == names::DefaultArray && usual ? usual->GetName() : "";
  });
  name = FirstText(name);
  return name.empty() ? wanted : name;
}

} // namespace

std::vector<MapPiece> PiecesOf(vtkAlgorithm* writer, const MapLayout& layout) {
  const std::vector<double> noted = NotesOn(writer, layout.name).noData;
  std::vector<MapPiece> pieces;
  for (const auto& [place, data] : GridsOf(writer)) {
    const Source source(writer, data, layout.name);
    Field values = source.field;
    values.layout.rowStride = source.box.columns.Size();
    if (auto* flags = source.cells ? data->GetCellGhostArray() : data->GetPointGhostArray()) {
      values.flags = flags->GetPointer(0);
      values.hiddenBits = source.cells ? int{vtkDataSetAttributes::HIDDENCELL}
                                       : int{vtkDataSetAttributes::HIDDENPOINT};
    }
    values.noData = noted;
    // ParaView's GDAL reader declares this for the band that it read.
    vtkDataArray* noData = data->GetFieldData()->GetArray(names::NoData);
    if (noData && noData->GetNumberOfTuples() > 0 && source.values == source.arrays->GetScalars()) {
      values.noData.push_back(noData->GetComponent(0, 0));
    }
    const Box& box =
        layout.blocks.empty() ? source.box : layout.blocks[layout.firstBlock + pieces.size()];
    pieces.push_back({box, values, place});
  }
  return pieces;
}

MapLayout LayoutOf(vtkAlgorithm* writer, const std::string& arrayName) {
  const bool composite = writer->GetInputDataObject(0, 0)->IsA("vtkCompositeDataSet") != 0;
  const Box whole = composite ? Box() : WholeBox(writer->GetInputInformation());
  MapLayout layout;
  layout.name = NameOfArray(writer, arrayName);
  std::vector<PieceLayout> pieces;
  std::vector<AxisCoordinate> lines;
  std::vector<BlockPlace> blocks;
  OnAllRanks([&] {
    for (const auto& [place, data] : GridsOf(writer)) {
      const Source source(writer, data, layout.name);
      const PieceLayout& piece = pieces.emplace_back(PieceLayoutOf(data, source, whole, lines));
      if (composite) {
        const Placement own = WholePlacement({piece}, lines, true);
        blocks.push_back({own.size, own.origin, {own.steps[0], own.steps[1]}, piece.precision});
      }
    }
  });
  pieces = GatherRecords(pieces, GatherFromRanks);
  if (pieces.empty()) {
    throw Error("there is no data.");
  }
  layout.type = CommonType(pieces);
  layout.crs = CommonText(writer, {names::Crs, names::Projection}, "CRS", IsSameCrs);
  layout.unit = CommonText(writer, {names::UnitsOf(layout.name)}, "unit", IsSameUnit);
  layout.axisUnit = CommonText(writer, {names::AxisUnits}, "the unit of their axes", IsSameUnit);
  if (layout.axisUnit.empty()) {
    layout.axisUnit = FirstText(NotesOn(writer, layout.name).axisUnits[0]);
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
