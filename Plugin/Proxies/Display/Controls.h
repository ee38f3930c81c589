#pragma once

#include "Bridge/Data/MapAxes.h"
#include "vtkHillshadeProxiesModule.h"

#include <string>
#include <vector>

class vtkPVDataInformation;
class vtkSMProperty;
class vtkSMProxy;

/// Which proxy and property a control must set for a display to change.
namespace hillshade {

/// Whether a dataset's display is set to the Hillshade representation.
VTKHILLSHADEPROXIES_EXPORT bool IsHillshadeDisplay(vtkSMProxy* display);

bool IsVisible(vtkSMProxy* display);

/// Whether a Hillshade display shades while it draws.
bool IsLive(vtkSMProxy* display);

/// The part of a dataset's display that is the Hillshade representation.
vtkSMProxy* RepresentationOf(vtkSMProxy* display);

/// The Hillshade display of `source`, in the active view if it has several; null for none.
vtkSMProxy* HillshadeDisplayOf(vtkSMProxy* source);
/// Whether it is lifted, on a plane or on a globe.
bool IsRelief(vtkSMProxy* display);

/// ParaView 5.13 renamed a display's Position.
const char* TranslationName(vtkSMProxy* display);

/// The displays of a view, hidden ones included.
std::vector<vtkSMProxy*> DisplaysIn(vtkSMProxy* view);

/// The view that holds a display; null until it has been added to one.
vtkSMProxy* ViewOf(vtkSMProxy* display);

/// The axes of a Hillshade display's data, as of its last update. Given its view, a hidden display
/// that has never been updated is updated first.
MapAxes AxesOf(vtkSMProxy* display, vtkSMProxy* view = nullptr);

/// What shades a Hillshade display: itself when Live, its filter when Baked. Null if the colours
/// were baked elsewhere and read from a file.
VTKHILLSHADEPROXIES_EXPORT vtkSMProxy* ShaderOf(vtkSMProxy* display);

/// What chooses the layer that a display or a filter shows; null if there is no cube.
VTKHILLSHADEPROXIES_EXPORT vtkSMProxy* LayerChooserOf(vtkSMProxy* proxy);

/// A filter's property `name` is called Hillshade`name` on a display.
VTKHILLSHADEPROXIES_EXPORT std::string ShadingName(vtkSMProxy* proxy, const std::string& name);

/// Null if the proxy has no such property.
VTKHILLSHADEPROXIES_EXPORT vtkSMProperty* ShadingProperty(vtkSMProxy* proxy,
                                                          const std::string& name);

/// Of the input of a display or a filter.
VTKHILLSHADEPROXIES_EXPORT vtkPVDataInformation* DataOf(vtkSMProxy* display);

/// Whether a display's colours go through its colour map, unlike those of imagery or plain relief.
VTKHILLSHADEPROXIES_EXPORT bool MapsAnArray(vtkSMProxy* display);

} // namespace hillshade
