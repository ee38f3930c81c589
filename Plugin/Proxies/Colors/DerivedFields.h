#pragma once

#include "Bridge/Data/DataSummary.h"

class vtkSMProxy;

namespace hillshade {

/// An annotation of a filter or a display while it colours by slope, a drape or a texture: the name
/// of those values, which is empty for an image.
constexpr const char* DerivedArray = "Hillshade.OverlayArray";

/// The source that a filter or a display drapes, if any.
vtkSMProxy* DrapeOf(vtkSMProxy* proxy);

/// The name that it was given for the drape's array, which may be one of the terrain's own.
std::string DrapeArrayOf(vtkSMProxy* proxy);

/// A display's texture, if its input has texture coordinates.
vtkSMProxy* TextureOf(vtkSMProxy* display);

/// Whether a display is asked to colour by slope, a drape or a texture.
bool WantsDerivedField(vtkSMProxy* display);
void RemoveDerivedField(vtkSMProxy* display);

/// Notes whether `consumer` has a derived field now. When one starts, the array that `consumer`
/// coloured and the map in `mapProperty` are set aside. When it ends they are put back, in the
/// ColoredArray annotation and in that property, and the result is true.
bool FollowDerivedField(vtkSMProxy* consumer, const char* mapProperty, const DataSummary& data);

/// The array and the map that `consumer` goes back to when its derived field ends, if any.
void SetAside(vtkSMProxy* consumer, const char* array, vtkSMProxy* map);
std::string ArraySetAside(vtkSMProxy* consumer);
vtkSMProxy* MapSetAside(vtkSMProxy* consumer);

/// The array whose colours a filter bakes.
ArrayChoice BakedArray(vtkSMProxy* filter);

} // namespace hillshade
