#include "Representations/Mesh/MeshPicking.h"

#include "Representations/Mesh/Rounds.h"

#include <vtkDataObject.h>
#include <vtkHardwareSelector.h>
#include <vtkRenderer.h>

namespace hillshade {
namespace {

using InputIdOf = std::function<Index(Index)>;

/// A patch as one pass of a selection draws it.
struct Picture {
  PatchTriangles triangles;
  Index largestId = 0;
};

/// The colours are 24 bits of the ids, from bit `shift` on. Without that they do not matter.
Picture PictureOf(MeshPatch patch, const InputIdOf& inputId, bool ofPoints,
                  std::optional<int> shift, const PatchTriangles::Origin& origin) {
  std::vector<Index> ids = ofPoints ? patch.nodes : patch.cells;
  std::transform(ids.begin(), ids.end(), ids.begin(), std::cref(inputId));
  const auto colorOf = [&](Index id) { return static_cast<Rgba>(id >> *shift); };
  if (shift && ofPoints) {
    std::transform(ids.begin(), ids.end(), std::back_inserter(patch.colors), colorOf);
  } else if (shift) {
    patch = patch.Split();
    for (MeshPatch::Id face = 0; face < patch.FaceCount(); ++face) {
      patch.colors.resize(patch.starts[face + 1], colorOf(ids[face]));
    }
  }
  return {{patch, origin}, *std::max_element(ids.begin(), ids.end())};
}

} // namespace

void DrawForSelection(vtkRenderer* renderer, ShaderProp* prop, const DrawStyle& style,
                      const MeshProgram::Frame& frame, const Scene& scene,
                      const DrawnMeshes& meshes) {
  using Selector = vtkHardwareSelector;
  Selector* selector = renderer->GetSelector();
  const int pass = selector->GetCurrentPass();
  const bool ofPoints = selector->GetFieldAssociation() == vtkDataObject::FIELD_ASSOCIATION_POINTS;
  const bool pointPass = pass == Selector::POINT_ID_LOW24 || pass == Selector::POINT_ID_HIGH24;
  const bool cellPass = pass == Selector::CELL_ID_LOW24 || pass == Selector::CELL_ID_HIGH24;
  if (ofPoints ? cellPass : pointPass) {
    return;
  }
  const bool high = pass == Selector::POINT_ID_HIGH24 || pass == Selector::CELL_ID_HIGH24;
  const auto shift = pointPass || cellPass ? std::optional(high ? 24 : 0) : std::nullopt;

  std::vector<InputIdOf> inputIds;
  for (const DrawnPart& part : meshes.Parts()) {
    inputIds.push_back(part.InputIds(scene, !ofPoints));
  }
  std::vector<std::pair<const DrawnMeshes::Piece*, bool>> seen;
  for (const DrawnMeshes::Piece& piece : meshes.Pieces()) {
    if (const auto detail = meshes.DetailOf(piece, frame.camera.projection)) {
      seen.emplace_back(&piece, detail->full);
    }
  }
  MeshProgram program;
  UploadedPatch uploaded;
  selector->BeginRenderProp();
  const auto make = [&](std::size_t k) {
    const DrawnMeshes::Piece& piece = *seen[k].first;
    return PictureOf(meshes.PatchOf(piece), inputIds[piece.part], ofPoints, shift, frame.origin);
  };
  MakeInRounds(seen.size(), make, [&](std::size_t k, const Picture& picture) {
    const auto& [piece, full] = seen[k];
    selector->RenderCompositeIndex(scene.flatIndices[meshes.Parts()[piece->part].part->position]);
    selector->UpdateMaximumPointId(ofPoints ? picture.largestId : 0);
    selector->UpdateMaximumCellId(ofPoints ? 0 : picture.largestId);
    using Source = MeshProgram::Source;
    if (!program.Begin(renderer, prop, style, frame, shift ? Source::Ids : Source::PropColor)) {
      return;
    }
    uploaded.Upload(renderer, picture.triangles);
    if (ofPoints) {
      // The depths are those of the last frame, which a coarse level only comes close to.
      program.DrawPoints(renderer, uploaded, full ? 6 : 2, full ? 3 : 8);
    } else {
      program.Draw(uploaded);
    }
  });
  selector->EndRenderProp();
}

} // namespace hillshade
