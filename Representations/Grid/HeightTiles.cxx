#include "Representations/Grid/HeightTiles.h"

#include "Core/Contours/RimWalls.h"
#include "Representations/Effects/WindowObjects.h"

#include <vtkRenderer.h>

namespace hillshade {

HeightTiles::Entry& HeightTiles::Find(GridDrawing& grid, const QuadKey& tile) {
  const QuadKey key = HeightTile::Under(tile);
  if (Entry* held = entries.Use({&grid, key})) {
    return *held;
  }
  HeightTile made(key, grid.inWhole.drawn, grid.HeightsUnder(key));
  const Index cost = CostOfTexture(made.samples.Size());
  return entries.Keep({&grid, key}, {std::move(made)}, cost);
}

const HeightTiles::Entry& HeightTiles::Uploaded(vtkRenderer* renderer, GridDrawing& grid,
                                                const QuadKey& tile) {
  Entry& entry = Find(grid, tile);
  if (!entry.texture) {
    entry.texture = NewTexture(renderer, vtkTextureObject::Nearest);
    entry.texture->Create2DFromRaw(entry.tile.samples.columns.Size(),
                                   entry.tile.samples.rows.Size(), 1, VTK_FLOAT,
                                   entry.tile.values.data());
  }
  return entry;
}

void HeightTiles::AddRims(GridDrawing& grid, DrawList& list, const DrawStyle& style) {
  for (DrawList::Batch& batch : list.batches) {
    AddRimWalls(list, batch, Find(grid, batch.tile).tile, static_cast<float>(*grid.patches->base),
                [&](const Point2& outward) { return style.ShadeOfWall(grid.OnMap(outward)); });
  }
}

void HeightTiles::Draw(GridDrawing& grid, const DrawList& list, const Projection& camera,
                       HeightImage& image) {
  std::vector<HeightImage::Corner> corners;
  corners.reserve(list.vertices.size());
  for (std::size_t index = 0; index < list.vertices.size(); ++index) {
    const auto& [x, y, z] = list.bent.empty() ? list.vertices[index].position : list.bent[index];
    corners.emplace_back(camera, Vector3(x, y, z) + list.anchor, image);
  }
  for (const DrawList::Batch& batch : list.batches) {
    const HeightTile& tile = Find(grid, batch.tile).tile;
    const Point2 offset = tile.OffsetFor(batch.tile);
    const double scale = tile.Scale();
    const std::uint32_t* ids = &list.indices[batch.firstIndex];
    for (const std::uint32_t* end = ids + batch.indexCount; ids != end; ids += 3) {
      image.Add(corners[ids[0]], corners[ids[1]], corners[ids[2]], [&](const Point3& shares) {
        Point2 place = offset;
        for (int corner = 0; corner < 3; ++corner) {
          const auto& node = list.vertices[ids[corner]].node;
          place = {place[0] + scale * shares[corner] * node[0],
                   place[1] + scale * shares[corner] * node[1]};
        }
        return tile.At(place);
      });
    }
  }
}

} // namespace hillshade
