#pragma once

#include "Core/Color/ColorScale.h"
#include "Plugin/Proxies/Colors/SecondLegend.h"

#include <vtkSMProxy.h>
#include <vtkScalarBarActor.h>
#include <vtkScalarsToColors.h>
#include <vtkSmartPointer.h>
#include <vtkWeakPointer.h>

namespace hillshade {

/// Null unless the display is coloured by an array.
vtkSMProxy* MapOf(vtkSMProxy* display);
/// These three take null for a map or a scalar bar.
vtkSMProxy* BarOf(vtkSMProxy* map, vtkSMProxy* view);
bool IsOnShow(vtkSMProxy* legend);
bool IsTailored(vtkSMProxy* legend);
void SetOnShow(vtkSMProxy* legend, bool shown);

std::string TitleOf(const std::string& array, const std::string& unit);
/// Sets a scalar bar up for terrain. Without a title, it keeps its own.
void Tailor(vtkSMProxy* legend, vtkSMProxy* map, const std::string& title);
/// Makes room for two along one edge, unless the user has chosen the length.
void ShortenLegend(vtkSMProxy* legend);

/// Shows the display's scalar bar, with the unit in its title and plain numbers at its ends.
void ShowLegend(vtkSMProxy* display, vtkSMProxy* view);

/// Undoes ShowLegend on the scalar bars of `map`, except for what the user has changed since.
void ReleaseLegends(vtkSMProxy* map, vtkSMProxy* last);

/// Undoes ReleaseLegends, if `consumer` is the filter or display that left `map` last.
void ReclaimLegends(vtkSMProxy* map, vtkSMProxy* consumer);

/// The bands and the equalisation of a filter or a Hillshade representation, as of its last update.
/// `prefix` starts the names of its properties.
ColorScale ScaleOf(vtkSMProxy* proxy, const std::string& prefix);

/// Makes the scalar bar of a display's colour map show banded or equalised colours. Only the bar's
/// actor on the client is changed, so the map, state files and the undo stack never see them.
/// It also shows the scalar bar of the terrain under a drape.
class Legend {
public:
  Legend() = default;
  Legend(const Legend&) = delete;
  Legend& operator=(const Legend&) = delete;
  ~Legend() { RestoreColors(); }

  /// Before each render.
  void Show(vtkSMProxy* display, vtkSMProxy* view, const ColorScale& scale);
  void Restore();

private:
  void RestoreColors();

  SecondLegend second;
  vtkWeakPointer<vtkScalarBarActor> bar;
  vtkWeakPointer<vtkScalarsToColors> original;
  vtkSmartPointer<vtkScalarsToColors> shown;
};

/// ParaView adds "Magnitude" to the title of an array that it has not seen yet, as a derived
/// field's is.
void DropComponentTitle(vtkSMProxy* display, vtkSMProxy* view);

/// Lives while a display's colouring is changed for the user. If the old map's scalar bar was on
/// show, the new map's takes its place, now or when the display next has a map.
class LegendHandover {
public:
  explicit LegendHandover(vtkSMProxy* changing);
  LegendHandover(const LegendHandover&) = delete;
  LegendHandover& operator=(const LegendHandover&) = delete;
  ~LegendHandover();

private:
  vtkSMProxy* display;
  vtkSmartPointer<vtkSMProxy> before;
};

} // namespace hillshade
