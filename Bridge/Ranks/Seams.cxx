#include "Bridge/Ranks/Seams.h"

#include "Bridge/Data/Extents.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Mesh/AbuttingLattices.h"
#include "Core/Mesh/MeshSeams.h"

#include <vtkDataSetAttributes.h>
#include <vtkUnsignedCharArray.h>

namespace hillshade {
namespace {

bool HasGhostCells(vtkDataSet* data) {
  vtkUnsignedCharArray* flags = data->GetCellGhostArray();
  return flags && std::any_of(flags->GetPointer(0), flags->GetPointer(flags->GetNumberOfValues()),
                              [](std::uint8_t flag) {
                                return (flag & vtkDataSetAttributes::DUPLICATECELL) != 0;
                              });
}

} // namespace

MendSlopes JoinMeshes(const std::vector<Part>& parts, bool composite) {
  std::vector<const Mesh*> meshes;
  std::optional<std::array<Index, 2>> firstNode;
  bool lacksGhosts = false;
  bool allAreMeans = true;
  for (const Part& part : parts) {
    const Block& block = part.block;
    if (block.grid) {
      continue;
    }
    meshes.push_back(&block.mesh);
    const bool ghosts = HasGhostCells(block.source);
    const auto extent = BoxOf(block.nodes);
    lacksGhosts = lacksGhosts || !ghosts;
    allAreMeans = allAreMeans && block.elevation.onCells && !extent && !ghosts &&
                  block.mesh.values.type == ValueType::Double && !block.mesh.IsCloud();
    if (extent && !composite && !block.mesh.IsCloud()) {
      const int across = extent->FlatAxis();
      firstNode = {(*extent)[across == 0 ? 1 : 0].begin, (*extent)[across == 2 ? 1 : 2].begin};
    }
  }
  if (Total(static_cast<Index>(meshes.size()), GatherFromRanks) < 2) {
    return {};
  }
  // Ghost cells give each node its neighbours, but only those of its own block.
  std::shared_ptr<const MeshSeams> seams;
  if (OnAnyRank(composite || lacksGhosts)) {
    seams = std::make_shared<MeshSeams>(meshes, !OnAnyRank(!allAreMeans), Ranks());
  }
  return [=](const std::vector<MeshSlopes>& slopes, const Differentiate& differentiate) {
    if (seams) {
      MendAbuttingLattices(meshes, slopes, differentiate, Ranks());
      seams->Mend(slopes, differentiate);
    }
    MendDateLine(firstNode ? meshes.front() : nullptr, firstNode.value_or(std::array<Index, 2>{}),
                 slopes.data(), differentiate, Ranks());
  };
}

} // namespace hillshade
