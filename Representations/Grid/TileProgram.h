#pragma once

#include "Core/Lod/DrawList.h"
#include "Representations/Grid/PickIds.h"

#include <vtkNew.h>
#include <vtkOpenGLBufferObject.h>
#include <vtkOpenGLVertexArrayObject.h>
#include <vtkPolyDataMapper.h>

class vtkProp;
class vtkRenderer;
class vtkShaderProgram;
class vtkTextureObject;

namespace hillshade {

/// A camera, from a grid's local coordinates.
struct GridCamera {
  Projection projection;
  /// Row-major.
  std::array<double, 16> toView{};
};

/// The OpenGL side of drawing tiles. It does without a VTK mapper, whose work per tile and per new
/// texture would cost more than the drawing; translucency and selection still go through VTK's
/// render passes and selector.
class TileProgram {
public:
  /// Returns false if the shaders do not compile.
  bool Begin(vtkRenderer* renderer, vtkProp* prop, double opacity);

  /// Uploads one grid's triangles. `picks` is needed in a selector's id passes.
  void SetFrame(const DrawList& list, const GridCamera& camera, const PickIds& picks);

  /// `firstNode` is the number of the grid's first node in the whole that it is a piece of.
  void Draw(const DrawList::Batch& batch, const std::array<Index, 2>& firstNode,
            const TexelLayout& layout, vtkTextureObject* texture);

  void ReleaseGraphicsResources();

private:
  vtkShaderProgram* program = nullptr;
  bool drawsIds = false;
  /// Draws nothing: render passes choose their shader code by the class of a mapper.
  vtkNew<vtkPolyDataMapper> mapper;
  vtkNew<vtkOpenGLVertexArrayObject> attributes;
  vtkNew<vtkOpenGLBufferObject> vertices;
  vtkNew<vtkOpenGLBufferObject> bent;
  vtkNew<vtkOpenGLBufferObject> indices;
};

} // namespace hillshade
