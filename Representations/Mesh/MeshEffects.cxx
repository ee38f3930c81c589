#include "Representations/Mesh/MeshEffects.h"

#include "Bridge/Data/Arrays.h"
#include "Core/Lod/GridOnGlobe.h"
#include "Representations/Effects/Effects.h"

#include <vtkCommand.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRenderer.h>
#include <vtkShaderProgram.h>
#include <vtkShaderProperty.h>

namespace hillshade {
namespace {

// On level ground, the rise is only the rounding of the interpolation.
constexpr const char* MeshContours = R"(
  float rise = length(vec2(groundRight.w, groundUp.w));
  gl_FragData[0].rgb = WithContours(gl_FragData[0].rgb, groundVSOutput.w,
                                    rise > 1e-6 * abs(groundVSOutput.w) ? rise : 0.0);)";

constexpr const char* MeshHaze = R"(
  gl_FragData[0].rgb = WithHaze(gl_FragData[0].rgb,
                                dot(hazeDepth, vec4(groundVSOutput.xyz, 1.0)));)";

// Beyond the limb, ground is hidden if the planet is in the way or its underside is seen.
constexpr const char* MeshFarSide = R"(
  vec3 toEye = normalize(eyeAndRadius.xyz - groundVSOutput.xyz);
  vec3 facing = cross(groundRight.xyz, groundUp.xyz);
  if (dot(groundVSOutput.xyz, toEye) < 0.0 &&
      (length(cross(groundVSOutput.xyz, toEye)) < eyeAndRadius.w ||
       dot(facing, toEye) * dot(facing, groundVSOutput.xyz) < 0.0)) {
    discard;
  })";

} // namespace

MeshEffects::MeshEffects(vtkActor* drawn, vtkPolyDataMapper* drawnMapper)
    : actor(drawn), mapper(drawnMapper),
      observer(
          mapper->AddObserver(vtkCommand::UpdateShaderEvent, this, &MeshEffects::OnShaderUpdate)) {}

MeshEffects::~MeshEffects() {
  mapper->RemoveObserver(observer);
}

void MeshEffects::SetStyle(const DrawStyle& wanted) {
  style = wanted;
  const std::string needed = std::string(style.stage.radius ? MeshFarSide : "") +
                             (style.contourInterval > 0 ? MeshContours : "") +
                             (style.stage.haze > 0 ? MeshHaze : "");
  if (std::exchange(code, needed) == needed) {
    return;
  }
  vtkShaderProperty* shaders = actor->GetShaderProperty();
  shaders->ClearAllShaderReplacements();
  mapper->RemoveAllVertexAttributeMappings();
  if (!IsOn()) {
    return;
  }
  mapper->MapDataArrayToVertexAttribute("ground", GroundArray,
                                        vtkDataObject::FIELD_ASSOCIATION_POINTS, -1);
  const auto append = [&](auto add, const std::string& mark, const std::string& lines) {
    (shaders->*add)("//VTK::" + mark, true, "//VTK::" + mark + '\n' + lines + '\n', false);
  };
  const auto vertex = &vtkShaderProperty::AddVertexShaderReplacement;
  const auto geometry = &vtkShaderProperty::AddGeometryShaderReplacement;
  const auto fragment = &vtkShaderProperty::AddFragmentShaderReplacement;
  append(vertex, "Color::Dec", "in vec4 ground;\nout vec4 groundVSOutput;");
  append(vertex, "Color::Impl", "groundVSOutput = ground;");
  // VTK draws edges with a geometry shader.
  append(geometry, "Color::Dec", "in vec4 groundVSOutput[];\nout vec4 groundGSOutput;");
  append(geometry, "Color::Impl", "groundGSOutput = groundVSOutput[i];");
  append(fragment, "Color::Dec",
         std::string("in vec4 groundVSOutput;\nuniform vec4 hazeDepth, eyeAndRadius;") +
             Effects::Functions());
  append(fragment, "UniformFlow::Impl",
         "vec4 groundRight = dFdx(groundVSOutput), groundUp = dFdy(groundVSOutput);");
  append(fragment, "Light::Impl", code);
}

void MeshEffects::Describe(vtkPolyData* surface, const std::vector<double>& heights) {
  const auto* points = static_cast<const Point3*>(surface->GetPoints()->GetVoidPointer(0));
  Interval range;
  std::for_each(heights.begin(), heights.end(), [&](double height) { range.Include(height); });
  base = range.Empty() ? 0 : range.Middle();
  origin = style.stage.radius || heights.empty() ? Point3{} : points[0];
  innerRadius = Infinity;
  const double unit = 1 / style.stage.radius.value_or(1);
  const auto array = NewArray(GroundArray, VTK_FLOAT, 4, static_cast<Index>(heights.size()));
  auto* value = static_cast<float*>(array->GetVoidPointer(0));
  for (std::size_t index = 0; index < heights.size(); ++index) {
    const Vector3 place = (Vector3(points[index]) - origin) * unit;
    const bool known = !std::isnan(heights[index]);
    innerRadius = known ? std::min(innerRadius, place.Length()) : innerRadius;
    value = std::copy(place.begin(), place.end(), value);
    *value++ = known ? static_cast<float>(heights[index] - base) : 0;
  }
  surface->GetPointData()->AddArray(array);
}

void MeshEffects::OnShaderUpdate(vtkObject*, unsigned long, void* program) {
  auto* renderer = vtkRenderer::SafeDownCast(actor->GetConsumer(0));
  if (!IsOn() || !renderer) {
    return;
  }
  auto* shaders = static_cast<vtkShaderProgram*>(program);
  const ViewCamera camera(renderer, actor->GetMatrix());
  const Effects effects(style, camera);
  effects.SetUniforms(shaders);
  effects.SetBase(shaders, base);
  effects.SetOrigin(shaders, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, origin);
  if (const auto radius = style.stage.radius) {
    const Vector3 eye = EyeOver(camera.whole, *radius) * (1 / *radius);
    SetVector(shaders, "eyeAndRadius", {eye[0], eye[1], eye[2], std::min(innerRadius, 1.0)});
  }
}

} // namespace hillshade
