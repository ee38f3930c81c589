#pragma once

#include "Representations/Placed/Stance.h"

#include <vtkProp.h>
#include <vtkRenderer.h>
#include <vtkTextProperty.h>
#include <vtkTexturedActor2D.h>

#include <map>

namespace hillshade {

/// Plain text with a halo beside points, over all else. A label is left out if the ground hides its
/// point, or if it finds no room among those before it, of this display or of another.
class PointLabels : public vtkProp {
public:
  static PointLabels* New();
  vtkTypeMacro(PointLabels, vtkProp);

  struct Label {
    /// Before the stance's transform.
    Point3 point;
    std::string text;
  };

  /// What the labels of all displays and their markers cover in this frame, in the pixels of the
  /// whole picture.
  static std::vector<Box> TakenIn(vtkRenderer* renderer);

  int RenderOverlay(vtkViewport* viewport) override;
  void ReleaseGraphicsResources(vtkWindow* window) override;

  std::vector<Label> labels;
  Stance stance;
  Skyline skyline;
  /// The width of the markers that labels keep clear of.
  double markerSize = 0;
  vtkNew<vtkTextProperty> font;

private:
  PointLabels() = default;

  struct Sprite {
    std::array<Index, 2> size{};
    /// Made when it is first drawn.
    vtkSmartPointer<vtkTexturedActor2D> actor;
  };
  Sprite& SpriteOf(const std::string& text);
  /// The labels that find room, each with its pixels.
  std::vector<std::pair<const std::string*, Box>> LayOut(vtkRenderer* renderer);

  std::map<std::string, Sprite> sprites;
  /// What the sprites were made for: the dots per inch, and the time of the font.
  std::pair<int, vtkMTimeType> madeFor;
  /// By the last frame's labels and their markers.
  std::vector<Box> taken;
};

} // namespace hillshade
