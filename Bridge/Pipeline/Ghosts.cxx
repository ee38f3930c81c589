#include "Bridge/Pipeline/Ghosts.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/CellCenters.h"
#include "Bridge/Pipeline/Upstream.h"

#include <vtkAlgorithm.h>
#include <vtkDataSetAttributes.h>
#include <vtkExtentTranslator.h>
#include <vtkInformation.h>
#include <vtkNew.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkUnsignedCharArray.h>

namespace hillshade {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

/// Both extents count the samples that `arrays` has: points, or cells.
void Mark(vtkDataSetAttributes* arrays, const Extent& held, const Extent& owned, std::uint8_t bit) {
  const char* name = vtkDataSetAttributes::GhostArrayName();
  const Index width = NodesAlong(held, 0);
  const Index count = width * NodesAlong(held, 1) * NodesAlong(held, 2);
  if (!arrays->GetArray(name)) {
    const auto flags = NewArray(name, VTK_UNSIGNED_CHAR, 1, count);
    std::fill_n(static_cast<std::uint8_t*>(flags->GetVoidPointer(0)), count, 0);
    arrays->AddArray(flags);
  }
  auto* row = static_cast<std::uint8_t*>(arrays->GetArray(name)->GetVoidPointer(0));
  const auto mark = [&](Index begin, Index end) {
    std::for_each(row + begin, row + end, [bit](std::uint8_t& flag) { flag |= bit; });
  };
  for (int k = held[4]; k <= held[5]; ++k) {
    for (int j = held[2]; j <= held[3]; ++j, row += width) {
      const bool inside = j >= owned[2] && j <= owned[3] && k >= owned[4] && k <= owned[5];
      mark(0, inside ? owned[0] - held[0] : width);
      mark(owned[1] + 1 - held[0], width);
    }
  }
}

} // namespace

Share::Share(const Extent& whole, int piece, int pieces, int ghostLevels) {
  const vtkNew<vtkExtentTranslator> translator;
  Extent all = whole;
  for (const auto& [extent, levels] : {std::pair(&owned, 0), std::pair(&held, ghostLevels)}) {
    translator->PieceToExtentThreadSafe(piece, std::max(1, pieces), levels, all.data(),
                                        extent->data(), vtkExtentTranslator::BLOCK_MODE, 0);
  }
}

Share::Share(const Extent& whole, vtkInformation* port)
    : Share(whole, port->Get(Pipeline::UPDATE_PIECE_NUMBER()),
            port->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()),
            port->Get(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS())) {}

void Share::MarkGhosts(vtkDataSet* data) const {
  if (held == owned) {
    return;
  }
  Extent heldCells = held;
  Extent ownedCells = owned;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const int less = NodesAlong(held, axis) > 1 ? 1 : 0;
    heldCells[2 * axis + 1] -= less;
    ownedCells[2 * axis + 1] -= less;
  }
  Mark(data->GetAttributes(vtkDataObject::POINT), held, owned,
       vtkDataSetAttributes::DUPLICATEPOINT);
  Mark(data->GetAttributes(vtkDataObject::CELL), heldCells, ownedCells,
       vtkDataSetAttributes::DUPLICATECELL);
}

std::array<NodeRange, 2> OwnedNodes(const Block& block) {
  std::array<NodeRange, 2> owned = {
      {{0, block.grid->columns.Size() - 1}, {0, block.grid->rows.Size() - 1}}};
  vtkUnsignedCharArray* ghosts = block.nodes->GetCellGhostArray();
  if (!ghosts || owned[0].last == 0 || owned[1].last == 0) {
    return owned;
  }
  const Extent nodes = *ExtentOf(block.nodes);
  const Extent cells = CenterExtent(nodes);
  const auto& axes = block.orientation.indexAxes;
  const Index layer = block.grid->heights.layout.first / LayerLayout(nodes, axes, 1).first;
  const Layout layout = LayerLayout(cells, axes, std::min(layer, NodesAlong(cells, axes[2]) - 1));
  const std::uint8_t* flags = ghosts->GetPointer(0);
  const auto isOwned = [&](Index i, Index j) {
    return i < owned[0].last && j < owned[1].last &&
           (flags[layout.At(i, j)] & vtkDataSetAttributes::DUPLICATECELL) == 0;
  };
  for (Index j = 0; j < owned[1].last; ++j) {
    for (Index i = 0; i < owned[0].last; ++i) {
      if (isOwned(i, j)) {
        std::array<NodeRange, 2> found = {{{i, i}, {j, j}}};
        while (isOwned(found[0].last, j)) {
          ++found[0].last;
        }
        while (isOwned(i, found[1].last)) {
          ++found[1].last;
        }
        return found;
      }
    }
  }
  return {{{1, 0}, {1, 0}}};
}

int CoarsestMatchedLevel(Index nodes) {
  constexpr Index texels = 512;
  int level = 4;
  while (nodes >> level > texels) {
    ++level;
  }
  return level;
}

int GhostLevelsForTiles(vtkAlgorithm* display) {
  vtkDataObject* input = display->GetInputDataObject(0, 0);
  // A mesh further up would have to grow that many layers of cells.
  bool structured = input && (input->IsA("vtkImageData") || input->IsA("vtkRectilinearGrid"));
  for (vtkAlgorithm* below = display; structured && HasInput(below);
       below = below->GetInputAlgorithm()) {
    structured = ExtentOf(below->GetInputDataObject(0, 0)).has_value();
  }
  if (!structured) {
    return 0;
  }
  Extent whole{};
  Pipeline::GetWholeExtent(display->GetInputInformation(), whole.data());
  // A texel of that level, and its neighbour for filtering.
  return 2 << CoarsestMatchedLevel(
             std::max({NodesAlong(whole, 0), NodesAlong(whole, 1), NodesAlong(whole, 2)}));
}

} // namespace hillshade
