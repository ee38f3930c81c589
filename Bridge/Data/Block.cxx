#include "Bridge/Data/Block.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/CellCenters.h"
#include "Bridge/Data/CellPolygons.h"
#include "Bridge/Data/DefaultArray.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/Lattice.h"
#include "Core/Mesh/MeshShape.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkStringArray.h>
#include <vtkUnsignedCharArray.h>

namespace hillshade {
namespace {

ArrayChoice ChoiceOf(const FoundArray& found) {
  return {found.array && found.array->GetName() ? found.array->GetName() : "", found.onCells};
}

vtkDataSetAttributes* Attributes(vtkDataSet* data, bool onCells) {
  return data->GetAttributes(onCells ? vtkDataObject::CELL : vtkDataObject::POINT);
}

FoundArray Named(vtkDataSet* data, const ArrayChoice& choice) {
  for (const bool onCells : {choice.onCells, !choice.onCells}) {
    if (auto* array = Attributes(data, onCells)->GetArray(choice.name.c_str())) {
      if (array->GetNumberOfTuples() <
          (onCells ? data->GetNumberOfCells() : data->GetNumberOfPoints())) {
        throw Error("The array '" + choice.name + "' has too few values. Correct its source.");
      }
      return {array, onCells};
    }
  }
  throw Error("The input has no array of numbers named '" + choice.name + "'. Choose another.");
}

Field LevelGround() {
  static const float zero = 0;
  Field field;
  field.data = &zero;
  field.layout = {0, 0, 0};
  return field;
}

Error VolumeError() {
  return Error(
      "The dataset is a 3-D volume. Take a 2-D slice of it (Slice, Extract Subset or Extract "
      "Surface), or step through its layers with Hillshade Layer.");
}

/// Throws for what is neither a surface nor an allowed cloud. A volume of cells is a cloud only if
/// its points have been lit.
bool IsCloud(vtkDataSet* data, bool allowed) {
  const int dimension = DimensionOfCells(data);
  if (dimension == 3 && !(allowed && data->GetPointData()->HasArray(names::Colors))) {
    throw VolumeError();
  }
  if (dimension < 2 && !allowed) {
    throw Error("The input has points or lines but no surface. Apply Delaunay 2D first, or use "
                "Point Cloud Lighting.");
  }
  return dimension != 2;
}

vtkSmartPointer<vtkDataArray> Magnitudes(Field vectors, Index count) {
  auto array = NewArray("", VTK_DOUBLE, 1, count);
  auto* lengths = static_cast<double*>(array->GetVoidPointer(0));
  for (Index id = 0; id < count; ++id) {
    double squares = 0;
    for (vectors.component = 0; vectors.component < vectors.components; ++vectors.component) {
      squares += vectors.At(id) * vectors.At(id);
    }
    lengths[id] = std::sqrt(squares);
  }
  return array;
}

} // namespace

const char* const CurvedCubeMessage =
    "The dataset is a 3-D volume on a curvilinear grid. Step through its layers with Hillshade "
    "Layer, or take one with Extract Subset.";

ArrayChoice ArrayChoice::FromProperty(int association, const char* name) {
  const bool named = name && std::string_view(name) != names::DefaultArray;
  return {named ? name : "", association == vtkDataObject::FIELD_ASSOCIATION_CELLS};
}

std::string FieldText(vtkDataObject* data, const std::string& name, Index index) {
  auto* texts = vtkStringArray::SafeDownCast(data->GetFieldData()->GetAbstractArray(name.c_str()));
  return texts && index < texts->GetNumberOfValues() ? std::string(texts->GetValue(index)) : "";
}

std::string CrsText(vtkDataObject* data) {
  const std::string wkt = FieldText(data, names::Crs);
  return wkt.empty() ? FieldText(data, names::Projection) : wkt;
}

Block::Block(vtkDataSet* input, const InputSelection& selection)
    : source(vtk::TakeSmartPointer(input->NewInstance())), nodes(source), notes(selection.notes) {
  source->ShallowCopy(input);
  const FoundArray found = selection.elevation.name.empty() ? DefaultArray(source, Suits::Heights)
                                                            : Named(source, selection.elevation);
  elevation = ChoiceOf(found);
  if (found.array && found.array->GetNumberOfComponents() != 1) {
    throw Error("The array '" + elevation.name + "' has " +
                std::to_string(found.array->GetNumberOfComponents()) +
                " components. Choose a scalar array as Elevation, or apply Extract Component.");
  }
  if (found.onCells && BoxOf(source)) {
    nodes = GridOfCellCenters(source);
  }
  const auto extent = BoxOf(nodes);
  const bool cloud = !extent && IsCloud(nodes, selection.heightsOptional);
  if (extent && extent->IsVolume() && !selection.slice) {
    throw nodes->IsA("vtkStructuredGrid") ? Error(CurvedCubeMessage) : VolumeError();
  }
  hidden = HiddenPoints(nodes);

  const bool needsPoints = selection.ground.heightFrom == HeightFrom::Points ||
                           selection.ground.coordinates == Coordinates::Geocentric;
  if (!needsPoints || selection.slice) {
    grid = LatticeOf(nodes, selection.slice, orientation, layout);
  }
  if (!grid && selection.slice) {
    throw Error("The cube's layers are tilted. Apply Resample To Image first.");
  }
  if (grid && !found.array && !selection.heightsOptional) {
    throw Error(NoHeightsMessage);
  }

  ReadGeoreference();

  std::vector<double> noData = ReaderNoData(elevation.name);
  noData.insert(noData.end(), selection.ground.noData.begin(), selection.ground.noData.end());
  const Field heights = found.array ? Adapt(found.array, found.onCells, 0, noData) : Field();
  if (grid) {
    grid->heights = heights ? heights : LevelGround();
  } else if (cloud) {
    if (declared.coordinates != Coordinates::Geographic) {
      declared = {}; // its z is in the unit of x and y
    }
    MakeCloud(heights);
  } else {
    MakeMesh(heights);
    if (!found.array && !noData.empty()) {
      HidePointsAt(noData);
    }
    if (found.onCells && nodes == source) {
      Field& own = cellFields[{elevation.name, 0}] = FieldOf(found.array);
      own.noData = noData;
    }
  }
}

Block::Block(vtkDataSet* input)
    : source(vtk::TakeSmartPointer(input->NewInstance())), nodes(source) {
  source->ShallowCopy(input);
  hidden = HiddenPoints(nodes);
  const FoundArray found = DefaultArray(source, Suits::Heights);
  elevation = ChoiceOf(found);
  MakeCloud(found.array ? Adapt(found.array, found.onCells, 0, ReaderNoData(elevation.name))
                        : Field());
}

std::vector<double> Block::ReaderNoData(const std::string& array) const {
  if (notes && notes->variables.count(array) > 0) {
    return notes->variables.at(array).noData;
  }
  // ParaView's GDAL reader lists a value per band, and names the bands "Band 1" and so on.
  auto* perBand = source->GetFieldData()->GetArray(names::NoData);
  if (!perBand || perBand->GetNumberOfTuples() == 0) {
    return {};
  }
  const long band = array.rfind("Band ", 0) == 0 ? std::strtol(array.c_str() + 5, nullptr, 10) : 1;
  return {perBand->GetTuple1(std::clamp<vtkIdType>(band - 1, 0, perBand->GetNumberOfTuples() - 1))};
}

void Block::ReadGeoreference() {
  const bool noted = grid && notes && notes->variables.count(elevation.name) > 0;
  for (int axis = 0; axis < 3; ++axis) {
    axisNames[axis] = noted ? notes->variables.at(elevation.name).axisNames[axis]
                            : FieldText(source, names::AxisNames, axis);
    axisUnits[axis] = noted ? notes->variables.at(elevation.name).axisUnits[axis]
                            : FieldText(source, names::AxisUnits, axis);
  }
  const std::string unit = FieldText(source, names::UnitsOf(elevation.name));
  holdsOtherQuantity = !unit.empty() && MetersIn(unit) == 0;
  holdsDepths = FieldText(source, names::PositiveOf(elevation.name)) == "down" ||
                (notes && notes->variables.count(elevation.name) > 0 &&
                 notes->variables.at(elevation.name).isDepth);
  // A vertical slice of a map has none of the map's projection.
  const bool onMap = !grid || orientation.frame.upAxis == 2;
  const std::string proj = FieldText(source, names::Projection);
  declared = ParseGeoreference(!onMap         ? ""
                               : proj.empty() ? CrsText(source)
                                              : proj,
                               onMap ? axisUnits[0] : "", unit);
}

void Block::MakeCloud(const Field& values) {
  mesh.size = nodes->GetNumberOfPoints();
  mesh.points = Adapt(Keep(PointsOf(nodes)), nodes != source, 0, {});
  mesh.values = values;
}

void Block::HidePointsAt(const std::vector<double>& noData) {
  Field z = mesh.Z();
  z.noData = noData;
  const auto array = NewArray("", VTK_UNSIGNED_CHAR, 1, mesh.size);
  auto* flags = static_cast<std::uint8_t*>(array->GetVoidPointer(0));
  for (Index node = 0; node < mesh.size; ++node) {
    flags[node] = std::isnan(z.At(node)) ? vtkDataSetAttributes::HIDDENPOINT : 0;
  }
  hidden = array;
  mesh.points.flags = flags;
}

void Block::MakeMesh(const Field& heights) {
  MakeCloud(heights);
  static_assert(vtkDataSetAttributes::DUPLICATEPOINT == 1);
  if (vtkUnsignedCharArray* ghosts = nodes->GetPointGhostArray()) {
    mesh.ghosts = ghosts->GetPointer(0);
  }
  if (const auto extent = BoxOf(nodes)) {
    mesh.columns = (*extent)[extent->columns.Size() > 1 ? 0 : 1].Size();
  } else {
    mesh.polygons = PolygonsOf(nodes);
  }
}

void Block::BecomeMesh() {
  Field heights = grid->heights;
  heights.layout = layout = {};
  grid.reset();
  MakeMesh(heights);
}

bool Block::HasArray(const std::string& name) const {
  return source->GetPointData()->GetArray(name.c_str()) ||
         source->GetCellData()->GetArray(name.c_str());
}

Index Block::Size() const {
  return grid ? grid->columns.Size() * grid->rows.Size() : mesh.size;
}

vtkDataArray* Block::Keep(vtkSmartPointer<vtkDataArray> array) const {
  return derived.emplace_back(std::move(array));
}

Field Block::Adapt(vtkDataArray* array, bool onCells, int component,
                   std::vector<double> noData) const {
  Field field = FieldOf(array);
  field.noData = std::move(noData);
  if (component < 0 && field.components > 1 && !field.HoldsColors()) {
    field = FieldOf(Keep(Magnitudes(field, array->GetNumberOfTuples())));
  }
  field.component = std::clamp(component, 0, field.components - 1);
  if (onCells != (nodes != source)) {
    if (vtkUnsignedCharArray* ghosts = onCells ? source->GetCellGhostArray() : nullptr) {
      field.flags = ghosts->GetPointer(0);
      field.hiddenBits = vtkDataSetAttributes::HIDDENCELL;
    }
    field = FieldOf(Keep(Average(source, field, onCells)));
  }
  field.layout = layout;
  field.flags = hidden ? static_cast<const std::uint8_t*>(hidden->GetVoidPointer(0)) : nullptr;
  field.hiddenBits = vtkDataSetAttributes::HIDDENPOINT;
  return field;
}

Field Block::CellField(const ArrayChoice& choice, int component) const {
  const bool isElevation = choice.name.empty() || choice.name == elevation.name;
  const ArrayChoice& wanted = isElevation ? elevation : choice;
  if (grid || mesh.IsCloud() || nodes != source || !HasArray(wanted.name)) {
    return {};
  }
  const FoundArray found = Named(source, wanted);
  Field& field = cellFields[{wanted.name, isElevation ? 0 : component}];
  if (found.onCells && !field) {
    field = FieldOf(found.array);
    field.noData = ReaderNoData(wanted.name);
    if (component < 0 && field.components > 1 && !field.HoldsColors()) {
      field = FieldOf(Keep(Magnitudes(field, found.array->GetNumberOfTuples())));
    }
    field.component = std::clamp(component, 0, field.components - 1);
  }
  return found.onCells ? field : Field();
}

Field Block::FieldNamed(const ArrayChoice& choice, int component) const {
  const FoundArray found = Named(source, choice);
  return Adapt(found.array, found.onCells, component, ReaderNoData(choice.name));
}

} // namespace hillshade
