#include "Representations/Grid/TileProgram.h"

#include "Representations/Effects/WindowObjects.h"
#include "Representations/Grid/OpenGL.h"

#include <vtkHardwareSelector.h>
#include <vtkRenderer.h>
#include <vtkShaderProgram.h>
#include <vtkTextureObject.h>

namespace hillshade {
namespace {

// Positions count from a vertex in view, so that single precision holds at any zoom.
constexpr const char* VertexShader = R"(//VTK::System::Dec
in vec3 position;
in vec2 node;
in vec3 place;
uniform mat4 toClip;
uniform mat4 toView;
uniform vec3 anchor;
uniform bool inDistances;
uniform vec2 textureOrigin;
uniform vec4 toTexture;
uniform vec4 hazeDepth;
out float hazeAt;
out vec2 textureAt;
out vec2 nodeAt;
out vec4 vertexVC;
invariant gl_Position;
void main() {
  textureAt = ((inDistances ? position.xy : node) - textureOrigin) * toTexture.xy + toTexture.zw;
  nodeAt = node;
  hazeAt = dot(hazeDepth, vec4(place - anchor, 1.0));
  vertexVC = toView * vec4(place - anchor, 1.0);
  gl_Position = toClip * vec4(place - anchor, 1.0);
}
)";

// Holes are transparent black, so dividing by alpha keeps them from darkening their rims.
// VTK's ambient occlusion pass inserts code at Light::Impl that reads vertexVC and
// normalVCVSOutput.
constexpr const char* FragmentShader = R"(//VTK::System::Dec
//VTK::Output::Dec
//VTK::DepthPeeling::Dec
in vec2 textureAt;
in vec2 nodeAt;
in vec4 vertexVC;
in float hazeAt;
uniform sampler2D tile;
uniform sampler2D heights;
uniform vec3 toHeights;
uniform vec4 wall;
uniform float opacity;
uniform vec3 propColor;
uniform float idOffset;
uniform ivec2 tileNode;
uniform ivec2 lastNode;
uniform vec3 idLayout;
uniform ivec2 idLayoutLow;
uniform int firstIdLow;
uniform bool highIds;

vec3 IdColor() {
  ivec2 at = clamp(tileNode + ivec2(floor(nodeAt + idOffset)), ivec2(0), lastNode);
  // The low bits are exact in wrapping arithmetic, and single precision is enough for the rest.
  uvec2 terms = uvec2(at) * uvec2(idLayoutLow);
  uint bits = (uint(firstIdLow) + terms.x + terms.y) & 0xffffffu;
  if (highIds) {
    bits = uint((dot(idLayout, vec3(at, 1.0)) - float(bits)) / 16777216.0 + 0.5);
  }
  return vec3(uvec3(bits, bits >> 8, bits >> 16) & 255u) / 255.0;
}

FUNCTIONS

// The height, and its rise over a pixel. A card's own filter has too few steps between texels.
vec2 HeightAndRise() {
  vec2 at = nodeAt * toHeights.z + toHeights.xy;
  ivec2 cell = ivec2(at);
  vec2 share = at - vec2(cell);
  vec2 left = vec2(texelFetch(heights, cell, 0).r, texelFetch(heights, cell + ivec2(0, 1), 0).r);
  vec2 right = vec2(texelFetch(heights, cell + ivec2(1, 0), 0).r,
                    texelFetch(heights, cell + ivec2(1, 1), 0).r);
  vec2 rows = left + share.x * (right - left);
  vec2 slope = vec2(mix(right.x - left.x, right.y - left.y, share.y), rows.y - rows.x);
  return vec2(rows.x + share.y * slope.y,
              toHeights.z * length(vec2(dot(slope, dFdx(nodeAt)), dot(slope, dFdy(nodeAt)))));
}

void main() {
  vec4 texel = texture(tile, textureAt);
  vec3 color = texel.rgb / texel.a;
  STEPS
  vec3 normalVCVSOutput = normalize(cross(normalize(dFdx(vertexVC.xyz)),
                                          normalize(dFdy(vertexVC.xyz))));
  if (texel.a < 0.5) {
    discard;
  }
  //VTK::Depth::Impl
  //VTK::DepthPeeling::PreColor
  gl_FragData[0] = COLOR;
  //VTK::Light::Impl
  //VTK::DepthPeeling::Impl
}
)";

// A wall's alpha is 1 at an edge of the grid, which ends with its ground, and 2 at a hole's rim.
constexpr const char* WallStep = R"(
  color = wall.a > 1.5 ? wall.rgb * nodeAt.x : wall.a > 0.5 ? wall.rgb : color;
  texel.a += max(0.0, wall.a - 1.0);)";

} // namespace

bool TileProgram::Begin(vtkRenderer* renderer, ShaderProp& prop, const Effects& frame) {
  effects = &frame;
  const DrawStyle& style = frame.style;
  using Selector = vtkHardwareSelector;
  Selector* selector = renderer->GetSelector();
  const int pass = selector ? selector->GetCurrentPass() : -1;
  const bool highIds = pass == Selector::POINT_ID_HIGH24 || pass == Selector::CELL_ID_HIGH24;
  drawsIds = highIds || pass == Selector::POINT_ID_LOW24 || pass == Selector::CELL_ID_LOW24;

  std::string fragment = FragmentShader;
  vtkShaderProgram::Substitute(fragment, "COLOR",
                               drawsIds   ? "vec4(IdColor(), 1.0)"
                               : selector ? "vec4(propColor, 1.0)"
                                          : "vec4(color, opacity)");
  std::string steps;
  if (frame.interval > 0 && !selector) {
    steps += "vec2 ground = HeightAndRise(); color = WithContours(color, ground.x, ground.y);";
  }
  steps += style.stage.base ? WallStep : "";
  steps += style.stage.haze > 0 ? "color = WithHaze(color, hazeAt);" : "";
  vtkShaderProgram::Substitute(fragment, "STEPS", steps);
  program = prop.ReadyProgram(renderer, VertexShader, fragment, frame);
  attributes = prop.Attributes();
  for (auto* buffer : {&vertices, &bent, &indices}) {
    *buffer = *buffer ? *buffer : NewIn<vtkOpenGLBufferObject>(renderer);
  }
  if (program && selector) {
    program->SetUniformi("highIds", highIds ? 1 : 0);
  }
  return program != nullptr;
}

void TileProgram::SetFrame(const GridDrawing& drawn, const DrawList& list, const ViewCamera& camera,
                           const PickIds& picks) {
  grid = &drawn;
  vertices->Upload(list.vertices, vtkOpenGLBufferObject::ArrayBuffer);
  using Vertex = DrawList::Vertex;
  attributes->AddAttributeArray(program, vertices.get(), "position", offsetof(Vertex, position),
                                sizeof(Vertex), VTK_FLOAT, 3, false);
  attributes->AddAttributeArray(program, vertices.get(), "node", offsetof(Vertex, node),
                                sizeof(Vertex), VTK_FLOAT, 2, false);
  indices->Upload(list.indices, vtkOpenGLBufferObject::ElementArrayBuffer);

  std::array<float, 3> anchor{};
  Point3 origin = list.anchor;
  if (list.bent.empty()) {
    attributes->AddAttributeArray(program, vertices.get(), "place", offsetof(Vertex, position),
                                  sizeof(Vertex), VTK_FLOAT, 3, false);
    anchor = list.vertices.front().position;
    std::copy(anchor.begin(), anchor.end(), origin.begin());
  } else {
    bent->Upload(list.bent, vtkOpenGLBufferObject::ArrayBuffer);
    attributes->AddAttributeArray(program, bent.get(), "place", 0, sizeof(anchor), VTK_FLOAT, 3,
                                  false);
  }
  SetMatrix(program, "toClip", camera.projection.matrix, origin);
  SetMatrix(program, "toView", camera.toView, origin);
  effects->SetOrigin(program, grid->ToDataset(), origin);
  program->SetUniform3f("anchor", anchor.data());

  if (drawsIds) {
    const auto low = [](Index value) { return static_cast<int>(value & 0xffffff); };
    const Layout& ids = picks.layout;
    const float layout[] = {static_cast<float>(ids.columnStride), static_cast<float>(ids.rowStride),
                            static_cast<float>(ids.first)};
    const int layoutLow[] = {low(ids.columnStride), low(ids.rowStride)};
    const int last[] = {static_cast<int>(picks.last[0]), static_cast<int>(picks.last[1])};
    program->SetUniform3f("idLayout", layout);
    program->SetUniform2i("idLayoutLow", layoutLow);
    program->SetUniformi("firstIdLow", low(ids.first));
    program->SetUniform2i("lastNode", last);
    program->SetUniformf("idOffset", picks.offset);
  }
}

void TileProgram::Draw(const DrawList::Batch& batch, const TexelLayout& layout,
                       vtkTextureObject* texture, const HeightTiles::Entry* heights) {
  float origin[2];
  float toTexture[4];
  int tileNode[2];
  for (int axis = 0; axis < 2; ++axis) {
    // What the origin loses in rounding to a float is added back after scaling.
    const double width = layout.step[axis] * static_cast<double>(layout.size[axis]);
    origin[axis] = static_cast<float>(layout.edge[axis]);
    toTexture[axis] = static_cast<float>(1 / width);
    toTexture[2 + axis] = static_cast<float>((origin[axis] - layout.edge[axis]) / width);
    tileNode[axis] =
        static_cast<int>(static_cast<Index>(StartOf(batch.tile, axis)) - grid->inWhole.first[axis]);
  }
  texture->Activate();
  program->SetUniformi("tile", texture->GetTextureUnit());
  program->SetUniformi("inDistances", layout.inDistances ? 1 : 0);
  program->SetUniform2f("textureOrigin", origin);
  program->SetUniform4f("toTexture", toTexture);
  if (drawsIds) {
    program->SetUniform2i("tileNode", tileNode);
  }
  if (heights) {
    const Point2 offset = heights->tile.OffsetFor(batch.tile);
    heights->texture->Activate();
    program->SetUniformi("heights", heights->texture->GetTextureUnit());
    SetVector(program, "toHeights", {offset[0], offset[1], heights->tile.Scale()});
    effects->SetBase(program, heights->tile.base);
  }
  std::size_t first = batch.firstIndex;
  const auto draw = [&](std::size_t count) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(std::uint32_t));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT, offset);
    first += count;
  };
  SetVector(program, "wall", {0, 0, 0, 0});
  draw(batch.indexCount);
  for (std::size_t wall = 0; wall < batch.wallCounts.size(); ++wall) {
    if (batch.wallCounts[wall] > 0) {
      Point2 outward{};
      outward[wall / 2] = wall % 2 == 0 ? -1 : 1;
      const auto [red, green, blue] = effects->style.ColorOfWall(grid->OnMap(outward));
      SetVector(program, "wall", {red, green, blue, 1});
      draw(batch.wallCounts[wall]);
    }
  }
  if (batch.rimCount > 0) {
    const auto& [red, green, blue] = effects->style.wallColor;
    SetVector(program, "wall", {red, green, blue, 2});
    first = batch.firstOfRims;
    draw(batch.rimCount);
  }
  if (heights) {
    heights->texture->Deactivate();
  }
  texture->Deactivate();
}

} // namespace hillshade
