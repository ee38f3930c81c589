#include "IO/Vector/Attributes.h"

#include "Bridge/Placing/RecordReader.h"

#include <vtkDoubleArray.h>
#include <vtkFieldData.h>
#include <vtkStringArray.h>
#include <vtkTypeInt64Array.h>

namespace hillshade::io {
namespace {

template <class Array, class Value>
void AddColumn(const std::string& name, const std::vector<Value>& values, const Value& unset,
               const std::vector<Index>& rows, vtkFieldData* arrays) {
  const vtkNew<Array> array;
  array->SetName(name.c_str());
  array->SetNumberOfValues(static_cast<Index>(rows.size()));
  std::transform(rows.begin(), rows.end(), array->GetPointer(0), [&](Index row) {
    return row < static_cast<Index>(values.size()) ? values[row] : unset;
  });
  arrays->AddArray(array);
}

} // namespace

AttributeTable::AttributeTable(const std::vector<OGRLayer*>& layers, std::string encoding)
    : textEncoding(std::move(encoding)) {
  std::map<std::string, std::size_t> byName;
  for (OGRLayer* layer : layers) {
    OGRFeatureDefn* fields = layer->GetLayerDefn();
    for (int index = 0; index < fields->GetFieldCount(); ++index) {
      const OGRFieldDefn* field = fields->GetFieldDefn(index);
      const std::string name = AsUtf8(field->GetNameRef(), textEncoding);
      const auto [entry, isNew] = byName.try_emplace(name, columns.size());
      Column& column = isNew ? columns.emplace_back(Column{name}) : columns[entry->second];
      const bool isWhole = field->GetType() == OFTInteger || field->GetType() == OFTInteger64;
      column.isWhole = column.isWhole && isWhole;
      column.isText = column.isText || !(isWhole || field->GetType() == OFTReal);
      places[layer].push_back(entry->second);
    }
  }
}

Index AttributeTable::Add(OGRLayer* layer, const OGRFeature& feature) {
  int field = -1;
  for (const std::size_t place : places[layer]) {
    Column& column = columns[place];
    if (!feature.IsFieldSetAndNotNull(++field)) {
      continue;
    }
    ++column.setCount;
    if (column.isText) {
      const std::string text = feature.GetFieldAsString(field);
      column.texts.resize(rowCount);
      recoded = column.texts.emplace_back(AsUtf8(text, textEncoding)) != text || recoded;
    } else {
      column.numbers.resize(rowCount, Missing);
      column.numbers.push_back(feature.GetFieldAsDouble(field));
    }
    if (column.isWhole) {
      column.wholes.resize(rowCount);
      column.wholes.push_back(feature.GetFieldAsInteger64(field));
    }
  }
  return rowCount++;
}

void AttributeTable::AddArrays(const std::vector<Index>& rows, vtkFieldData* arrays) const {
  for (const Column& column : columns) {
    if (column.setCount == 0) {
      continue;
    }
    if (column.isText) {
      AddColumn<vtkStringArray>(column.name, column.texts, {}, rows, arrays);
    } else if (column.isWhole && column.setCount == rowCount) {
      AddColumn<vtkTypeInt64Array>(column.name, column.wholes, {}, rows, arrays);
    } else {
      AddColumn<vtkDoubleArray>(column.name, column.numbers, double{Missing}, rows, arrays);
    }
  }
}

} // namespace hillshade::io
