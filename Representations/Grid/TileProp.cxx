#include "Representations/Grid/TileProp.h"

#include "Bridge/Data/MixedBlocks.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Representations/Effects/WindowObjects.h"
#include "Representations/Export/GridTexture.h"

#include <vtkHardwareSelector.h>
#include <vtkObjectFactory.h>
#include <vtkRenderer.h>

namespace hillshade {
namespace {

/// Tiles are baked and drawn this many at a time, so that no screenshot outgrows the cache.
constexpr std::size_t TilesPerRound = 32;

vtkSmartPointer<vtkTextureObject> Uploaded(vtkRenderer* renderer, const Tile& tile) {
  auto texture = NewTexture(renderer, vtkTextureObject::Linear);
  texture->Create2DFromRaw(tile.layout.size[0], tile.layout.size[1], 4, VTK_UNSIGNED_CHAR,
                           tile.pixels.Data());
  return texture;
}

/// Whether the pieces lie close together. If not, each is drawn from its own origin, so that float
/// vertices stay precise.
bool IsCompact(const Mosaic& mosaic) {
  std::array<Index, 2> sums{};
  for (const Mosaic::Piece& piece : mosaic.Pieces()) {
    sums = {sums[0] + piece.nodes.columns.Size(), sums[1] + piece.nodes.rows.Size()};
  }
  return mosaic.Bounds().columns.Size() <= 2 * sums[0] &&
         mosaic.Bounds().rows.Size() <= 2 * sums[1];
}

} // namespace

vtkStandardNewMacro(TileProp);

void TileProp::SetScene(const std::shared_ptr<const Scene>& wanted) {
  const bool wasOnGlobe = std::exchange(onGlobe, style.geometry == Geometry::Globe);
  const bool same =
      wanted && !OnAnyRank(!scene || scene->terrain != wanted->terrain || onGlobe != wasOnGlobe);
  if (!same) {
    textures.Clear();
    sampled.Clear();
    heights.Clear();
    large.reset();
    grids.clear();
  }
  scene = wanted;
  if (same || !scene) {
    return;
  }
  if (scene->levels) {
    large.emplace(*scene);
  }
  mosaic = scene->terrain->DrawnMosaic();
  compact = mosaic && IsCompact(*mosaic);
  const bool mixed = !mosaic && HasMixedGrids(scene->terrain->Parts());
  std::vector<Mosaic::Border> borders;
  for (const Part& part : scene->terrain->Parts()) {
    if (part.block.grid) {
      const auto first = compact ? FirstNodeOf(*mosaic, grids.size()) : std::array<Index, 2>{};
      borders.push_back(mosaic ? mosaic->BorderOf(mosaic->Mine().begin + grids.size())
                               : Mosaic::Border());
      for (int axis = 0; axis < 2 && mixed; ++axis) {
        const double step =
            (axis == 0 ? part.block.grid->columns : part.block.grid->rows).MeanStep();
        borders.back().gaps[axis] = {-step, step};
      }
      grids.emplace_back(*scene, part, compact ? mosaic->Lattice() : *part.block.grid, first,
                         borders.back().gaps, onGlobe);
    }
  }
  std::vector<Tiles*> tiles;
  for (GridDrawing& grid : grids) {
    tiles.push_back(&grid.tiles);
  }
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    for (const auto& [mine, nodes] : borders[index].neighbors) {
      tiles[index]->AddNeighbor(*tiles[mine], nodes);
    }
  }
}

void TileProp::SetLift(std::optional<double> lift) {
  const auto isStale = [&](const GridDrawing& grid) {
    return !grid.patches || grid.patches->IsRelief() != lift.has_value();
  };
  if (scene && OnAnyRank(std::any_of(grids.begin(), grids.end(), isStale))) {
    std::vector<HeightBounds> bounds;
    OnAllRanks([&] {
      for (auto grid = grids.begin(); lift && grid != grids.end(); ++grid) {
        bounds.emplace_back(*grid->part.block.grid, *grid->inWhole.lattice, grid->inWhole.first,
                            Execution{ThreadCount(), {}});
      }
    });
    if (lift && compact && mosaic->Pieces().size() > 1) {
      HeightBounds::Pool(bounds, GatherFromRanks);
    }
    auto next = bounds.begin();
    for (GridDrawing& grid : grids) {
      grid.patches = std::make_unique<Patches>(
          grid.part.surface.grid, grid.inWhole,
          lift ? std::optional(std::move(*next++)) : std::nullopt, grid.tiles.GetSubdivision());
    }
    if (large) {
      large->MakePatches(lift.has_value());
    }
  }
  if (large) {
    large->SetLift(lift.value_or(0), style.stage);
  }
  for (GridDrawing& grid : grids) {
    grid.SetLift(lift.value_or(0), style.stage);
  }
}

void TileProp::SetLooks(const LookOf& lookOf) {
  bool changed = false;
  for (GridDrawing& grid : grids) {
    const Look look = lookOf(grid.part);
    changed = grid.SetLook(look) || changed;
    changed = (large && large->SetLook(look)) || changed;
  }
  if (changed) {
    ++lookCount;
    textures.Clear();
  }
}

void TileProp::IncludeBounds(vtkBoundingBox& bounds) const {
  if (large) {
    large->IncludeBounds(bounds);
    return;
  }
  for (const GridDrawing& grid : grids) {
    grid.IncludeBounds(bounds);
  }
}

Exported::Shape TileProp::Export() {
  return {SurfaceOf(grids), grids.empty() ? nullptr : GridTexture(grids).Bake()};
}

bool TileProp::Draw(vtkRenderer* renderer) {
  for (GridDrawing& grid : grids) {
    RenderGrid(renderer, large ? *large : grid);
  }
  return !grids.empty();
}

ViewCamera TileProp::CameraOn(const GridDrawing& grid, const ViewCamera& onDataset) {
  ViewCamera camera = onDataset.After(grid.ToDataset());
  camera.projection.globe = camera.whole.globe = grid.Globe();
  return camera;
}

void TileProp::DrawHeights(vtkRenderer* renderer, const ViewCamera& camera, HeightImage& image) {
  for (GridDrawing& each : grids) {
    GridDrawing& grid = large ? *large : each;
    const auto frame = grid.BeginFrame(renderer);
    const Projection whole = CameraOn(grid, camera).whole;
    // Ranks that share a large file by bands of the picture must all find the same labels.
    heights.Draw(grid, grid.GridDrawing::Plan(whole, camera.isMoving ? 2 : 1), whole, image);
  }
}

void TileProp::RenderGrid(vtkRenderer* renderer, GridDrawing& grid) {
  const auto frame = grid.BeginFrame(renderer);
  const ViewCamera onDataset(renderer, GetMatrix());
  const ViewCamera camera = CameraOn(grid, onDataset);
  const Effects effects(style, onDataset);
  DrawList list = grid.Plan(camera.projection, camera.isMoving ? 2 : 1);
  for (const DrawList::Batch& batch : list.batches) {
    if (grid.HasBetter(batch.tile)) {
      heights.Forget(grid, HeightTile::Under(batch.tile));
    }
  }
  if (style.stage.base && !renderer->GetSelector()) {
    heights.AddRims(grid, list, style);
  }

  vtkHardwareSelector* selector = renderer->GetSelector();
  const bool cells = selector && selector->GetCurrentPass() >= vtkHardwareSelector::CELL_ID_LOW24;
  if (selector) {
    selector->BeginRenderProp();
    selector->RenderCompositeIndex(scene->flatIndices[grid.part.position]);
    selector->UpdateMaximumPointId(grid.IdsOf(*scene, false).Largest());
    selector->UpdateMaximumCellId(grid.IdsOf(*scene, true).Largest());
  }
  if (!list.batches.empty() && program.Begin(renderer, *this, effects)) {
    program.SetFrame(grid, list, camera, grid.IdsOf(*scene, cells));
    std::vector<Texture> round;
    for (std::size_t index = 0; index < list.batches.size(); ++index) {
      const DrawList::Batch& batch = list.batches[index];
      if (index % TilesPerRound == 0) {
        round = TexturesOf(renderer, grid, &batch,
                           std::min(TilesPerRound, list.batches.size() - index));
      }
      const Texture& texture = round[index % TilesPerRound];
      const bool hasLines = effects.interval > 0 && !selector;
      program.Draw(batch, texture.layout, texture.object,
                   hasLines ? &heights.Uploaded(renderer, grid, batch.tile) : nullptr);
    }
  }
  if (selector) {
    selector->EndRenderProp();
  }
}

std::vector<TileProp::Texture> TileProp::TexturesOf(vtkRenderer* renderer, GridDrawing& grid,
                                                    const DrawList::Batch* batches,
                                                    std::size_t count) {
  std::vector<Texture> found(count);
  std::vector<Tile> tiles(count);
  std::vector<Tile*> missing;
  for (std::size_t index = 0; index < count; ++index) {
    const QuadKey& key = batches[index].tile;
    Tile* earlier = sampled.Use({&grid, key});
    if (const Texture* held = textures.Use({&grid, key}); held && !grid.HasBetter(key)) {
      found[index] = *held;
    } else {
      tiles[index] = earlier ? Tile{key, earlier->layout, {}, earlier->samples} : Tile{key};
      missing.push_back(&tiles[index]);
    }
  }
  if (!missing.empty()) {
    grid.Bake(missing);
  }
  for (Tile* tile : missing) {
    const TileId id = {&grid, tile->key};
    const auto [width, height] = tile->layout.size;
    found[tile - tiles.data()] =
        textures.Keep(id, {tile->layout, Uploaded(renderer, *tile)}, CostOfTexture(width * height));
    sampled.Forget(id);
    if (tile->samples) {
      tile->pixels = {};
      sampled.Keep(id, std::move(*tile));
    }
  }
  return found;
}

void TileProp::ReleaseGraphicsResources(vtkWindow* window) {
  textures.Clear();
  sampled.Clear();
  heights.Clear();
  program = {};
  ShaderProp::ReleaseGraphicsResources(window);
}

} // namespace hillshade
