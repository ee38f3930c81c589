#include "IO/MapPiece.h"

#include "Bridge/Arrays.h"
#include "Bridge/Block.h"
#include "Bridge/Cluster.h"
#include "Bridge/FieldNames.h"
#include "Core/Survey.h"

#include <vtkAlgorithm.h>
#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>
#include <cfloat>

namespace hillshade::io {
namespace {

Box SamplesIn(const int extent[6], bool cells) {
  Box box = Box::OfExtent(extent);
  for (Index& count : box.count) {
    count -= cells && count > 1 ? 1 : 0;
  }
  return box;
}

vtkDataArray* DefaultArray(vtkDataSet* data) {
  vtkDataSetAttributes* points = data->GetPointData();
  vtkDataSetAttributes* cells = data->GetCellData();
  std::vector choices = {points->GetArray(names::Colors), points->GetScalars(),
                         cells->GetScalars()};
  for (vtkDataSetAttributes* arrays : {points, cells}) {
    for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
      choices.push_back(arrays->GetArray(index));
    }
  }
  const auto found = std::find_if(choices.begin(), choices.end(), [](vtkDataArray* array) {
    return array && array->GetName() &&
           array->GetName() != std::string(vtkDataSetAttributes::GhostArrayName());
  });
  return found == choices.end() ? nullptr : *found;
}

/// The chosen array of a writer's input, which must have points.
struct Source {
  Source(vtkAlgorithm* writer, const std::string& arrayName)
      : data(vtkDataSet::SafeDownCast(writer->GetInputDataObject(0, 0))), name(arrayName) {
    if (!data->IsA("vtkImageData") && !data->IsA("vtkRectilinearGrid")) {
      throw Error("a GeoTIFF holds an evenly spaced grid, and this data is a mesh or a curvilinear "
                  "grid. Apply Resample To Image first.");
    }
    if (vtkDataArray* usual = name == names::DefaultArray ? DefaultArray(data) : nullptr) {
      name = usual->GetName();
    }
    cells = !data->GetPointData()->GetArray(name.c_str());
    arrays = data->GetAttributes(cells ? vtkDataObject::CELL : vtkDataObject::POINT);
    values = arrays->GetArray(name.c_str());
    if (!values) {
      throw Error("the data has no array named '" + name + "'.");
    }
    box = SamplesIn(ExtentOf(data)->data(), cells);
    if (values->GetDataType() == VTK_BIT || values->GetNumberOfTuples() != box.Size() ||
        (values->GetNumberOfComponents() != 1 && !FieldOf(values).HoldsColors())) {
      throw Error("the array '" + name +
                  "' holds neither one number nor one colour for each sample.");
    }
    const auto notes = ReaderNotes::Above(writer, nullptr);
    if (notes && notes->variables.count(name) > 0) {
      noted = notes->variables.at(name);
    }
  }

  vtkDataSet* data;
  std::string name;
  bool cells = false;
  vtkDataSetAttributes* arrays = nullptr;
  vtkDataArray* values = nullptr;
  Box box;
  ReaderNotes::Variable noted;
};

bool HasPoints(vtkAlgorithm* writer) {
  return vtkDataSet::SafeDownCast(writer->GetInputDataObject(0, 0))->GetNumberOfPoints() > 0;
}

/// What each rank tells the others of its piece.
struct Outline {
  Box box;
  Box whole;
  /// Of an image, counted from index 0.
  Position origin{};
  std::array<Position, 2> steps{{{1, 0, 0}, {0, 1, 0}}};
  /// Of a rectilinear grid's coordinates, relative.
  double precision = 0;
  Index type = 0;
};

/// An x or a y of a rectilinear grid.
struct Line {
  Index axis;
  Index index;
  double coordinate;
};

void Place(vtkImageData* image, bool cells, Outline& outline) {
  const double centre = cells ? 0.5 : 0;
  image->TransformContinuousIndexToPhysicalPoint(centre, centre, image->GetExtent()[4],
                                                 outline.origin.data());
  for (int axis = 0; axis < 2; ++axis) {
    for (int component = 0; component < 3; ++component) {
      outline.steps[axis][component] =
          image->GetDirectionMatrix()->GetElement(component, axis) * image->GetSpacing()[axis];
    }
  }
}

std::vector<Line> LinesOf(vtkRectilinearGrid* grid, Outline& outline) {
  std::vector<Line> lines;
  for (int axis = 0; axis < 2; ++axis) {
    vtkDataArray* nodes = axis == 0 ? grid->GetXCoordinates() : grid->GetYCoordinates();
    const Index next = nodes->GetNumberOfTuples() - outline.box.count[axis];
    for (Index index = 0; index < outline.box.count[axis]; ++index) {
      lines.push_back({axis, outline.box.first[axis] + index - outline.whole.first[axis],
                       (nodes->GetTuple1(index) + nodes->GetTuple1(index + next)) / 2});
    }
    outline.precision = nodes->GetDataType() == VTK_FLOAT ? FLT_EPSILON : outline.precision;
  }
  return lines;
}

/// The placement of all the pieces together, counted from the first sample.
Placement WholePlacement(const std::vector<Outline>& pieces, const std::vector<Line>& lines) {
  const Outline& first = pieces.front();
  const Box& whole = first.whole;
  for (const Outline& piece : pieces) {
    for (int axis = 0; axis < 2; ++axis) {
      const Index offset = piece.box.first[axis] - whole.first[axis];
      if (offset < 0 || offset + piece.box.count[axis] > whole.count[axis] ||
          piece.whole.first != whole.first || piece.origin != first.origin ||
          piece.type != first.type) {
        throw Error("its pieces do not form one grid.");
      }
    }
  }
  Placement fromZero;
  fromZero.origin = first.origin;
  std::copy(first.steps.begin(), first.steps.end(), fromZero.steps.begin());
  Placement placement =
      PlacementOf({{whole.first[0], whole.first[1], 0}, {1, 1, 1}, whole.count}, fromZero);
  for (int axis = 0; axis < 2 && !lines.empty(); ++axis) {
    std::vector<double> coordinates(whole.count[axis], Missing);
    for (const Line& line : lines) {
      if (line.axis == axis) {
        coordinates[line.index] = line.coordinate;
      }
    }
    placement.SetAxis(axis, coordinates, first.precision);
    if (!placement.IsEven() || coordinates.size() == 1) {
      throw Error(std::string("a GeoTIFF needs even spacing, which ") + "xy"[axis] +
                  " does not have. Apply Resample To Image first.");
    }
  }
  if (!std::isnormal(placement.SignedCellArea())) {
    throw Error("its cells have no size.");
  }
  return placement;
}

} // namespace

MapPiece PieceOf(vtkAlgorithm* writer, const std::string& arrayName) {
  if (!HasPoints(writer)) {
    return {};
  }
  const Source source(writer, arrayName);
  Field values = FieldOf(source.values);
  values.layout.rowStride = source.box.count[0];
  if (vtkDataArray* flags = source.arrays->GetArray(vtkDataSetAttributes::GhostArrayName())) {
    values.flags = static_cast<const std::uint8_t*>(flags->GetVoidPointer(0));
    values.hiddenBits = source.cells ? int{vtkDataSetAttributes::HIDDENCELL}
                                     : int{vtkDataSetAttributes::HIDDENPOINT};
  }
  values.noData = source.noted.noData;
  // ParaView's GDAL reader declares this for the band that it read.
  vtkDataArray* noData = source.data->GetFieldData()->GetArray(names::NoData);
  if (noData && noData->GetNumberOfTuples() > 0 && source.values == source.arrays->GetScalars()) {
    values.noData.push_back(noData->GetComponent(0, 0));
  }
  return {source.box, values};
}

MapLayout LayoutOf(vtkAlgorithm* writer, const std::string& arrayName) {
  MapLayout layout;
  std::vector<Outline> outlines;
  std::vector<Line> lines;
  OnAllRanks([&] {
    if (!HasPoints(writer)) {
      return;
    }
    const Source source(writer, arrayName);
    Outline& outline = outlines.emplace_back();
    const int* whole =
        writer->GetInputInformation()->Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
    outline.box = source.box;
    outline.whole = whole ? SamplesIn(whole, source.cells) : source.box;
    if (auto* image = vtkImageData::SafeDownCast(source.data)) {
      Place(image, source.cells, outline);
    } else {
      lines = LinesOf(vtkRectilinearGrid::SafeDownCast(source.data), outline);
    }
    if (outline.whole.count[2] > 1 || outline.steps[0][2] != 0 || outline.steps[1][2] != 0) {
      throw Error("a GeoTIFF holds one horizontal layer. Extract one first.");
    }
    const Field values = FieldOf(source.values);
    outline.type = static_cast<Index>(values.HoldsColors() ? PixelType::Rgba
                                      : values.IsWide()    ? PixelType::Double
                                                           : PixelType::Float);
    const auto textOr = [&](const char* field, const std::string& otherwise) {
      const std::string text = FieldText(source.data, field);
      return text.empty() ? otherwise : text;
    };
    layout.name = source.name;
    layout.unit = FieldText(source.data, names::UnitsOf(source.name));
    layout.crs = textOr(names::Crs, FieldText(source.data, names::Projection));
    layout.axisUnit = textOr(names::AxisUnits, source.noted.axisUnits[0]);
  });
  outlines = GatherRecords(outlines, GatherFromRanks);
  if (outlines.empty()) {
    throw Error("there is no data.");
  }
  for (std::string* text : {&layout.name, &layout.unit, &layout.crs, &layout.axisUnit}) {
    *text = FirstText(*text);
  }
  const Placement placement = WholePlacement(outlines, GatherRecords(lines, GatherFromRanks));
  layout.whole = outlines.front().whole;
  layout.type = static_cast<PixelType>(outlines.front().type);
  layout.order = AscendingLattice(placement, 1);
  layout.order.Reverse(1);
  layout.placement = PlacementOf(layout.order, placement);
  return layout;
}

} // namespace hillshade::io
