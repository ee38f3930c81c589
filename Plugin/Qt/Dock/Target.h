#pragma once

#include <QString>

class pqPipelineSource;
class pqRenderView;
class vtkSMProxy;

namespace hillshade {

/// What the dock drives, for the source and the view that are active.
struct Target {
  static Target Active();

  bool IsEmpty() const { return !display && !shader; }
  /// Whether the shader is Point Cloud Lighting.
  bool IsCloud() const;
  bool operator==(const Target& other) const;

  pqPipelineSource* source = nullptr;
  /// Both null unless the source has a Hillshade display in the active view.
  vtkSMProxy* display = nullptr;
  pqRenderView* view = nullptr;
  /// The display or the filter that has the sun.
  vtkSMProxy* shader = nullptr;
  /// The display or the filter that picks the layer of a cube.
  vtkSMProxy* layerChooser = nullptr;
  /// The source or else its drape, if either has time steps.
  vtkSMProxy* timed = nullptr;
  bool hasColorMap = false;
  /// The name of what is driven or, if nothing is, what to select.
  QString caption;
};

} // namespace hillshade
