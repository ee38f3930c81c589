#include "IO/GeoTiff/MapInput.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Block.h"
#include "Bridge/Data/DefaultArray.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Geo/SpatialReference.h"

#include <vtkAlgorithm.h>
#include <vtkCellData.h>
#include <vtkCompositeDataSet.h>
#include <vtkPointData.h>
#include <vtkPointSet.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <set>

namespace hillshade::io {
namespace {

vtkDataArray* ColorsOrDefault(vtkDataSet* data) {
  vtkDataArray* colors = data->GetPointData()->GetArray(names::Colors);
  vtkDataArray* usual = colors ? colors : DefaultArray(data, Suits::AnyNamedArray).array;
  // A mesh often has normals and nothing else.
  const bool vectors =
      usual && usual->GetNumberOfComponents() > 1 && usual->GetDataType() != VTK_UNSIGNED_CHAR;
  return vectors && vtkPointSet::SafeDownCast(data) ? DefaultArray(data, Suits::Heights).array
                                                    : usual;
}

ReaderNotes::Variable NotesOn(vtkAlgorithm* writer, const std::string& name) {
  const auto notes = ReaderNotes::Above(writer, nullptr);
  return notes && notes->variables.count(name) > 0 ? notes->variables.at(name)
                                                   : ReaderNotes::Variable();
}

bool SpellOneCrs(const std::string& one, const std::string& other) {
  const auto first = ParseCrs(one);
  const auto second = ParseCrs(other);
  return first && second && IsSameCrs(*first, *second);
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
  for (const auto& [place, data] : BlocksOf(writer)) {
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
    const auto blocks = BlocksOf(writer);
    vtkDataArray* usual = blocks.empty() ? nullptr : ColorsOrDefault(blocks.begin()->second);
    name = wanted == names::DefaultArray && usual && usual->GetName() ? usual->GetName() : "";
  });
  name = FirstText(name);
  return name.empty() ? wanted : name;
}

PixelType CommonType(vtkAlgorithm* writer, const std::string& name) {
  std::vector<PixelType> mine;
  OnAllRanks([&] {
    for (const auto& [place, data] : BlocksOf(writer)) {
      const Field values = MapSource(writer, data, name).values;
      mine.push_back(values.HoldsColors() ? PixelType::Rgba
                     : values.IsWide()    ? PixelType::Double
                                          : PixelType::Float);
    }
  });
  const std::vector<PixelType> all = GatherRecords(mine, GatherFromRanks);
  const std::set<PixelType> types(all.begin(), all.end());
  if (types.empty()) {
    throw Error("there is no data.");
  }
  if (types.size() > 1 && types.count(PixelType::Rgba) > 0) {
    throw Error("its array holds colours in one piece and numbers in another.");
  }
  return *types.rbegin();
}

} // namespace

std::map<Index, vtkDataSet*> BlocksOf(vtkAlgorithm* writer) {
  std::map<Index, vtkDataSet*> blocks;
  Index place = 0;
  for (vtkDataSet* data :
       vtkCompositeDataSet::GetDataSets(writer->GetInputDataObject(0, 0), true)) {
    if (data && data->GetNumberOfPoints() > 0) {
      blocks[place] = data;
    }
    ++place;
  }
  return blocks;
}

MapSource::MapSource(vtkAlgorithm* writer, vtkDataSet* data, const std::string& name) {
  if (auto* mesh = vtkPointSet::SafeDownCast(data); mesh && name == names::DefaultArray) {
    values = FieldOf(mesh->GetPoints()->GetData());
    values.component = 2;
    return;
  }
  // The colours at the points of an AMR block are only means of those of its cells.
  cells = !data->GetPointData()->GetArray(name.c_str()) ||
          (writer->GetInputDataObject(0, 0)->IsA("vtkUniformGridAMR") &&
           data->GetCellData()->GetArray(name.c_str()));
  vtkDataSetAttributes* arrays =
      data->GetAttributes(cells ? vtkDataObject::CELL : vtkDataObject::POINT);
  vtkDataArray* array = arrays->GetArray(name.c_str());
  if (!array) {
    throw Error("the data has no array named '" + name + "'." +
                (name == names::Shade ? " Turn on GenerateShade in the Hillshade filter." : ""));
  }
  values = array->GetDataType() == VTK_BIT ? Field() : FieldOf(array);
  const Index samples = cells ? data->GetNumberOfCells() : data->GetNumberOfPoints();
  if (!values || array->GetNumberOfTuples() != samples ||
      (values.components != 1 && !values.HoldsColors())) {
    throw Error("the array '" + name +
                "' holds neither one number nor one colour for each sample.");
  }
  if (auto* flags = cells ? data->GetCellGhostArray() : data->GetPointGhostArray()) {
    values.flags = flags->GetPointer(0);
    values.hiddenBits =
        cells ? int{vtkDataSetAttributes::HIDDENCELL} : int{vtkDataSetAttributes::HIDDENPOINT};
  }
  values.noData = NotesOn(writer, name).noData;
  // ParaView's GDAL reader declares this for the band that it read.
  vtkDataArray* noData = data->GetFieldData()->GetArray(names::NoData);
  if (noData && noData->GetNumberOfTuples() > 0 && array == arrays->GetScalars()) {
    values.noData.push_back(noData->GetComponent(0, 0));
  }
}

MapLayout DescribeMap(vtkAlgorithm* writer, const std::string& wanted) {
  MapLayout layout;
  layout.name = NameOfArray(writer, wanted);
  layout.type = CommonType(writer, layout.name);
  layout.crs = CommonText(writer, {names::Crs, names::Projection}, "CRS", SpellOneCrs);
  layout.unit = CommonText(writer, {names::UnitsOf(layout.name)}, "unit", IsSameUnit);
  layout.axisUnit = CommonText(writer, {names::AxisUnits}, "the unit of their axes", IsSameUnit);
  if (layout.axisUnit.empty()) {
    layout.axisUnit = FirstText(NotesOn(writer, layout.name).axisUnits[0]);
  }
  return layout;
}

} // namespace hillshade::io
