#pragma once

#include "Representations/Export/ExportActor.h"
#include "Representations/Grid/GridSurface.h"
#include "Representations/Grid/LevelDrawing.h"
#include "Representations/Grid/TileProgram.h"

#include <vtkTextureObject.h>

#include <list>

namespace hillshade {

/// Draws the grids of a scene.
class TileProp : public ShaderProp, public Exported {
public:
  static TileProp* New();
  vtkTypeMacro(TileProp, ShaderProp);

  void SetScene(const std::shared_ptr<const Scene>& wanted) override;
  void SetLift(std::optional<double> lift) override;
  void SetLooks(const LookOf& lookOf) override;
  void DrawHeights(vtkRenderer* renderer, const ViewCamera& camera, HeightImage& image) override;
  void IncludeBounds(vtkBoundingBox& bounds) const override;

  std::uint64_t LookCount() const override { return lookCount; }
  Shape Export() override;

  void ReleaseGraphicsResources(vtkWindow* window) override;

protected:
  TileProp() = default;

private:
  /// 100 MB: several screens' worth.
  static constexpr Index MostTexels = 25'000'000;
  /// About a screen's worth.
  static constexpr Index MostSampledTiles = 128;

  struct Texture {
    TexelLayout layout;
    vtkSmartPointer<vtkTextureObject> object;
  };

  bool Draw(vtkRenderer* renderer) override;
  void RenderGrid(vtkRenderer* renderer, GridDrawing& grid);
  static ViewCamera CameraOn(const GridDrawing& grid, const ViewCamera& onDataset);
  /// Bakes those that are missing.
  std::vector<Texture> TexturesOf(vtkRenderer* renderer, GridDrawing& grid,
                                  const DrawList::Batch* batches, std::size_t count);

  std::shared_ptr<const Scene> scene;
  /// Nothing unless the grids are pieces of one.
  std::optional<Mosaic> mosaic;
  /// Whether they are drawn from the mosaic's origin, or each from its own.
  bool compact = false;
  std::list<GridDrawing> grids;
  /// For a large file, this is drawn instead. Its overview is among `grids`, for exporters.
  std::optional<LevelDrawing> large;
  /// Whether the grids were made for a globe.
  bool onGlobe = false;
  TileProgram program;
  /// For the present look.
  RecentlyUsed<TileId, Texture> textures{MostTexels};
  /// Tiles without their pixels, for their DrapeSamples.
  RecentlyUsed<TileId, Tile> sampled{MostSampledTiles};
  HeightTiles heights;
  std::uint64_t lookCount = 0;
};

} // namespace hillshade
