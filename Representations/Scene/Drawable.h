#pragma once

#include "Core/Lod/Pyramid.h"
#include "Representations/Scene/DrawStyle.h"
#include "Representations/Scene/Scene.h"

#include <vtkBoundingBox.h>
#include <vtkProp3D.h>

namespace hillshade {

class HeightImage;
struct ViewCamera;

/// How a part is coloured.
struct Look : Appearance {
  /// For a mesh with a cell field: the cells' values, or without a light their finished colours.
  Field cells = {};
  /// With finished colours of cells: the shading alone at the nodes, if it is known.
  Field relief = {};

  bool operator==(const Look& other) const {
    return Appearance::operator==(other) && cells.data == other.cells.data &&
           cells.component == other.cells.component && relief.data == other.relief.data;
  }
};

using LookOf = std::function<Look(const Part&)>;

/// One kind of thing that a display draws. It takes the parts of a scene that are of its kind, and
/// keeps whatever a call leaves unchanged. Each update calls SetScene and then SetLift, on all
/// ranks together; each frame calls SetLooks, which must not communicate.
class Drawable {
public:
  virtual ~Drawable() = default;

  /// The display adds it to the view, and sets its visibility and its transform.
  virtual vtkProp3D* Prop() = 0;

  virtual void SetStyle(const DrawStyle& style) = 0;
  /// Null draws nothing, and then the call need not be collective.
  virtual void SetScene(const std::shared_ptr<const Scene>& scene) = 0;
  /// `lift` is the height of one unit of elevation in the world, on a globe in metres; without it
  /// the scene is flat.
  virtual void SetLift(std::optional<double> lift) = 0;
  virtual void SetLooks(const LookOf& lookOf) = 0;

  /// During a frame, for the labels of contours. `camera` starts from the dataset's coordinates.
  virtual void DrawHeights(vtkRenderer*, const ViewCamera& /*camera*/, HeightImage&) {}

  /// Adds what it draws to `bounds`, before the prop's transform.
  virtual void IncludeBounds(vtkBoundingBox& bounds) const = 0;
};

} // namespace hillshade
