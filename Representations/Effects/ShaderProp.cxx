#include "Representations/Effects/ShaderProp.h"

#include "Representations/Effects/WindowObjects.h"
#include "Representations/Grid/OpenGL.h"

#include <vtkHardwareSelector.h>
#include <vtkInformation.h>
#include <vtkMatrix4x4.h>
#include <vtkOpenGLActor.h>
#include <vtkOpenGLRenderPass.h>
#include <vtkOpenGLShaderCache.h>
#include <vtkOpenGLState.h>
#include <vtkOpenGLVertexArrayObject.h>
#include <vtkRenderer.h>
#include <vtkShaderProgram.h>

namespace hillshade {
namespace {

std::vector<vtkOpenGLRenderPass*> RenderPassesOf(vtkProp* prop) {
  std::vector<vtkOpenGLRenderPass*> passes;
  vtkInformation* keys = prop->GetPropertyKeys();
  for (int index = 0; keys && index < keys->Length(vtkOpenGLRenderPass::RenderPasses()); ++index) {
    passes.push_back(
        vtkOpenGLRenderPass::SafeDownCast(keys->Get(vtkOpenGLRenderPass::RenderPasses(), index)));
  }
  return passes;
}

} // namespace

void ShaderProp::SetStyle(const DrawStyle& wanted) {
  style = wanted;
  SetPickable(style.pickable);
}

double* ShaderProp::GetBounds() {
  vtkBoundingBox data;
  IncludeBounds(data);
  if (!data.IsValid()) {
    return nullptr;
  }
  vtkBoundingBox box;
  for (int index = 0; index < 8; ++index) {
    double corner[] = {0, 0, 0, 1};
    data.GetCorner(index, corner);
    box.AddPoint(GetMatrix()->MultiplyDoublePoint(corner));
  }
  box.GetBounds(Bounds);
  return Bounds;
}

int ShaderProp::RenderOpaqueGeometry(vtkViewport* viewport) {
  auto* renderer = vtkRenderer::SafeDownCast(viewport);
  return style.opacity >= 1 || (renderer->GetSelector() && style.opacity > 0) ? Render(renderer)
                                                                              : 0;
}

int ShaderProp::RenderTranslucentPolygonalGeometry(vtkViewport* viewport) {
  return style.opacity < 1 ? Render(vtkRenderer::SafeDownCast(viewport)) : 0;
}

int ShaderProp::Render(vtkRenderer* renderer) {
  vtkOpenGLState* state = WindowOf(renderer)->GetState();
  const vtkOpenGLState::ScopedglDepthMask depthMask(state);
  const vtkOpenGLState::ScopedglEnableDisable blending(state, GL_BLEND);
  if (style.opacity >= 1 || renderer->GetSelector()) {
    state->vtkglDepthMask(GL_TRUE);
    state->vtkglDisable(GL_BLEND);
  } else {
    vtkInformation* keys = GetPropertyKeys();
    auto* wish = vtkOpenGLActor::GLDepthMaskOverride();
    const int mask = keys && keys->Has(wish) ? keys->Get(wish) : 0;
    if (mask == 0 || mask == 1) {
      state->vtkglDepthMask(mask == 1 ? GL_TRUE : GL_FALSE);
    }
  }
  state->vtkglDisable(GL_CULL_FACE);
  try {
    return Draw(renderer) ? 1 : 0;
  } catch (const std::exception& error) {
    vtkErrorMacro(<< error.what());
    return 0;
  }
}

vtkShaderProgram* ShaderProp::ReadyProgram(vtkRenderer* renderer, std::string vertex,
                                           std::string fragment,

                                           const Effects& effects) {
  vtkShaderProgram::Substitute(fragment, "FUNCTIONS", Effects::Functions());
  std::string geometry;
  const auto passes = RenderPassesOf(this);
  for (vtkOpenGLRenderPass* renderPass : passes) {
    renderPass->PreReplaceShaderValues(vertex, geometry, fragment, mapper, this);
    renderPass->PostReplaceShaderValues(vertex, geometry, fragment, mapper, this);
  }
  vtkShaderProgram* program = WindowOf(renderer)->GetShaderCache()->ReadyShaderProgram(
      vertex.c_str(), fragment.c_str(), "");
  if (!program) {
    return nullptr;
  }
  attributes = attributes ? attributes : NewIn<vtkOpenGLVertexArrayObject>(renderer);
  attributes->ShaderProgramChanged();
  attributes->Bind();
  for (vtkOpenGLRenderPass* renderPass : passes) {
    renderPass->SetShaderParameters(program, mapper, this, Attributes());
  }
  program->SetUniformf("opacity", static_cast<float>(style.opacity));
  effects.SetUniforms(program);
  if (vtkHardwareSelector* selector = renderer->GetSelector()) {
    program->SetUniform3f("propColor", selector->GetPropColorValue());
  }
  return program;
}

void SetMatrix(vtkShaderProgram* program, const char* name, const Matrix4& matrix,
               const Point3& anchor) {
  float columnMajor[16];
  for (std::size_t row = 0; row < 4; ++row) {
    double shift = matrix[4 * row + 3];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      columnMajor[4 * axis + row] = static_cast<float>(matrix[4 * row + axis]);
      shift += matrix[4 * row + axis] * anchor[axis];
    }
    columnMajor[12 + row] = static_cast<float>(shift);
  }
  if (program->IsUniformUsed(name)) {
    program->SetUniformMatrix4x4(name, columnMajor);
  }
}

} // namespace hillshade
