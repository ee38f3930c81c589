#pragma once

#include "Core/MeshLod/Chart.h"
#include "Core/MeshLod/PatchTriangles.h"
#include "Representations/Effects/ShaderProp.h"

#include <vtkOpenGLBufferObject.h>
#include <vtkOpenGLVertexArrayObject.h>
#include <vtkTextureObject.h>

namespace hillshade {

/// A patch on the graphics card.
struct UploadedPatch {
  /// There must be some.
  void Upload(vtkRenderer* renderer, const PatchTriangles& triangles);
  /// `sharp` keeps neighbouring texels from being blended.
  void Upload(vtkRenderer* renderer, const Chart& onto, std::vector<Rgba>& texels, bool sharp);
  std::size_t Bytes() const;
  bool HasShortIndices() const { return vertexCount <= 0x10000; }

  std::shared_ptr<vtkOpenGLBufferObject> vertices;
  std::shared_ptr<vtkOpenGLBufferObject> indices;
  std::size_t vertexCount = 0;
  std::size_t indexCount = 0;
  /// Without one, the vertices have the colours.
  vtkSmartPointer<vtkTextureObject> texture;
  Chart chart;
};

/// The OpenGL side of drawing meshes.
class MeshProgram {
public:
  /// Where a pixel's colour comes from. In a selection, the vertices' colours are ids.
  enum class Source { Vertices, Texture, Ids, PropColor };

  /// What a frame's patches have in common. `camera` starts from the dataset's coordinates.
  struct Frame {
    const ViewCamera& camera;
    PatchTriangles::Origin origin;
    /// On a globe, that of a sphere below all the points.
    double innerRadius;
  };

  /// Returns false if the shaders do not compile.
  bool Begin(vtkRenderer* renderer, ShaderProp* prop, const DrawStyle& style, const Frame& frame,
             Source source);
  void Draw(const UploadedPatch& patch);
  /// Draws squares of `size` pixels, which pass the depth test as if they were `lead` pixels
  /// nearer.
  void DrawPoints(vtkRenderer* renderer, const UploadedPatch& patch, float size, float lead);

private:
  void Bind(const UploadedPatch& patch);

  vtkShaderProgram* program = nullptr;
  Vector3 origin;
  std::size_t unflushed = 0;
  vtkOpenGLVertexArrayObject* attributes = nullptr;
};

} // namespace hillshade
