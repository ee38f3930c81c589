#include "vtkSMArrayShaderProxy.h"

#include "Bridge/Data/DataSummary.h"
#include "Plugin/Proxies/Colors/Presets.h"

#include <vtkClientServerStream.h>
#include <vtkDiscretizableColorTransferFunction.h>
#include <vtkObjectFactory.h>
#include <vtkSMPropertyHelper.h>

using namespace hillshade;

vtkStandardNewMacro(vtkSMArrayShaderProxy);

void vtkSMArrayShaderProxy::UpdateVTKObjects() {
  this->Superclass::UpdateVTKObjects();
  if (vtkSMPropertyHelper(this, "ColorMap").GetNumberOfElements() > 0) {
    return;
  }
  const auto call = [this](const char* method, const auto&... arguments) -> decltype(auto) {
    vtkClientServerStream stream;
    stream << vtkClientServerStream::Invoke << VTKOBJECT(this) << method;
    (stream << ... << arguments) << vtkClientServerStream::End;
    this->ExecuteStream(stream);
    return this->GetLastResult();
  };
  call("Summarize");
  std::string summary;
  call("GetDataSummary").GetArgument(0, 0, &summary);
  const vtkSMPropertyHelper numbers(this, "Numbers");
  bool positiveDown = false;
  for (unsigned index = 0; index < numbers.GetNumberOfElements(); index += 2) {
    if (std::string_view(numbers.GetAsString(index)) == "PositiveDown") {
      positiveDown = std::string_view(numbers.GetAsString(index + 1)) != "0";
    }
  }
  std::vector<double> stops = PresetFor(DataSummary::FromText(summary), positiveDown);
  const vtkNew<vtkDiscretizableColorTransferFunction> map;
  map->FillFromDataPointer(static_cast<int>(stops.size() / 4), stops.data());
  call("SetColorMap", static_cast<vtkObjectBase*>(map));
}
