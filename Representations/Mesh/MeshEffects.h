#pragma once

#include "Representations/Scene/DrawStyle.h"

#include <vtkActor.h>
#include <vtkPolyDataMapper.h>

namespace hillshade {

/// The point array that MeshEffects reads.
constexpr const char* GroundArray = "Ground";

/// Adds Effects to an actor's own shaders. On a globe it also hides the far side, which would show
/// through holes.
class MeshEffects {
public:
  /// Both must outlive this.
  MeshEffects(vtkActor* drawn, vtkPolyDataMapper* drawnMapper);
  MeshEffects(const MeshEffects&) = delete;
  MeshEffects& operator=(const MeshEffects&) = delete;
  ~MeshEffects();

  void SetStyle(const DrawStyle& wanted);
  bool IsOn() const { return !code.empty(); }

  /// While it is on, a surface needs this whenever its points have changed.
  void Describe(vtkPolyData* surface, const std::vector<double>& heights);

private:
  void OnShaderUpdate(vtkObject*, unsigned long, void* program);

  vtkActor* actor;
  vtkPolyDataMapper* mapper;
  unsigned long observer;
  DrawStyle style;
  std::string code;
  /// What the array's places and heights count from.
  Point3 origin{};
  double base = 0;
  /// On a globe, that of a sphere below all the points.
  double innerRadius = 0;
};

} // namespace hillshade
