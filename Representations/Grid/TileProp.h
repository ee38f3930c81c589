#pragma once

#include "Representations/Grid/GridSurface.h"
#include "Representations/Grid/LevelDrawing.h"
#include "Representations/Grid/TileProgram.h"
#include "Representations/Scene/Drawable.h"

#include <vtkProp3D.h>
#include <vtkTextureObject.h>

#include <list>

namespace hillshade {

/// Draws the grids of a scene. It chooses its tiles while it renders, when the camera is final.
class TileProp : public vtkProp3D, public Drawable {
public:
  static TileProp* New();
  vtkTypeMacro(TileProp, vtkProp3D);

  vtkProp3D* Prop() override { return this; }
  void SetStyle(const DrawStyle& wanted) override;
  void SetScene(const std::shared_ptr<const Scene>& wanted) override;
  void SetLift(std::optional<double> lift) override;
  void SetLooks(const LookOf& lookOf) override;
  void DrawHeights(vtkRenderer* renderer, const ViewCamera& camera, HeightImage& image) override;
  void IncludeBounds(vtkBoundingBox& bounds) const override;

  /// Grows whenever the colours change.
  std::uint64_t LookCount() const { return lookCount; }
  /// What is drawn, as polygons, before the prop's own transform.
  vtkSmartPointer<vtkPolyData> Surface() { return SurfaceOf(grids); }
  std::list<GridDrawing>& Grids() { return grids; }

  using vtkProp3D::GetBounds;
  double* GetBounds() override;
  int RenderOpaqueGeometry(vtkViewport* viewport) override;
  int RenderTranslucentPolygonalGeometry(vtkViewport* viewport) override;
  vtkTypeBool HasTranslucentPolygonalGeometry() override { return style.opacity < 1; }
  bool GetSupportsSelection() override { return true; }
  void ReleaseGraphicsResources(vtkWindow* window) override;

protected:
  TileProp() = default;

private:
  using TileId = std::pair<const GridDrawing*, QuadKey>;
  struct Texture {
    /// Its pixels are freed once they are uploaded.
    Tile tile;
    /// Null until the tile is baked for the present look.
    vtkSmartPointer<vtkTextureObject> object;
    std::uint64_t lastUse = 0;
  };

  int Render(vtkRenderer* renderer);
  void RenderGrid(vtkRenderer* renderer, GridDrawing& grid);
  static ViewCamera CameraOn(const GridDrawing& grid, const ViewCamera& onDataset);
  void BakeMissing(vtkRenderer* renderer, GridDrawing& grid, const DrawList::Batch* batches,
                   std::size_t count);
  void EvictOldTextures();

  std::shared_ptr<const Scene> scene;
  /// Nothing unless the grids are pieces of one.
  std::optional<Mosaic> mosaic;
  /// Whether they are drawn from the mosaic's origin, or each from its own.
  bool compact = false;
  std::list<GridDrawing> grids;
  /// For a large file, this is drawn instead. Its overview is among `grids`, for exporters.
  std::optional<LevelDrawing> large;
  DrawStyle style;
  /// Whether the grids were made for a globe.
  bool onGlobe = false;
  TileProgram program;
  std::map<TileId, Texture> textures;
  HeightTiles heights;
  std::uint64_t uses = 0;
  std::uint64_t lookCount = 0;
};

} // namespace hillshade
