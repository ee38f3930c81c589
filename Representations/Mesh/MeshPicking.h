#pragma once

#include "Representations/Mesh/DrawnMeshes.h"
#include "Representations/Mesh/MeshProgram.h"

namespace hillshade {

/// Draws one pass of a selection. It takes the pieces in view in full, a few at a time, so the ids
/// are those that the whole mesh would give.
void DrawForSelection(vtkRenderer* renderer, ShaderProp* prop, const DrawStyle& style,
                      const MeshProgram::Frame& frame, const Scene& scene,
                      const DrawnMeshes& meshes);

} // namespace hillshade
