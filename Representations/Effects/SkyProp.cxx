#include "Representations/Effects/SkyProp.h"

#include "Bridge/Ranks/Cluster.h"
#include "Representations/Effects/Effects.h"
#include "Representations/Grid/OpenGL.h"

#include <vtkCamera.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLRenderer.h>
#include <vtkOpenGLState.h>
#include <vtkWindow.h>

namespace hillshade {
namespace {

constexpr const char* SkyShader = R"(//VTK::System::Dec
//VTK::Output::Dec
in vec2 at;
uniform vec3 horizon;
uniform vec3 zenith;
uniform vec2 heights;
void main() {
  float height = max(0.0, mix(heights.x, heights.y, at.y));
  gl_FragData[0] = vec4(mix(zenith, horizon, exp(-2.4 * height * height / (height + 0.08))), 1.0);
}
)";

/// In device coordinates: the height of the map's far edge.
double HorizonOf(const std::vector<Point3>& corners, const Projection& camera) {
  double highest = -1;
  for (const Point3& corner : corners) {
    const Projection::Clip clip = camera.ToClip(corner);
    highest = clip[3] > 0 ? std::max(highest, clip[1] / clip[3]) : highest;
  }
  return highest;
}

} // namespace

vtkStandardNewMacro(SkyProp);

/// Of a rank's picture, IceT takes only the part that its props' bounds cover.
double* SkyProp::GetBounds() {
  auto* renderer = vtkRenderer::SafeDownCast(GetConsumer(0));
  if (!IsShown() || RankCount() == 1 || ThisRank() != 0 || !renderer) {
    return nullptr;
  }
  vtkCamera* camera = renderer->GetActiveCamera();
  vtkBoundingBox around;
  around.AddPoint(camera->GetPosition());
  around.Inflate(10 * (camera->GetDistance() + camera->GetParallelScale()));
  around.GetBounds(Bounds);
  return Bounds;
}

int SkyProp::RenderOpaqueGeometry(vtkViewport* viewport) {
  auto* renderer = vtkOpenGLRenderer::SafeDownCast(viewport);
  vtkShaderProgram* program = IsShown() && ThisRank() == 0 && !renderer->GetSelector()
                                  ? Begin(renderer, SkyShader)
                                  : nullptr;
  if (!program) {
    return 0;
  }
  const ViewCamera camera(renderer, GetMatrix());
  const double horizon = HorizonOf(style.stage.corners, camera.whole);
  const double* tile = renderer->GetVTKWindow()->GetTileViewport();
  SetVector(program, "heights", {2 * tile[1] - 1 - horizon, 2 * tile[3] - 1 - horizon});
  SetVector(program, "horizon", {style.stage.horizon.begin(), style.stage.horizon.end()});
  SetVector(program, "zenith", {style.stage.zenith.begin(), style.stage.zenith.end()});
  // IceT also takes only the pixels that have a depth.
  const vtkOpenGLState::ScopedglDepthMask depthMask(renderer->GetState());
  renderer->GetState()->vtkglDepthMask(RankCount() > 1 ? GL_TRUE : GL_FALSE);
  Draw({0, 0, 1 - 5e-7}, {1, 0}, {0, 1});
  return 1;
}

} // namespace hillshade
