#pragma once

#include "Representations/Effects/ViewCamera.h"
#include "Representations/Scene/DrawStyle.h"

class vtkShaderProgram;

namespace hillshade {

/// What the shaders of grids and meshes add to the baked colours in one frame: contour lines and
/// haze.
class Effects {
public:
  /// `camera` starts from the dataset's coordinates.
  Effects(const DrawStyle& drawn, const ViewCamera& camera);

  /// Declares, for a fragment shader:
  /// - WithContours(color, height, rise), where `rise` is the change of height over a pixel;
  /// - WithHaze(color, depth), where `depth` is `hazeDepth` times a point.
  static const char* Functions();

  void SetUniforms(vtkShaderProgram* program) const;
  /// Says that the shader's heights count from `base`.
  void SetBase(vtkShaderProgram* program, double base) const;
  /// Says that its points count from `origin`, in coordinates that `toDataset` starts from.
  void SetOrigin(vtkShaderProgram* program, const Matrix4& toDataset, const Point3& origin) const;

  const DrawStyle& style;
  /// Between the lines of this frame; 0 for none.
  double interval = 0;

private:
  double pixelsPerDot;
  /// Times a point of the dataset: how far it lies behind the nearest ground, in terrain sizes.
  std::array<double, 4> hazeDepth{};
};

/// Sets a vector, if the program uses it.
void SetVector(vtkShaderProgram* program, const char* name, const std::vector<double>& values);

} // namespace hillshade
