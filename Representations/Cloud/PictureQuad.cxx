#include "Representations/Cloud/PictureQuad.h"

#include "Representations/Effects/WindowObjects.h"
#include "Representations/Grid/OpenGL.h"

#include <vtkMatrix4x4.h>
#include <vtkRenderer.h>
#include <vtkShaderProgram.h>

namespace hillshade {
namespace {

constexpr const char* QuadVertexShader = R"(//VTK::System::Dec
uniform vec4 startAndSize;
uniform vec2 viewport;
out vec2 texelAt;
out vec2 deviceAt;
void main() {
  texelAt = vec2(gl_VertexID & 1, gl_VertexID >> 1) * startAndSize.zw;
  deviceAt = 2.0 * (startAndSize.xy + texelAt) / viewport - 1.0;
  gl_Position = vec4(deviceAt, 0.0, 1.0);
}
)";

// It has no Depth::Impl, where depth peeling would put back the depth of the quad. VTK's ambient
// occlusion pass inserts code at Light::Impl that reads vertexVC and normalVCVSOutput.
constexpr const char* QuadFragmentShader = R"(//VTK::System::Dec
//VTK::Output::Dec
//VTK::DepthPeeling::Dec
in vec2 texelAt;
in vec2 deviceAt;
uniform sampler2D colors;
uniform sampler2D depths;
uniform mat4 deviceToView;
uniform vec4 hazeDepth;
uniform float opacity;

FUNCTIONS

void main() {
  vec4 texel = texelFetch(colors, ivec2(texelAt), 0);
  float ownDepth = texelFetch(depths, ivec2(texelAt), 0).r;
  if (texel.a == 0.0) {
    discard;
  }
  vec4 vertexVC = deviceToView * vec4(deviceAt, 2.0 * ownDepth - 1.0, 1.0);
  vertexVC /= vertexVC.w;
  vec3 normalVCVSOutput = vec3(0.0, 0.0, 1.0);
  gl_FragDepth = ownDepth;
  //VTK::DepthPeeling::PreColor
  gl_FragData[0] = COLOR;
  //VTK::Light::Impl
  //VTK::DepthPeeling::Impl
}
)";

Matrix4 InverseOf(const Matrix4& matrix) {
  Matrix4 inverse{};
  vtkMatrix4x4::Invert(matrix.data(), inverse.data());
  return inverse;
}

} // namespace

void PictureQuad::Upload(vtkRenderer* renderer, const Box& pixels, Rgba* colors, float* depths) {
  place = pixels;
  const auto upload = [&](auto& texture, int components, int type, void* texels) {
    if (!texture) {
      texture = NewTexture(renderer, vtkTextureObject::Nearest);
    }
    texture->Create2DFromRaw(pixels.columns.Size(), pixels.rows.Size(), components, type, texels);
  };
  if (pixels.Size() > 0) {
    upload(colorTexture, 4, VTK_UNSIGNED_CHAR, colors);
    upload(depthTexture, 1, VTK_FLOAT, depths);
  }
}

void PictureQuad::Draw(vtkRenderer* renderer, ShaderProp& prop, const DrawStyle& style) {
  if (place.Size() == 0) {
    return;
  }
  const ViewCamera camera(renderer, prop.GetMatrix());
  const Effects effects(style, camera);
  std::string fragment = QuadFragmentShader;
  vtkShaderProgram::Substitute(fragment, "COLOR",
                               renderer->GetSelector() ? "texel"
                               : style.stage.haze > 0
                                   ? "vec4(WithHaze(texel.rgb, dot(hazeDepth, vertexVC)), opacity)"
                                   : "vec4(texel.rgb, opacity)");
  vtkShaderProgram* program = prop.ReadyProgram(renderer, QuadVertexShader, fragment, effects);
  if (!program) {
    return;
  }
  const auto real = [](Index number) { return static_cast<double>(number); };
  SetVector(program, "startAndSize",
            {real(place.columns.begin), real(place.rows.begin), real(place.columns.Size()),
             real(place.rows.Size())});
  SetVector(program, "viewport", {camera.lens.viewport[0], camera.lens.viewport[1]});
  SetMatrix(program, "deviceToView", InverseOf(camera.lens.matrix));
  effects.SetOrigin(program, InverseOf(camera.toView), {});
  colorTexture->Activate();
  depthTexture->Activate();
  program->SetUniformi("colors", colorTexture->GetTextureUnit());
  program->SetUniformi("depths", depthTexture->GetTextureUnit());
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  depthTexture->Deactivate();
  colorTexture->Deactivate();
}

} // namespace hillshade
