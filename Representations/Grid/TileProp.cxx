#include "Representations/Grid/TileProp.h"

#include "Bridge/Data/MixedBlocks.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Representations/Export/GridTexture.h"

#include <vtkHardwareSelector.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLRenderWindow.h>
#include <vtkRenderer.h>

namespace hillshade {
namespace {

/// 100 MB of textures: several screens' worth.
constexpr Index MostTexels = 25'000'000;
/// Tiles keep their DrapeSamples until this many others were used: about a screen's worth.
constexpr std::uint64_t SampledTiles = 128;
/// Tiles are baked and drawn this many at a time, so that no screenshot outgrows the cache.
constexpr std::size_t TilesPerRound = 32;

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
    textures.clear();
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
  if (!changed) {
    return;
  }
  ++lookCount;
  for (auto entry = textures.begin(); entry != textures.end();) {
    entry->second.object = nullptr;
    entry = entry->second.tile.samples ? std::next(entry) : textures.erase(entry);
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
    for (std::size_t index = 0; index < list.batches.size(); ++index) {
      const DrawList::Batch& batch = list.batches[index];
      if (index % TilesPerRound == 0) {
        BakeMissing(renderer, grid, &batch, std::min(TilesPerRound, list.batches.size() - index));
      }
      const Texture& texture = textures[{&grid, batch.tile}];
      const bool hasLines = effects.interval > 0 && !selector;
      program.Draw(batch, texture.tile.layout, texture.object,
                   hasLines ? &heights.Uploaded(renderer, grid, batch.tile) : nullptr);
    }
  }
  if (selector) {
    selector->EndRenderProp();
  }
}

void TileProp::BakeMissing(vtkRenderer* renderer, GridDrawing& grid, const DrawList::Batch* batches,
                           std::size_t count) {
  std::vector<Tile*> missing;
  for (const DrawList::Batch* batch = batches; batch != batches + count; ++batch) {
    Texture& texture = textures[{&grid, batch->tile}];
    texture.lastUse = ++uses;
    if (!texture.object || grid.HasBetter(batch->tile)) {
      texture.tile.key = batch->tile;
      missing.push_back(&texture.tile);
    }
  }
  if (missing.empty()) {
    return;
  }
  EvictOldTextures();
  grid.Bake(missing);
  for (Tile* tile : missing) {
    const vtkNew<vtkTextureObject> texture;
    texture->SetContext(vtkOpenGLRenderWindow::SafeDownCast(renderer->GetRenderWindow()));
    texture->SetWrapS(vtkTextureObject::ClampToEdge);
    texture->SetWrapT(vtkTextureObject::ClampToEdge);
    texture->SetMinificationFilter(vtkTextureObject::Linear);
    texture->SetMagnificationFilter(vtkTextureObject::Linear);
    texture->Create2DFromRaw(tile->layout.size[0], tile->layout.size[1], 4, VTK_UNSIGNED_CHAR,
                             tile->pixels.Data());
    tile->pixels = {};
    textures[{&grid, tile->key}].object = texture;
  }
}

void TileProp::EvictOldTextures() {
  // A tile on the edge of a small block counts as a whole one, which also bounds their number.
  const auto texelsOf = [](const Texture& texture) {
    return std::max(texture.tile.layout.size[0] * texture.tile.layout.size[1],
                    Index{1} << (2 * TileBits));
  };
  Index texels = 0;
  for (auto& [id, texture] : textures) {
    texels += texelsOf(texture);
    if (uses - texture.lastUse > SampledTiles) {
      texture.tile.samples.reset();
    }
  }
  while (texels > MostTexels && textures.size() > TilesPerRound) {
    const auto oldest =
        std::min_element(textures.begin(), textures.end(), [](const auto& a, const auto& b) {
          return a.second.lastUse < b.second.lastUse;
        });
    texels -= texelsOf(oldest->second);
    textures.erase(oldest);
  }
}

void TileProp::ReleaseGraphicsResources(vtkWindow*) {
  textures.clear();
  heights.Clear();
  program.ReleaseGraphicsResources();
}

} // namespace hillshade
