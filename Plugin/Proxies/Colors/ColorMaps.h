#pragma once

#include <string>

class vtkSMProxy;

/// Which colour map a filter or a display gets.
namespace hillshade {

/// An annotation of each filter and display that has chosen a map: the array that it chose for.
constexpr const char* ColoredArray = "Hillshade.ColoredArray";

/// That of the array; heights that are in no array have a map too.
std::string MapNameFor(const std::string& array);

/// Whether `consumer` has `map` from one of the functions below, and not from its user.
bool WasChosenFor(vtkSMProxy* consumer, vtkSMProxy* map);

/// The colour map for the array that `consumer`, a filter or a display, colours by. That is
/// ParaView's map for the array, unless it was fitted to another dataset that is still open: then
/// this dataset has its own, named like Elevation_2.
vtkSMProxy* ColorMapFor(vtkSMProxy* consumer, const std::string& array);

/// The same for the terrain under a drape, while `consumer`'s usual map is the drape's.
vtkSMProxy* SecondMapFor(vtkSMProxy* consumer, const std::string& array);

/// `map`, or a copy for `consumer` alone if it was chosen for several and one of them rescales it
/// to each layer.
vtkSMProxy* Uncontested(vtkSMProxy* map, vtkSMProxy* consumer, const std::string& array);

/// Whether `map` is one that ColorMapFor gives for `array`.
bool IsMapOf(vtkSMProxy* map, const std::string& array);

/// Makes a display colour by `map`.
void UseColorMap(vtkSMProxy* display, vtkSMProxy* map);

/// Whether ParaView would rescale `map` to `consumer`'s data, and so recolour other data on show.
bool WouldRecolorOthers(vtkSMProxy* map, vtkSMProxy* consumer);

/// Gives `consumer` a map for `array` that colours no other data, named like Elevation_2.
vtkSMProxy* MoveToOwnMap(vtkSMProxy* consumer, const std::string& array);

} // namespace hillshade
