#include "Representations/Effects/ScreenProp.h"

#include "Representations/Effects/Effects.h"
#include "Representations/Effects/WindowObjects.h"

#include <vtkOpenGLShaderCache.h>
#include <vtkRenderer.h>

namespace hillshade {
namespace {

constexpr const char* RectangleShader = R"(//VTK::System::Dec
in vec4 ndCoordIn;
in vec2 texCoordIn;
uniform vec3 middle;
uniform vec4 steps;
out vec2 at;
void main() {
  at = texCoordIn;
  gl_Position = vec4(middle.xy + ndCoordIn.x * steps.xy + ndCoordIn.y * steps.zw, middle.z, 1.0);
}
)";

} // namespace

vtkShaderProgram* ScreenProp::Begin(vtkRenderer* renderer, const char* fragment) {
  auto* window = WindowOf(renderer);
  if (!quad || !quad->Program) {
    quad = std::make_unique<vtkOpenGLQuadHelper>(window, RectangleShader, fragment, "");
  }
  return window->GetShaderCache()->ReadyShaderProgram(quad->Program);
}

void ScreenProp::Draw(const Point3& middle, const Point2& right, const Point2& up) {
  SetVector(quad->Program, "middle", {middle[0], middle[1], middle[2]});
  SetVector(quad->Program, "steps", {right[0], right[1], up[0], up[1]});
  quad->Render();
}

} // namespace hillshade
