#pragma once

#include <vtkDataObject.h>
#include <vtkFieldData.h>
#include <vtkNew.h>
#include <vtkStringArray.h>

#include <algorithm>
#include <string>
#include <vector>

namespace hillshade {

/// Adds an array to the field data, unless all its texts are empty.
inline void AddFieldTexts(vtkDataObject* output, const std::string& name,
                          const std::vector<std::string>& texts) {
  if (std::all_of(texts.begin(), texts.end(), [](const auto& text) { return text.empty(); })) {
    return;
  }
  const vtkNew<vtkStringArray> array;
  array->SetName(name.c_str());
  for (const std::string& text : texts) {
    array->InsertNextValue(text);
  }
  output->GetFieldData()->AddArray(array);
}

/// Sets an array of one text, or removes it if that is empty.
inline void SetFieldText(vtkDataObject* data, const std::string& name, const std::string& text) {
  data->GetFieldData()->RemoveArray(name.c_str());
  AddFieldTexts(data, name, {text});
}

} // namespace hillshade
