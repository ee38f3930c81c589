#pragma once

#include "Core/Color/ColorScale.h"
#include "Plugin/Proxies/Colors/SecondLegend.h"

#include <vtkScalarBarActor.h>
#include <vtkScalarsToColors.h>
#include <vtkSmartPointer.h>
#include <vtkTextProperty.h>
#include <vtkWeakPointer.h>

#include <vector>

namespace hillshade {

/// The bands and the equalisation of a filter or a Hillshade representation, as of its last update.
ColorScale ScaleOf(vtkSMProxy* shader);

/// Suits the legends of a frame to a display: they get its banded or equalised colours, and dark
/// text on its sky. Only their actors on the client are changed, so maps, state files and the undo
/// stack never see that. It also shows the legend of the terrain under a drape.
class LegendPainter {
public:
  LegendPainter() = default;
  LegendPainter(const LegendPainter&) = delete;
  LegendPainter& operator=(const LegendPainter&) = delete;
  ~LegendPainter() { RestoreActors(); }

  /// Before each render.
  void Show(vtkSMProxy* display, vtkSMProxy* view, const ColorScale& scale);
  void Restore();

private:
  void DarkenWhiteText(vtkSMProxy* view);
  void RestoreActors();

  SecondLegend second;
  vtkWeakPointer<vtkScalarBarActor> bar;
  vtkWeakPointer<vtkScalarsToColors> original;
  vtkSmartPointer<vtkScalarsToColors> shown;
  std::vector<vtkSmartPointer<vtkTextProperty>> darkened;
};

} // namespace hillshade
