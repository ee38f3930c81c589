#include "Representations/Mesh/MeshProgram.h"

#include "Core/Lod/GridOnGlobe.h"
#include "Representations/Effects/WindowObjects.h"
#include "Representations/Grid/OpenGL.h"

#include <vtkOpenGLState.h>
#include <vtkRenderer.h>
#include <vtkShaderProgram.h>

namespace hillshade {
namespace {

constexpr const char* MeshVertexShader = R"(//VTK::System::Dec
in vec3 place;
in float height;
in vec4 color;
in vec3 sides;
uniform mat4 toClip;
uniform mat4 toView;
uniform mat4 toChart;
uniform vec4 pixelNearer;
uniform float lead;
uniform vec4 hazeDepth;
uniform vec4 toPlanet;
out vec4 colorAt;
flat out vec3 idAt;
out vec3 chartAt;
out vec3 sidesAt;
out vec3 planetAt;
out float heightAt;
out float hazeAt;
out vec4 vertexVC;
invariant gl_Position;
void main() {
  vec4 point = vec4(place, 1.0);
  colorAt = color;
  idAt = color.rgb;
  chartAt = (toChart * point).xyz;
  sidesAt = sides;
  planetAt = place * toPlanet.w + toPlanet.xyz;
  heightAt = height;
  hazeAt = dot(hazeDepth, point);
  vertexVC = toView * point;
  gl_Position = toClip * point;
  LEAD
}
)";

constexpr const char* LeadStep = R"(
  vec4 nearer = gl_Position + lead * gl_Position.w * pixelNearer;
  gl_Position.z = lead > 0.0 ? max(nearer.z / nearer.w, -1.0) * gl_Position.w : gl_Position.z;)";

// VTK's ambient occlusion pass inserts code at Light::Impl that reads vertexVC and
// normalVCVSOutput.
constexpr const char* MeshFragmentShader = R"(//VTK::System::Dec
//VTK::Output::Dec
//VTK::DepthPeeling::Dec
in vec4 colorAt;
flat in vec3 idAt;
in vec3 chartAt;
in vec3 sidesAt;
in vec3 planetAt;
in float heightAt;
in float hazeAt;
in vec4 vertexVC;
uniform sampler2D chart;
uniform float opacity;
uniform vec3 propColor;
uniform vec4 edge;
uniform vec4 eyeAndRadius;

FUNCTIONS

void main() {
  STEPS
  vec3 normalVCVSOutput = normalize(cross(normalize(dFdx(vertexVC.xyz)),
                                          normalize(dFdy(vertexVC.xyz))));
  if (color.a <= 0.0) {
    discard;
  }
  //VTK::Depth::Impl
  //VTK::DepthPeeling::PreColor
  gl_FragData[0] = color;
  //VTK::Light::Impl
  //VTK::DepthPeeling::Impl
}
)";

/// By MeshProgram::Source. Empty texels are transparent black, so dividing by alpha keeps them from
/// darkening a rim.
constexpr const char* SourceSteps[] = {"vec4 color = vec4(colorAt.rgb, colorAt.a * opacity);",
                                       R"(vec4 texel = textureProj(chart, chartAt);
  vec4 color = vec4(texel.rgb / texel.a, texel.a < 0.5 ? 0.0 : opacity);)",
                                       "vec4 color = vec4(idAt, 1.0);",
                                       "vec4 color = vec4(propColor, 1.0);"};

constexpr const char* EdgeStep = R"(
  vec3 right = dFdx(sidesAt), up = dFdy(sidesAt);
  vec3 pixels = sidesAt / max(sqrt(right * right + up * up), 1e-20);
  float nearest = min(pixels.x, min(pixels.y, pixels.z));
  color.rgb = mix(color.rgb, edge.rgb, clamp(0.5 + 0.5 * edge.a - nearest, 0.0, 1.0));)";

// On level ground, the rise is only the rounding of the interpolation.
constexpr const char* ContourStep = R"(
  float rise = length(vec2(dFdx(heightAt), dFdy(heightAt)));
  color.rgb = WithContours(color.rgb, heightAt, rise > 1e-6 * abs(heightAt) ? rise : 0.0);)";

// Beyond the limb, ground is hidden if the planet is in the way or its underside is seen. It would
// show through holes.
constexpr const char* FarSideStep = R"(
  vec3 toEye = normalize(eyeAndRadius.xyz - planetAt);
  vec3 facing = cross(dFdx(planetAt), dFdy(planetAt));
  if (dot(planetAt, toEye) < 0.0 && (length(cross(planetAt, toEye)) < eyeAndRadius.w ||
                                     dot(facing, toEye) * dot(facing, planetAt) < 0.0)) {
    color.a = 0.0;
  })";

} // namespace

void UploadedPatch::Upload(vtkRenderer* renderer, const PatchTriangles& triangles) {
  if (!vertices) {
    vertices = NewIn<vtkOpenGLBufferObject>(renderer);
    indices = NewIn<vtkOpenGLBufferObject>(renderer);
  }
  vertexCount = triangles.vertices.size();
  indexCount = triangles.indices.size();
  vertices->Upload(triangles.vertices, vtkOpenGLBufferObject::ArrayBuffer);
  if (HasShortIndices()) {
    indices->Upload(std::vector<std::uint16_t>(triangles.indices.begin(), triangles.indices.end()),
                    vtkOpenGLBufferObject::ElementArrayBuffer);
  } else {
    indices->Upload(triangles.indices, vtkOpenGLBufferObject::ElementArrayBuffer);
  }
}

void UploadedPatch::Upload(vtkRenderer* renderer, const Chart& onto, std::vector<Rgba>& texels,
                           bool sharp) {
  chart = onto;
  texture = NewTexture(renderer, sharp ? vtkTextureObject::Nearest : vtkTextureObject::Linear);
  texture->Create2DFromRaw(chart.size[0], chart.size[1], 4, VTK_UNSIGNED_CHAR, texels.data());
}

std::size_t UploadedPatch::Bytes() const {
  return vertexCount * sizeof(PatchTriangles::Vertex) + indexCount * (HasShortIndices() ? 2 : 4) +
         (texture ? sizeof(Rgba) * chart.size[0] * chart.size[1] : 0);
}

bool MeshProgram::Begin(vtkRenderer* renderer, ShaderProp* prop, const DrawStyle& style,
                        const Frame& frame, Source source) {
  const Effects effects(style, frame.camera);
  const bool selects = source == Source::Ids || source == Source::PropColor;
  std::string steps = SourceSteps[static_cast<int>(source)];
  if (!selects) {
    steps += style.edges ? EdgeStep : "";
    steps += effects.interval > 0 ? ContourStep : "";
    steps += style.stage.haze > 0 ? "color.rgb = WithHaze(color.rgb, hazeAt);" : "";
  }
  steps += style.stage.radius ? FarSideStep : "";
  std::string vertex = MeshVertexShader;
  std::string fragment = MeshFragmentShader;
  vtkShaderProgram::Substitute(vertex, "LEAD", selects ? LeadStep : "");
  vtkShaderProgram::Substitute(fragment, "STEPS", steps);
  program = prop->ReadyProgram(renderer, vertex, fragment, effects);
  attributes = prop->Attributes();
  if (!program) {
    return false;
  }

  origin = frame.origin.place;
  const Projection& camera = frame.camera.projection;
  SetMatrix(program, "toClip", camera.matrix, origin);
  SetMatrix(program, "toView", frame.camera.toView, origin);
  effects.SetBase(program, frame.origin.height);
  effects.SetOrigin(program, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, origin);
  const auto& [red, green, blue] = style.edgeColor;
  SetVector(program, "edge", {red, green, blue, style.lineWidth});
  const Vector3 step = camera.Backward() * (2 / (camera.Row(1).Length() * camera.viewport[1]));
  SetVector(program, "pixelNearer", {0, 0, camera.Row(2).Dot(step), camera.Row(3).Dot(step)});
  if (const auto radius = style.stage.radius) {
    const Vector3 eye = EyeOver(frame.camera.whole, *radius) * (1 / *radius);
    const Vector3 middle = origin * (1 / *radius);
    SetVector(program, "toPlanet", {middle[0], middle[1], middle[2], 1 / *radius});
    SetVector(program, "eyeAndRadius",
              {eye[0], eye[1], eye[2], std::min(frame.innerRadius / *radius, 1.0)});
  }
  return true;
}

void MeshProgram::Bind(const UploadedPatch& patch) {
  using Vertex = PatchTriangles::Vertex;
  const auto add = [&](const char* name, std::size_t offset, int type, int count) {
    if (program->IsAttributeUsed(name)) {
      attributes->AddAttributeArray(program, patch.vertices.get(), name, static_cast<int>(offset),
                                    sizeof(Vertex), type, count, type != VTK_FLOAT);
    }
  };
  add("place", offsetof(Vertex, place), VTK_FLOAT, 3);
  add("height", offsetof(Vertex, height), VTK_FLOAT, 1);
  add("color", offsetof(Vertex, color), VTK_UNSIGNED_CHAR, 4);
  add("sides", offsetof(Vertex, sides), VTK_UNSIGNED_CHAR, 3);
}

void MeshProgram::Draw(const UploadedPatch& patch) {
  Bind(patch);
  patch.indices->Bind();
  if (patch.texture) {
    Matrix4 toChart{};
    for (std::size_t row = 0; row < 3; ++row) {
      const double scale = row < 2 ? 1.0 / patch.chart.size[row] : 1;
      const Vector3 along = patch.chart.rows[row] * scale;
      std::copy(along.begin(), along.end(), &toChart[4 * row]);
      toChart[4 * row + 3] = patch.chart.shifts[row] * scale;
    }
    SetMatrix(program, "toChart", toChart, origin);
    patch.texture->Activate();
    program->SetUniformi("chart", patch.texture->GetTextureUnit());
  }
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(patch.indexCount),
                 patch.HasShortIndices() ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, nullptr);
  if (patch.texture) {
    patch.texture->Deactivate();
  }
  // A software renderer holds some 200 bytes for each triangle until it starts on the pixels.
  constexpr std::size_t indicesPerFlush = 90'000;
  if ((unflushed += patch.indexCount) > indicesPerFlush) {
    unflushed = 0;
    glFlush();
  }
}

void MeshProgram::DrawPoints(vtkRenderer* renderer, const UploadedPatch& patch, float size,
                             float lead) {
  Bind(patch);
  WindowOf(renderer)->GetState()->vtkglPointSize(size);
  program->SetUniformf("lead", lead);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(patch.vertexCount));
  program->SetUniformf("lead", 0);
}

} // namespace hillshade
