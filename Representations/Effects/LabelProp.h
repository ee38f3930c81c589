#pragma once

#include "Core/Contours/Contours.h"
#include "Representations/Effects/ScreenProp.h"
#include "Representations/Effects/ViewCamera.h"

#include <vtkTextureObject.h>

#include <map>

namespace hillshade {

/// The labels of the index contours. They are placed for each still frame, once for all the tiles
/// of a screenshot, and stay on their ground while the camera moves.
class LabelProp : public ScreenProp {
public:
  static LabelProp* New();
  vtkTypeMacro(LabelProp, ScreenProp);

  /// They must outlive this.
  void SetGround(std::vector<Drawable*> drawables) { ground = std::move(drawables); }

  void SetLift(std::optional<double> lift) override;
  int RenderOverlay(vtkViewport* viewport) override;
  void ReleaseGraphicsResources(vtkWindow* window) override;

protected:
  LabelProp() = default;

private:
  bool Suits(const ViewCamera& camera) const;
  void Place(vtkRenderer* renderer, const ViewCamera& camera);

  vtkTextureObject* PictureOf(const std::string& text, vtkRenderer* renderer, double texelsPerDot);

  std::vector<Drawable*> ground;
  /// What the labels depend on beside the camera: the terrain, the geometry, the lift, and the
  /// lines' interval and width.
  std::tuple<vtkMTimeType, Geometry, double, double, double> subject;
  std::optional<ViewCamera> placedFor;
  /// The pixels that the labels of points had then.
  std::vector<Box> avoided;
  std::vector<ContourLabel> labels;
  /// By text, size and colour.
  std::map<std::tuple<std::string, double, Point3>, vtkSmartPointer<vtkTextureObject>> pictures;
};

} // namespace hillshade
