#pragma once

#include "Representations/Mesh/MeshCells.h"
#include "Representations/Mesh/MeshEffects.h"
#include "Representations/Scene/Drawable.h"

#include <vtkActor.h>
#include <vtkNew.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>

namespace hillshade {

/// Draws the curvilinear grids, meshes and clouds of a scene: one unlit actor with a colour per
/// point. To keep the colours of cells apart, each cell gets points of its own.
class MeshDrawing : public Drawable {
public:
  MeshDrawing();

  vtkProp3D* Prop() override { return actor; }
  void SetStyle(const DrawStyle& style) override;
  void SetScene(const std::shared_ptr<const Scene>& wanted) override;
  void SetLift(std::optional<double> lift) override;
  void SetLooks(const LookOf& lookOf) override;
  void IncludeBounds(vtkBoundingBox& all) const override;
  void DrawHeights(vtkRenderer*, const ViewCamera& camera, HeightImage& image) override;

  vtkPolyData* Surface() const { return surface; }
  /// Of the surface's points; NaN where missing.
  std::vector<double> Heights() const;

private:
  Index PointCount() const;
  double HeightOf(const DrawnPart& drawn, Index point) const;
  Point3 Place(const DrawnPart& drawn, Index point) const;
  /// The colours of a part's cells, and the light that each has. Empty if it is coloured by point.
  struct CellColors {
    std::vector<Rgba> colors;
    std::vector<float> light;
  };
  /// Fills the part's share of `points`: with colours, or with light if it returns any cells.
  CellColors Bake(const DrawnPart& drawn, const Look& look, Rgba* points) const;
  void ShowCells(const std::vector<CellColors>& cells, const Rgba* points);
  void PlaceOnGlobe(Point3* points) const;
  Point3 Lifted(Point3 point, double height) const;

  std::shared_ptr<const Scene> scene;
  std::vector<DrawnPart> drawnParts;
  CellCorners corners;
  Index size = 0;
  AddedPoints added;
  /// If only clouds are drawn, the times of their geometry. While these stay the same, a new scene
  /// needs only new colours.
  std::vector<vtkMTimeType> cloudTimes;
  bool placed = false;
  bool onGlobe = false;
  std::optional<double> currentLift;
  std::vector<Look> looks;
  std::array<Interval, 3> bounds;
  vtkSmartPointer<vtkPolyData> surface = vtkSmartPointer<vtkPolyData>::New();
  /// SplitSurface of that, while it is drawn instead.
  vtkSmartPointer<vtkPolyData> split;
  vtkSmartPointer<vtkPolyDataMapper> mapper;
  vtkNew<vtkActor> actor;
  MeshEffects effects{actor, mapper};
};

} // namespace hillshade
