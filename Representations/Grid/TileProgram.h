#pragma once

#include "Representations/Effects/Effects.h"
#include "Representations/Grid/HeightTiles.h"

#include <vtkNew.h>
#include <vtkOpenGLBufferObject.h>
#include <vtkOpenGLVertexArrayObject.h>
#include <vtkPolyDataMapper.h>

class vtkProp;
class vtkRenderer;
class vtkShaderProgram;
class vtkTextureObject;

namespace hillshade {

/// The OpenGL side of drawing tiles. It does without a VTK mapper, whose work per tile and per new
/// texture would cost more than the drawing; translucency and selection still go through VTK's
/// render passes and selector.
class TileProgram {
public:
  /// Returns false if the shaders do not compile. `frame` must last until all is drawn.
  bool Begin(vtkRenderer* renderer, vtkProp* prop, const Effects& frame);

  /// Uploads one grid's triangles. `camera` starts from its local coordinates, and `picks` is
  /// needed in a selector's id passes.
  void SetFrame(const GridDrawing& drawn, const DrawList& list, const ViewCamera& camera,
                const PickIds& picks);

  /// `heights` is needed for contour lines.
  void Draw(const DrawList::Batch& batch, const TexelLayout& layout, vtkTextureObject* texture,
            const HeightTiles::Entry* heights);

  void ReleaseGraphicsResources();

private:
  vtkShaderProgram* program = nullptr;
  const Effects* effects = nullptr;
  const GridDrawing* grid = nullptr;
  bool drawsIds = false;
  /// Draws nothing: render passes choose their shader code by the class of a mapper.
  vtkNew<vtkPolyDataMapper> mapper;
  vtkNew<vtkOpenGLVertexArrayObject> attributes;
  vtkNew<vtkOpenGLBufferObject> vertices;
  vtkNew<vtkOpenGLBufferObject> bent;
  vtkNew<vtkOpenGLBufferObject> indices;
};

} // namespace hillshade
