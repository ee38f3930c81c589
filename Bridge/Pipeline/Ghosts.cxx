#include "Bridge/Pipeline/Ghosts.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Extents.h"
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

/// Both boxes count the samples that `arrays` has: points, or cells.
void Mark(vtkDataSetAttributes* arrays, const Box& held, const Box& owned, std::uint8_t bit) {
  const char* name = vtkDataSetAttributes::GhostArrayName();
  if (!arrays->GetArray(name)) {
    const auto flags = NewArray(name, VTK_UNSIGNED_CHAR, 1, held.Size());
    std::fill_n(static_cast<std::uint8_t*>(flags->GetVoidPointer(0)), held.Size(), 0);
    arrays->AddArray(flags);
  }
  auto* flags = static_cast<std::uint8_t*>(arrays->GetArray(name)->GetVoidPointer(0));
  for (Index k = held.layers.begin; k < held.layers.end; ++k) {
    for (Index j = held.rows.begin; j < held.rows.end; ++j) {
      const auto mark = [&](Index begin, Index end) {
        std::for_each(flags + held.At(begin, j, k), flags + held.At(end, j, k),
                      [bit](std::uint8_t& flag) { flag |= bit; });
      };
      const bool inside = owned.rows.Holds(j) && owned.layers.Holds(k);
      mark(held.columns.begin, inside ? owned.columns.begin : held.columns.end);
      mark(owned.columns.end, held.columns.end);
    }
  }
}

/// The coarsest level of tiles that pieces match, for a grid with `nodes` along its longer side.
int CoarsestMatchedLevel(Index nodes) {
  constexpr Index texels = 512;
  int level = 4;
  while (nodes >> level > texels) {
    ++level;
  }
  return level;
}

} // namespace

Share::Share(const Box& whole, int piece, int pieces, int ghostLevels) {
  const auto cut = [&](int levels) {
    int extent[6];
    vtkNew<vtkExtentTranslator>()->PieceToExtentThreadSafe(piece, std::max(1, pieces), levels,
                                                           ToExtent(whole).data(), extent,
                                                           vtkExtentTranslator::BLOCK_MODE, 0);
    return FromExtent(extent);
  };
  owned = cut(0);
  held = cut(ghostLevels);
}

Share::Share(const Box& whole, vtkInformation* port)
    : Share(whole, port->Get(Pipeline::UPDATE_PIECE_NUMBER()),
            port->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()),
            port->Get(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS())) {}

void Share::MarkGhosts(vtkDataSet* data) const {
  if (held == owned) {
    return;
  }
  Box ownedCells = owned;
  for (int axis = 0; axis < 3; ++axis) {
    ownedCells[axis].end -= held[axis].Size() > 1 ? 1 : 0;
  }
  Mark(data->GetAttributes(vtkDataObject::POINT), held, owned,
       vtkDataSetAttributes::DUPLICATEPOINT);
  Mark(data->GetAttributes(vtkDataObject::CELL), held.Cells(), ownedCells,
       vtkDataSetAttributes::DUPLICATECELL);
}

Box OwnedNodes(const Block& block) {
  const Box all = {{0, block.grid->columns.Size()}, {0, block.grid->rows.Size()}};
  vtkUnsignedCharArray* ghosts = block.nodes->GetCellGhostArray();
  if (!ghosts || all.columns.Size() == 1 || all.rows.Size() == 1) {
    return all;
  }
  const Box nodes = *BoxOf(block.nodes);
  const auto& axes = block.orientation.indexAxes;
  const Index layer = block.grid->heights.layout.first / LayerLayout(nodes, axes, 1).first;
  const Layout layout =
      LayerLayout(nodes.Cells(), axes, std::min(layer, nodes.Cells()[axes[2]].Size() - 1));
  const std::uint8_t* flags = ghosts->GetPointer(0);
  const Box cells = all.Cells();
  const auto isOwned = [&](Index i, Index j) {
    return cells.Holds(i, j) && (flags[layout.At(i, j)] & vtkDataSetAttributes::DUPLICATECELL) == 0;
  };
  for (Index j = 0; j < cells.rows.end; ++j) {
    for (Index i = 0; i < cells.columns.end; ++i) {
      if (isOwned(i, j)) {
        Box owned = {{i, i + 1}, {j, j + 1}};
        while (isOwned(owned.columns.Last(), j)) {
          ++owned.columns.end;
        }
        while (isOwned(i, owned.rows.Last())) {
          ++owned.rows.end;
        }
        return owned;
      }
    }
  }
  return {{1, 1}, {1, 1}};
}

int GhostLevelsForTiles(vtkAlgorithm* display) {
  vtkDataObject* input = display->GetInputDataObject(0, 0);
  // A mesh further up would have to grow that many layers of cells.
  bool structured = input && (input->IsA("vtkImageData") || input->IsA("vtkRectilinearGrid"));
  for (vtkAlgorithm* below = display; structured && HasInput(below);
       below = below->GetInputAlgorithm()) {
    structured = BoxOf(below->GetInputDataObject(0, 0)).has_value();
  }
  if (!structured) {
    return 0;
  }
  const Box whole = WholeBox(display->GetInputInformation());
  // One texel of that level, and its neighbour for filtering.
  return 2 << CoarsestMatchedLevel(
             std::max({whole.columns.Size(), whole.rows.Size(), whole.layers.Size()}));
}

} // namespace hillshade
