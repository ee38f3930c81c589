#include "vtkSMStreamingWriterProxy.h"

#include "Bridge/Data/FieldNames.h"
#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkObjectFactory.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMPropertyIterator.h>
#include <vtkSMSessionProxyManager.h>

using namespace hillshade;

namespace {

/// A Hillshade filter with all the settings of a Live display. It is not registered, so it chooses
/// and fits nothing, and is no part of the user's pipeline.
vtkSmartPointer<vtkSMProxy> FilterLike(vtkSMProxy* display) {
  auto filter =
      vtk::TakeSmartPointer(display->GetSessionProxyManager()->NewProxy("filters", "Hillshade"));
  const auto property = vtk::TakeSmartPointer(filter->NewPropertyIterator());
  for (property->Begin(); !property->IsAtEnd(); property->Next()) {
    vtkSMProperty* shown = ShadingProperty(display, property->GetKey());
    if (shown && !shown->GetInformationOnly()) {
      property->GetProperty()->Copy(shown);
    }
  }
  filter->GetProperty("Input")->Copy(display->GetProperty("Input"));
  const bool isDerived = display->HasAnnotation(DerivedArray);
  const ArrayChoice colors =
      GetArray(display, isDerived ? "HillshadeTerrainColorArray" : "ColorArrayName");
  SetArray(filter, "ColorArray", colors);
  if (isDerived || !colors.name.empty() || AxesOf(display).hasOwnShape) {
    filter->GetProperty("ColorMap")->Copy(display->GetProperty("LookupTable"));
  }
  return filter;
}

} // namespace

vtkStandardNewMacro(vtkSMStreamingWriterProxy);

void vtkSMStreamingWriterProxy::UpdatePipeline() {
  this->Write([this] { this->Superclass::UpdatePipeline(); });
}

void vtkSMStreamingWriterProxy::UpdatePipeline(double time) {
  this->Write([this, time] { this->Superclass::UpdatePipeline(time); });
}

void vtkSMStreamingWriterProxy::Write(const std::function<void()>& writeInput) {
  if (vtkSMPropertyHelper(this, "ShadedRelief").GetAsInt() == 0 || !InputOf(this)) {
    writeInput();
    return;
  }
  vtkSMProxy* display = HillshadeDisplayOf(InputOf(this));
  if (!display || (TextureOf(display) && !DrapeOf(display))) {
    vtkErrorMacro("ShadedRelief saves what a Hillshade display without a Texture shows, and this "
                  "source has none. Show it so, or save a Hillshade filter.");
    return;
  }
  if (!IsLive(display)) {
    writeInput(); // it has those colours already
    return;
  }
  const auto filter = FilterLike(display);
  const std::string array = vtkSMPropertyHelper(this, "Array").GetAsString();
  vtkSMPropertyHelper(filter, "GenerateShade")
      .Set(vtkSMPropertyHelper(this, "GreyBits").GetAsInt() != 0 || array == names::Shade ||
           array == names::Shadow);
  filter->UpdateVTKObjects();

  vtkSMPropertyHelper input(this, "Input");
  const vtkSmartPointer source = input.GetAsProxy();
  const unsigned port = input.GetOutputPort();
  input.Set(filter, 0);
  this->UpdateVTKObjects();
  writeInput();
  input.Set(source, port);
  this->UpdateVTKObjects();
}
