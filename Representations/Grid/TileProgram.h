#pragma once

#include "Representations/Effects/ShaderProp.h"
#include "Representations/Grid/HeightTiles.h"

#include <vtkNew.h>
#include <vtkOpenGLBufferObject.h>
#include <vtkOpenGLVertexArrayObject.h>

class vtkRenderer;
class vtkShaderProgram;
class vtkTextureObject;

namespace hillshade {

/// The OpenGL side of drawing tiles.
class TileProgram {
public:
  /// Returns false if the shaders do not compile. `frame` must last until all is drawn.
  bool Begin(vtkRenderer* renderer, ShaderProp& prop, const Effects& frame);

  /// Uploads one grid's triangles. `camera` starts from its local coordinates, and `picks` is
  /// needed in a selector's id passes.
  void SetFrame(const GridDrawing& drawn, const DrawList& list, const ViewCamera& camera,
                const PickIds& picks);

  /// `heights` is needed for contour lines.
  void Draw(const DrawList::Batch& batch, const TexelLayout& layout, vtkTextureObject* texture,
            const HeightTiles::Entry* heights);

private:
  vtkShaderProgram* program = nullptr;
  const Effects* effects = nullptr;
  const GridDrawing* grid = nullptr;
  bool drawsIds = false;
  vtkOpenGLVertexArrayObject* attributes = nullptr;
  std::shared_ptr<vtkOpenGLBufferObject> vertices;
  std::shared_ptr<vtkOpenGLBufferObject> bent;
  std::shared_ptr<vtkOpenGLBufferObject> indices;
};

} // namespace hillshade
