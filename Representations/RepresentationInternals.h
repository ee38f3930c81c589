#pragma once

#include "Representations/Scene/Drawing.h"
#include "Representations/Scene/Looks.h"
#include "Representations/Scene/Stage.h"
#include "vtkHillshadeRepresentation.h"

#include <vtkPolyData.h>

struct vtkHillshadeRepresentation::Internals {
  explicit Internals(vtkHillshadeRepresentation* representation)
      : owner(representation), shading(owner, hillshade::Accepts::CubesImageryAndClouds,
                                       hillshade::DrapeSampling::PerTile) {}

  /// A change of light needs only a new frame. The pipeline runs again for a setting that changes
  /// the data, and for any setting after a fault, which it may have mended.
  void Edit(const std::function<void(hillshade::Settings&)>& edit) {
    const hillshade::Settings before = shading.settings;
    shading.Edit(edit);
    const hillshade::Settings& after = shading.settings;
    if (!(after.ground == before.ground && after.layers == before.layers) ||
        after.colors.bySlope != before.colors.bySlope ||
        after.colors.drapeOver != before.colors.drapeOver ||
        after.colors.drapeThreshold != before.colors.drapeThreshold ||
        after.colors.drapeArray != before.colors.drapeArray || !lastFault.empty()) {
      owner->MarkModified();
    }
  }

  vtkHillshadeRepresentation* owner;
  hillshade::Shading shading;
  hillshade::Looks looks{shading};
  hillshade::Drawing drawing;
  /// While the data is drawn on one.
  std::optional<hillshade::GlobeMap> globe;
  vtkNew<vtkPolyData> piece;
  vtkSmartPointer<vtkDataSet> standIn;
  /// Found while asking for a layer, and reported by the update.
  std::string layerFault;
  std::string lastFault;
};
