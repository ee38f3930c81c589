#include "Representations/Effects/Effects.h"

#include "Core/Contours/Contours.h"
#include "Core/Lod/GridOnGlobe.h"

#include <vtkShaderProgram.h>

namespace hillshade {
namespace {

// A line's distance in pixels is its difference in height over the rise, so it is sharp at any
// zoom. Where lines would merge, the thin ones fade, and then the index contours. Level ground has
// no line, even at a line's very height.
constexpr const char* EffectFunctions = R"(
uniform vec2 toLevel;
uniform vec3 lineColor;
uniform vec3 lineSizes;
uniform vec4 hazeColor;

float Ink(float distance, float width) {
  return clamp(0.5 * width + 0.5 - distance, 0.0, min(width, 1.0));
}

vec3 WithContours(vec3 color, float height, float rise) {
  float level = height * toLevel.x + toLevel.y;
  float spacing = 1.0 / (rise * toLevel.x);
  float room = spacing * lineSizes.z;
  float thin = Ink(abs(level - floor(level + 0.5)) * spacing, lineSizes.x) *
               clamp(0.5 * room - 1.0, 0.0, 0.7);
  float heavy = Ink(abs(level - 5.0 * floor(0.2 * level + 0.5)) * spacing, lineSizes.y) *
                clamp(1.25 * room - 0.6, 0.0, 0.85);
  return rise > 1e-30 ? mix(color, lineColor, max(thin, heavy)) : color;
}

vec3 WithHaze(vec3 color, float depth) {
  float path = max(depth, 0.0);
  return mix(hazeColor.rgb, color, exp(-hazeColor.a * path * (0.4 + path)));
}
)";

/// On the ground in the middle of the view.
double LengthOfDot(const DrawStyle& style, const ViewCamera& camera) {
  const Projection& whole = camera.whole;
  double w = whole.IsParallel() ? whole.matrix[15] : camera.focalDistance;
  if (const auto radius = style.stage.radius; radius && !whole.IsParallel()) {
    w = std::min(w, std::abs(EyeOver(whole, *radius).Length() - *radius) * whole.Row(3).Length());
  }
  return 2 * w / (whole.Row(1).Length() * camera.Dots()[1]);
}

} // namespace

void SetVector(vtkShaderProgram* program, const char* name, const std::vector<double>& values) {
  if (!program->IsUniformUsed(name)) {
    return;
  }
  const std::vector<float> floats(values.begin(), values.end());
  if (floats.size() == 2) {
    program->SetUniform2f(name, floats.data());
  } else if (floats.size() == 3) {
    program->SetUniform3f(name, floats.data());
  } else {
    program->SetUniform4f(name, floats.data());
  }
}

Effects::Effects(const DrawStyle& drawn, const ViewCamera& camera)
    : style(drawn), pixelsPerDot(camera.pixelsPerDot) {
  const Stage& stage = style.stage;
  if (style.contourInterval > 0) {
    interval =
        UncrowdedInterval(style.contourInterval, stage.steepness * LengthOfDot(style, camera) *
                                                     std::max(1.0, style.contourWidth));
  }
  if (stage.haze == 0) {
    return;
  }
  // The haze starts at the terrain, so that backing away or zooming does not thicken it.
  std::vector<Vector3> seen;
  double nearest = Infinity;
  const Projection toView = {camera.toView};
  for (const Point3& corner : stage.corners) {
    const auto point = toView.ToClip(corner);
    seen.emplace_back(point[0], point[1], point[2]);
    nearest = std::min(nearest, -point[2]);
  }
  nearest = camera.whole.IsParallel() ? nearest : std::max(nearest, 0.0);
  const double size = (seen[2] - seen[0]).Length();
  for (std::size_t column = 0; column < 4 && size > 0; ++column) {
    hazeDepth[column] = -(camera.toView[8 + column] + (column == 3 ? nearest : 0)) / size;
  }
}

const char* Effects::Functions() {
  return EffectFunctions;
}

void Effects::SetUniforms(vtkShaderProgram* program) const {
  const auto& [red, green, blue] = style.contourColor;
  const double width = style.contourWidth * pixelsPerDot;
  SetVector(program, "lineColor", {red, green, blue});
  SetVector(program, "lineSizes", {0.8 * width, 1.6 * width, 1 / std::max(width, pixelsPerDot)});
  const Point3& horizon = style.stage.horizon;
  SetVector(program, "hazeColor", {horizon[0], horizon[1], horizon[2], 3.5 * style.stage.haze});
}

void Effects::SetBase(vtkShaderProgram* program, double base) const {
  SetVector(program, "toLevel", {1 / interval, std::fmod(base / interval, LinesPerIndex)});
}

void Effects::SetOrigin(vtkShaderProgram* program, const Matrix4& toDataset,
                        const Point3& origin) const {
  std::vector<double> plane(4);
  for (std::size_t column = 0; column < 4; ++column) {
    for (std::size_t row = 0; row < 4; ++row) {
      plane[column] += hazeDepth[row] * toDataset[4 * row + column];
    }
  }
  plane[3] += Vector3(plane[0], plane[1], plane[2]).Dot(origin);
  SetVector(program, "hazeDepth", plane);
}

} // namespace hillshade
