#include "Plugin/Proxies/Colors/FitKeeper.h"

#include "Plugin/Proxies/Colors/MapStops.h"

#include <vtkCommand.h>

namespace hillshade {

void FitKeeper::Keep(vtkSMProxy* map) {
  edits.Set(map, vtkCommand::UpdateEvent, this, &FitKeeper::OnMapEdited);
  fitted = map ? GetStops(map) : ColorStops();
}

void FitKeeper::OnMapEdited() {
  vtkSMProxy* map = edits.Watched();
  if (NumbersOf(GetStops(map)) == NumbersOf(fitted)) {
    return;
  }
  const ColorStops stops = fitted;
  Keep(nullptr);
  if (HasRangeOnShow(map)) {
    SetStops(map, stops);
    map->UpdateVTKObjects();
  }
}

} // namespace hillshade
