#include "Core/Mesh/Polygons.h"

#include <utility>

namespace hillshade {

Polygons Polygons::OfLattice(Index columns, Index nodes, Index turn) {
  Polygons quads;
  quads.columns = columns;
  quads.turn = turn;
  quads.sides = 4;
  quads.count = nodes > 0 ? quads.QuadsPerRow() * (nodes / columns - 1) : 0;
  return quads;
}

void PolygonList::Add(Index cell, const Index* nodes, Index count) {
  corners.insert(corners.end(), nodes, nodes + count);
  starts.push_back(static_cast<Index>(corners.size()));
  cells.push_back(cell);
}

Polygons PolygonList::Release() {
  const auto kept = std::make_shared<const PolygonList>(std::exchange(*this, {}));
  Polygons polygons;
  polygons.count = static_cast<Index>(kept->cells.size());
  polygons.corners.data = kept->corners.data();
  polygons.starts.data = kept->starts.data();
  polygons.cells = kept->cells.data();
  polygons.copy = kept;
  return polygons;
}

} // namespace hillshade
