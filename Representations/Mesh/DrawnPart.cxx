#include "Representations/Mesh/DrawnPart.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/CellCenters.h"
#include "Bridge/Data/Extents.h"
#include "Bridge/Data/TopSurfaces.h"

#include <vtkUnsignedCharArray.h>

namespace hillshade {

DrawnPart::DrawnPart(const Part& drawn, Index firstPoint)
    : part(&drawn), first(firstPoint),
      corners(HoldsCells(drawn.block) ? CellCornersOf(drawn.block) : nullptr) {
  const Mesh& nodes = drawn.block.mesh;
  if (corners) {
    Mesh points;
    points.columns = nodes.columns + 1;
    points.size = points.columns * (nodes.size / nodes.columns + 1);
    points.points = FieldOf(corners);
    // The corners of a layer of voxels are twice as many.
    if (corners->GetNumberOfTuples() == points.size && points.points.components == 3) {
      lattice = {&nodes, &drawn.slopes, points, first};
    }
  }
  vtkUnsignedCharArray* ghosts = drawn.block.nodes->GetCellGhostArray();
  cellFlags = ghosts ? ghosts->GetPointer(0) : nullptr;
  faces = lattice ? FacesOf(lattice->corners) : FacesOf(nodes, &drawn.slopes);
  skipped.resize(lattice || cellFlags ? faces.count : 0);
  for (Index face = 0; face < static_cast<Index>(skipped.size()); ++face) {
    skipped[face] = !Draws(faces.CellOf(face));
  }
}

bool DrawnPart::Draws(Index cell) const {
  constexpr int notDrawn = vtkDataSetAttributes::DUPLICATECELL | UnseenCell;
  return lattice ? lattice->Has(cell) && lattice->IsOwn(cell)
                 : !cellFlags || (cellFlags[cell] & notDrawn) == 0;
}

std::function<Index(Index)> DrawnPart::InputIds(const Scene& scene, bool ofCells) const {
  const Block& block = part->block;
  if (lattice && block.nodes == block.source) {
    // The input has only the centres.
    const Index columns = block.mesh.columns;
    const Index drawn = ofCells ? columns : columns + 1;
    const Index rows = std::max<Index>(1, block.Size() / columns - (ofCells ? 1 : 0));
    const Index held = std::max<Index>(1, drawn - 1);
    return [=](Index id) {
      return std::min(id / drawn, rows - 1) * held + std::min(id % drawn, held - 1);
    };
  }
  vtkFieldData* arrays =
      block.nodes->GetAttributes(ofCells ? vtkDataObject::CELL : vtkDataObject::POINT);
  vtkDataArray* inVolume = arrays->GetArray(ofCells ? VolumeCellIds : VolumePointIds);
  if (inVolume && scene.ownsTopSurfaces && IsTopSurface(block.source)) {
    return [ids = FieldOf(inVolume)](Index id) { return static_cast<Index>(ids.At(id)); };
  }
  if (const auto nodes = scene.cube ? BoxOf(block.source) : std::nullopt) {
    // A selection is extracted from the whole cube, as in PickIds.
    const int axis = nodes->FlatAxis();
    Box held = ofCells ? nodes->Cells() : *nodes;
    Box numbered = held;
    numbered[axis] = (ofCells ? scene.cube->Cells() : *scene.cube)[axis];
    held[axis] = Range{0, 1}.Moved(std::min(held[axis].begin, numbered[axis].Last()));
    return [=](Index id) {
      const Index row = id / held.columns.Size();
      return numbered.At(held.columns.begin + id % held.columns.Size(),
                         held.rows.begin + row % held.rows.Size(),
                         held.layers.begin + row / held.rows.Size());
    };
  }
  return [](Index id) { return id; };
}

} // namespace hillshade
