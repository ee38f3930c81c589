#pragma once

#include <string>

class vtkSMProxy;

/// The title, the numbers and the size that a legend has while it explains terrain.
namespace hillshade {

/// `legend` may be null.
bool IsTailored(vtkSMProxy* legend);

std::string TitleOf(const std::string& array, const std::string& unit);

/// Sets a scalar bar up for terrain. Without a title, it keeps its own.
void Tailor(vtkSMProxy* legend, vtkSMProxy* map, const std::string& title);

/// Makes room for two along one edge, unless the user has chosen the length.
void ShortenLegend(vtkSMProxy* legend);

/// Undoes Tailor on the scalar bars of `map`, except for what the user has changed since.
void ReleaseLegends(vtkSMProxy* map, vtkSMProxy* last);

/// Undoes ReleaseLegends, if `consumer` is the filter or display that left `map` last.
void ReclaimLegends(vtkSMProxy* map, vtkSMProxy* consumer);

} // namespace hillshade
