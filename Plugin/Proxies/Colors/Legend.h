#pragma once

#include <vtkSMProxy.h>
#include <vtkSmartPointer.h>

namespace hillshade {

/// Null unless the display is coloured by an array.
vtkSMProxy* MapOf(vtkSMProxy* display);
/// These two take null for a map or a scalar bar.
vtkSMProxy* BarOf(vtkSMProxy* map, vtkSMProxy* view);
bool IsOnShow(vtkSMProxy* legend);
void SetOnShow(vtkSMProxy* legend, bool shown);

/// Shows the display's scalar bar, with the unit in its title and plain numbers at its ends.
void ShowLegend(vtkSMProxy* display, vtkSMProxy* view);

/// ParaView adds "Magnitude" to the title of an array that it has not seen yet, as a derived
/// field's is.
void DropComponentTitle(vtkSMProxy* display, vtkSMProxy* view);

/// Hides the display's legend while its style has colours of its own. Returns whether its legends
/// are to be seen, even if it is draped with an image, which has none.
bool FollowStyle(vtkSMProxy* display, vtkSMProxy* view);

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
