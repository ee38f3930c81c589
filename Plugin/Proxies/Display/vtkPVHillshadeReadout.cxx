#include "vtkPVHillshadeReadout.h"

#include "Bridge/Data/DefaultArray.h"
#include "Bridge/Data/Extents.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/Terrain.h"
#include "Bridge/Pipeline/LevelReader.h"
#include "Bridge/Pipeline/Upstream.h"
#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkAlgorithm.h>
#include <vtkClientServerStream.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMultiProcessStream.h>
#include <vtkObjectFactory.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkPVSession.h>
#include <vtkProcessModule.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMSourceProxy.h>
#include <vtkStructuredData.h>

#include <charconv>

using namespace hillshade;

namespace {

std::string LengthSymbol(double meters, const std::string& otherwise) {
  const bool feet = std::abs(meters - 0.3048) < 1e-5;
  return meters == 1 ? "m" : meters == 1000 ? "km" : feet ? "ft" : otherwise;
}

std::string Symbol(const std::string& unit) {
  const bool angle =
      unit == "degree" || unit == "degrees" || unit == "degrees_east" || unit == "degrees_north";
  return angle ? "°" : LengthSymbol(MetersIn(unit), unit);
}

/// ParaView's GDAL reader gives only the CRS.
std::string AxisUnit(vtkDataSet* data, Index axis) {
  const std::string unit = FieldText(data, names::AxisUnits, axis);
  if (!unit.empty() || axis == 2) {
    return Symbol(unit);
  }
  const Georeference crs = ParseGeoreference(FieldText(data, names::Projection), "", "");
  return crs.coordinates == Coordinates::Geographic ? "°" : LengthSymbol(crs.metersPerUnit, "");
}

/// Such as "Elevation = 12 m", with no-break spaces so that it stays on one line.
std::string Quantity(const std::string& name, const std::string& number, const std::string& unit) {
  return name + "\u00a0=\u00a0" + number + (unit.empty() || unit == "°" ? "" : "\u00a0") + unit;
}

/// `format` is the rest of std::to_chars's arguments.
template <class Number, class... Format>
std::string Digits(Number number, Format... format) {
  std::array<char, 64> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), number, format...).ptr};
}

/// The fewest digits that tell a value from its neighbours in the array's own type.
std::string ExactValue(vtkDataArray* array, vtkIdType node) {
  std::string text;
  for (int component = 0; component < array->GetNumberOfComponents(); ++component) {
    const double value = array->GetComponent(node, component);
    const double size = std::abs(value);
    const auto format = size == 0 || (size > 1e-4 && size < 1e15) ? std::chars_format::fixed
                                                                  : std::chars_format::general;
    text += component > 0 ? ", " : "";
    text += array->GetDataType() == VTK_FLOAT ? Digits(static_cast<float>(value), format)
                                              : Digits(value, format);
  }
  return text;
}

/// As the shading does, this takes undeclared heights to be in the unit of x and y.
std::string UnitOf(vtkDataSet* data, const std::string& array, const std::string& heightUnit) {
  std::string unit = heightUnit.empty() ? FieldText(data, names::UnitsOf(array)) : heightUnit;
  if (unit.empty() && array == "Elevation") {
    unit = AxisUnit(data, 0);
    return unit == "°" ? "m" : unit;
  }
  return Symbol(unit);
}

/// `shown` is the name of the drape's array, with a prefix if the terrain has one like it.
std::string UnitOfDrape(vtkSMProxy* shader, const std::string& shown) {
  const vtkSMPropertyHelper drape(ShadingProperty(shader, "Drape"));
  vtkPVDataInformation* data =
      vtkSMSourceProxy::SafeDownCast(drape.GetAsProxy())->GetDataInformation(drape.GetOutputPort());
  constexpr std::string_view prefix = "draped_";
  const std::string array = shown.substr(shown.rfind(prefix, 0) == 0 ? prefix.size() : 0);
  vtkPVArrayInformation* unit =
      data->GetArrayInformation(names::UnitsOf(array).c_str(), vtkDataObject::FIELD);
  return unit && unit->GetNumberOfStringValues() > 0 ? Symbol(unit->GetStringValue(0)) : "";
}

std::string HeightsOf(vtkDataSet* data, const std::string& chosen) {
  vtkDataArray* usual = DefaultArray(data, Suits::Heights).array;
  return chosen.empty() && usual && usual->GetName() ? usual->GetName() : chosen;
}

/// A selection numbers the nodes of a whole cube, of which `held` may be one layer. Negative if the
/// node is not in it.
vtkIdType NodeInLayer(vtkIdType node, Box held, const Box& whole, int axis, bool onCells) {
  Box numbered = held;
  numbered[axis] = whole[axis];
  if (onCells) {
    held = held.Cells();
    numbered = numbered.Cells();
  }
  int place[3];
  vtkStructuredData::ComputePointStructuredCoordsForExtent(node, ToExtent(numbered).data(), place);
  return held[axis].Holds(place[axis]) ? held.At(place[0], place[1], place[2]) : -1;
}

std::string PositionOf(vtkDataSet* data, vtkIdType node, bool onCells, bool isCube) {
  double point[3];
  if (onCells) {
    double box[6];
    data->GetCellBounds(node, box);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      point[axis] = Interval{box[2 * axis], box[2 * axis + 1]}.Middle();
    }
  } else {
    data->GetPoint(node, point);
  }
  std::string text;
  for (Index axis = 0; axis < 3; ++axis) {
    if (isCube || data->GetBounds()[2 * axis] < data->GetBounds()[2 * axis + 1]) {
      const std::string name = FieldText(data, names::AxisNames, axis);
      const std::string unit = AxisUnit(data, axis);
      text += text.empty() ? "" : ",  ";
      text += Quantity(name.empty() ? std::string(1, "xyz"[axis]) : name,
                       Digits(point[axis], std::chars_format::general, unit == "°" ? 8 : 9), unit);
    }
  }
  return text;
}

} // namespace

vtkStandardNewMacro(vtkPVHillshadeReadout);

bool vtkPVHillshadeReadout::NodesAreCells(vtkSMProxy* display) {
  const ArrayChoice heights = GetArray(display, "HillshadeElevation");
  return (heights.name.empty() ? GetArray(display, "ColorArrayName") : heights).onCells;
}

std::string vtkPVHillshadeReadout::Describe(vtkSMProxy* display, int rank, unsigned int block,
                                            vtkIdType node) {
  const vtkNew<vtkPVHillshadeReadout> question;
  question->Rank = std::max(rank, 0);
  question->Block = block;
  question->Node = node;
  question->Colors = GetArray(display, "ColorArrayName").name;
  return question->Ask(display);
}

std::string vtkPVHillshadeReadout::UnitOfArray(vtkSMProxy* display, const std::string& array) {
  vtkSMProxy* shader = ShaderOf(display);
  if (shader && DrapeOf(shader) && shader->HasAnnotation(DerivedArray) &&
      array == shader->GetAnnotation(DerivedArray)) {
    return UnitOfDrape(shader, array);
  }
  const vtkNew<vtkPVHillshadeReadout> question;
  question->Colors = array;
  return question->Ask(display);
}

std::string vtkPVHillshadeReadout::Ask(vtkSMProxy* display) {
  this->OnCells = NodesAreCells(display);
  this->Axis = vtkSMPropertyHelper(display, "HillshadeAxis").GetAsInt();
  this->Elevation = GetArray(display, "HillshadeElevation").name;
  const vtkSMPropertyHelper unit(display, "HillshadeHeightUnit");
  this->HeightUnit = unit.GetAsInt() ? unit.GetAsString() : "";
  RepresentationOf(display)->GatherInformation(this, vtkPVSession::DATA_SERVER);
  return this->Answer;
}

void vtkPVHillshadeReadout::CopyFromObject(vtkObject* representation) try {
  auto* algorithm = vtkAlgorithm::SafeDownCast(representation);
  if (!algorithm || algorithm->GetNumberOfInputConnections(0) == 0) {
    return;
  }
  vtkDataObject* input = algorithm->GetInputDataObject(0, 0);
  auto* blocks = vtkCompositeDataSet::SafeDownCast(input);
  const auto datasets = DatasetsOf(input);
  vtkDataSet* data = datasets.empty() ? nullptr : datasets.front();
  if (blocks && this->Node >= 0) {
    data = vtkDataSet::SafeDownCast(blocks->GetDataSet(this->Block));
  }
  // The ids on a large file are those of its whole grid, whatever the level in view.
  vtkIdType picked = this->Node;
  vtkSmartPointer<vtkImageData> around;
  if (const auto levels = Upstream(algorithm).Levels(); levels && picked >= 0) {
    const Box all = levels->ShapeOf(0).nodes;
    const Index column = picked % all.columns.Size();
    const Index row = picked / all.columns.Size();
    if (!all.Holds(column, row)) {
      return;
    }
    const Box nodes = Box{{0, 1}, {0, 1}}.Moved(column, row).Grown(1) & all;
    data = around = levels->Read(0, nodes);
    picked = nodes.At(column, row);
  }
  if (!data) {
    return;
  }
  const int association = this->OnCells ? vtkDataObject::CELL : vtkDataObject::POINT;
  vtkDataSetAttributes* arrays = data->GetAttributes(association);
  const std::string heights = HeightsOf(data, this->Elevation);
  const auto unitOf = [&](const std::string& array) {
    return UnitOf(data, array, array == heights ? this->HeightUnit : "");
  };
  if (this->Node < 0) {
    this->Answer = unitOf(this->Colors);
    return;
  }

  const Box whole = WholeBox(algorithm->GetInputInformation());
  const auto held = BoxOf(data);
  const bool isCube = !blocks && held && whole.IsVolume();
  const vtkIdType node =
      isCube ? NodeInLayer(this->Node, *held, whole, this->Axis, this->OnCells) : picked;
  if (this->Rank != vtkProcessModule::GetProcessModule()->GetPartitionId() || node < 0 ||
      node >= data->GetNumberOfElements(association)) {
    return;
  }
  this->Answer = PositionOf(data, node, this->OnCells, isCube);
  for (const std::string& name : {heights, this->Colors == heights ? "" : this->Colors}) {
    if (vtkDataArray* array = arrays->GetArray(name.c_str())) {
      this->Answer += '\n' + Quantity(name, ExactValue(array, node), unitOf(name));
    }
  }
} catch (const std::exception& error) {
  this->Answer = error.what();
}

void vtkPVHillshadeReadout::AddInformation(vtkPVInformation* other) {
  if (this->Answer.empty()) {
    this->Answer = SafeDownCast(other)->Answer;
  }
}

void vtkPVHillshadeReadout::CopyToStream(vtkClientServerStream* stream) {
  stream->Reset();
  *stream << vtkClientServerStream::Reply << this->Answer << vtkClientServerStream::End;
}

void vtkPVHillshadeReadout::CopyFromStream(const vtkClientServerStream* stream) {
  stream->GetArgument(0, 0, &this->Answer);
}

void vtkPVHillshadeReadout::CopyParametersToStream(vtkMultiProcessStream& stream) {
  stream << this->Rank << this->Block << this->Node << this->OnCells << this->Axis
         << this->Elevation << this->Colors << this->HeightUnit;
}

void vtkPVHillshadeReadout::CopyParametersFromStream(vtkMultiProcessStream& stream) {
  stream >> this->Rank >> this->Block >> this->Node >> this->OnCells >> this->Axis >>
      this->Elevation >> this->Colors >> this->HeightUnit;
}
