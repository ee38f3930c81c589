#pragma once

#include "Core/CloudLod/Splats.h"
#include "Representations/Cloud/CloudPart.h"
#include "Representations/Cloud/PictureQuad.h"
#include "Representations/Export/ExportActor.h"

class vtkHardwareSelector;

namespace hillshade {

/// Draws the clouds of a scene. Core makes their picture, with a depth for each pixel, straight
/// from the input's arrays, and OpenGL gets only that: under software rendering one of its points
/// costs as much as ten of these, and a card could not hold a large cloud.
class CloudProp : public ShaderProp, public Exported {
public:
  static CloudProp* New();
  vtkTypeMacro(CloudProp, ShaderProp);

  void SetScene(const std::shared_ptr<const Scene>& wanted) override;
  void SetLift(std::optional<double> wanted) override;
  void SetLooks(const LookOf& lookOf) override;
  void IncludeBounds(vtkBoundingBox& bounds) const override;

  std::uint64_t LookCount() const override { return lookCount; }
  /// Every point that shows, as a vertex.
  Shape Export() override;

  void ReleaseGraphicsResources(vtkWindow* window) override;

protected:
  CloudProp() = default;

private:
  bool Draw(vtkRenderer* renderer) override;
  clouds::CloudView ViewFrom(const ViewCamera& camera) const;
  void DrawSelection(vtkRenderer* renderer, const clouds::CloudView& view);
  /// Where a point of `drawn` is in the dataset's coordinates.
  Point3 Placed(const Point3& point) const;
  void Forget();

  std::shared_ptr<const Scene> scene;
  std::vector<CloudPart> parts;
  /// On all ranks.
  Index pointCount = 0;
  CloudPart::Placing placing;
  /// What the z of the parts' points is multiplied by.
  double lift = 0;
  /// By part, once they are placed.
  std::vector<clouds::DrawnCloud> drawn;
  std::uint64_t lookCount = 0;

  PictureQuad quad;
  /// That of the colours in `quad`, which the passes of a frame share.
  std::optional<clouds::CloudView> shownView;
  /// The points' numbers, which the passes of a selection share.
  clouds::CloudPicture numbers;
  std::optional<clouds::CloudView> numberedView;
};

} // namespace hillshade
