#include "Representations/Placed/FeatureActor.h"

#include <vtkCamera.h>
#include <vtkMatrix4x4.h>
#include <vtkProperty.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkShaderProperty.h>
#include <vtkUniforms.h>

namespace hillshade {
namespace {

// A vertex keeps its pixel, and takes the depth of a point nearer on its ray. `pull` is that
// distance as a constant and a multiple of w, and `zAndW` what it adds to them.
constexpr const char* PullTowardEye = R"(//VTK::PositionVC::Impl
  float nearer = pull.x + pull.y * gl_Position.w;
  if (gl_Position.z > -gl_Position.w) {
    vec2 pulled = gl_Position.zw + zAndW * nearer;
    gl_Position.z = gl_Position.w * max(pulled.y > 0.0 ? pulled.x / pulled.y : -1.0, nearest);
  }
)";

// OpenGL's own wide lines have ragged joints, and its points vanish at the edge of a screenshot's
// tile. So each segment or point becomes a quad, which the fragment shader trims.
constexpr const char* QuadShader = R"(//VTK::System::Dec
//VTK::CustomUniforms::Dec
//VTK::PositionVC::Dec
//VTK::PrimID::Dec
//VTK::Color::Dec
//VTK::Normal::Dec
//VTK::Light::Dec
//VTK::TCoord::Dec
//VTK::Picking::Dec
//VTK::DepthPeeling::Dec
//VTK::Clip::Dec
//VTK::Output::Dec
layout(PRIMITIVE) in;
layout(triangle_strip, max_vertices = 4) out;
out vec3 inQuad;
void main() {
  const int last = LAST;
  vec4 ends[2] = vec4[2](gl_in[0].gl_Position, gl_in[last].gl_Position);
  vec2 ahead = vec2(ends[0].z + ends[0].w, ends[1].z + ends[1].w);
  if (max(ahead.x, ahead.y) <= 0.0) {
    return;
  }
  if (min(ahead.x, ahead.y) < 0.0) {
    ends[ahead.x < 0.0 ? 0 : 1] = mix(ends[0], ends[1], ahead.x / (ahead.x - ahead.y));
  }
  vec2 run = (ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * halfView;
  float span = length(run);
  vec2 along = span > 1e-6 ? run / span : vec2(1.0, 0.0);
  for (int corner = 0; corner < 4; ++corner) {
    int end = corner / 2;
    int i = end * last;
    //VTK::PrimID::Impl
    //VTK::Clip::Impl
    //VTK::Color::Impl
    //VTK::Normal::Impl
    //VTK::Light::Impl
    //VTK::TCoord::Impl
    //VTK::DepthPeeling::Impl
    //VTK::Picking::Impl
    //VTK::PositionVC::Impl
    vec2 offset = (vec2(end, corner % 2) * 2.0 - 1.0) * reach;
    inQuad = vec3(offset.x + float(end) * span, offset.y, span);
    vec2 shift = offset.x * along + offset.y * vec2(-along.y, along.x);
    gl_Position = vec4(ends[end].xyz / ends[end].w + vec3(shift / halfView, 0.0), 1.0);
    EmitVertex();
  }
  EndPrimitive();
}
)";

constexpr const char* TrimLine = R"(//VTK::Color::Impl
  if (length(vec2(inQuad.x - clamp(inQuad.x, 0.0, inQuad.z), inQuad.y)) > radius) {
    discard;
  }
)";

// The shapes have about the same area, and a white rim that sets them off from any ground.
constexpr const char* TrimMarker = R"(//VTK::Color::Impl
  vec2 at = abs(inQuad.xy);
  float outside = marker == 1 ? max(0.866 * at.x + 0.5 * inQuad.y, -inQuad.y) - 0.72 * radius
                : marker == 2 ? max(at.x, at.y) - 0.89 * radius : length(at) - radius;
  if (outside > rim) {
    discard;
  }
  if (outside > 0.0) {
    ambientColor = vec3(1.0);
    diffuseColor = vec3(0.0);
  }
)";

} // namespace

vtkSmartPointer<FeatureActor> FeatureActor::Of(Kind kind) {
  auto actor = vtk::TakeSmartPointer(new FeatureActor(kind));
  actor->InitializeObjectBase();
  actor->SetMapper(vtkNew<vtkPolyDataMapper>());
  actor->PickableOff();
  vtkShaderProperty* shaders = actor->GetShaderProperty();
  shaders->AddVertexShaderReplacement("//VTK::PositionVC::Impl", true, PullTowardEye, false);
  if (kind != Kind::Areas) {
    const bool lines = kind == Kind::Lines;
    std::string quads = QuadShader;
    quads.replace(quads.find("PRIMITIVE"), 9, lines ? "lines" : "points");
    quads.replace(quads.find("LAST"), 4, lines ? "1" : "0");
    shaders->SetGeometryShaderCode(quads.c_str());
    shaders->AddFragmentShaderReplacement("//VTK::Color::Dec", true,
                                          "//VTK::Color::Dec\nin vec3 inQuad;", false);
    shaders->AddFragmentShaderReplacement("//VTK::Color::Impl", true, lines ? TrimLine : TrimMarker,
                                          false);
  }
  return actor;
}

void FeatureActor::Render(vtkRenderer* renderer, vtkMapper* mapper) {
  int pixels[2];
  int corner[2];
  renderer->GetTiledSizeAndOrigin(&pixels[0], &pixels[1], &corner[0], &corner[1]);
  const int* tiles = renderer->GetRenderWindow()->GetTileScale();
  const auto scale = static_cast<float>(std::max(tiles[0], tiles[1]));
  const float radius = std::max(0.5F, static_cast<float>(size) * scale / 2);
  const float rim = kind == Kind::Markers && size >= 5 ? scale : 0;
  const float across = kind == Kind::Markers ? 1.5F * radius + 2 * rim : radius;

  // The terrain's mesh has quads of up to 12 pixels where it is rough, and twice that in motion.
  const bool moving = renderer->GetRenderWindow()->GetDesiredUpdateRate() > 1;
  const double mesh = slack > 0 ? (moving ? 24 : 12) : 1;
  const double inPixels = (liesOnGround ? mesh + 3 * across : 0) + static_cast<int>(kind);
  vtkMatrix4x4* projection = renderer->GetActiveCamera()->GetProjectionTransformMatrix(
      renderer->GetTiledAspectRatio(), -1, 1);
  const float pull[] = {
      static_cast<float>(liesOnGround ? slack : 0),
      static_cast<float>(inPixels * 2 / (projection->GetElement(1, 1) * pixels[1]))};
  const float zAndW[] = {static_cast<float>(projection->GetElement(2, 2)),
                         static_cast<float>(projection->GetElement(3, 2))};
  vtkUniforms* vertex = GetShaderProperty()->GetVertexCustomUniforms();
  vertex->SetUniform2f("pull", pull);
  vertex->SetUniform2f("zAndW", zAndW);
  vertex->SetUniformf("nearest", -1 + 1e-4F * static_cast<float>(3 - static_cast<int>(kind)));

  if (kind != Kind::Areas) {
    // The round ends of a translucent line's segments would show where they overlap.
    const bool square = kind == Kind::Lines && GetProperty()->GetOpacity() < 1;
    const float reach[] = {square ? 0 : across, across};
    const float halfView[] = {static_cast<float>(pixels[0]) / 2, static_cast<float>(pixels[1]) / 2};
    GetShaderProperty()->GetGeometryCustomUniforms()->SetUniform2f("reach", reach);
    GetShaderProperty()->GetGeometryCustomUniforms()->SetUniform2f("halfView", halfView);
    vtkUniforms* fragment = GetShaderProperty()->GetFragmentCustomUniforms();
    fragment->SetUniformf("radius", radius);
    if (kind == Kind::Markers) {
      fragment->SetUniformf("rim", rim);
      fragment->SetUniformi("marker", marker);
    }
  }
  vtkOpenGLActor::Render(renderer, mapper);
}

} // namespace hillshade
