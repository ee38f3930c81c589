#pragma once

#include "Core/Geo/DateLine.h"
#include "Core/Mesh/MeshGaps.h"
#include "Representations/Scene/Drawable.h"

#include <vtkActor.h>
#include <vtkNew.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>

namespace hillshade {

/// Draws the curvilinear grids, meshes and clouds of a scene: one unlit actor with a colour per
/// point.
class MeshDrawing : public Drawable {
public:
  MeshDrawing();

  vtkProp3D* Prop() override { return actor; }
  void SetStyle(const DrawStyle& style) override;
  void SetScene(const std::shared_ptr<const Scene>& wanted) override;
  void SetLift(std::optional<double> lift) override;
  void SetLooks(const LookOf& lookOf) override;
  void IncludeBounds(std::array<Interval, 3>& all) const override;

private:
  std::vector<GapFace> FindGaps() const;
  void BuildCells(const std::vector<GapFace>& gaps);
  Index PointCount() const;
  Point3 Place(const Part& part, Index node) const;
  Point3 Lifted(Point3 point, double height) const;

  std::shared_ptr<const Scene> scene;
  std::vector<const Part*> parts;
  Index size = 0;
  /// The points that follow the nodes: the corners of the faces between pieces, then those of faces
  /// that were cut at the date line.
  std::vector<GapCorner> gapCorners;
  std::vector<MapCorner> cuts;
  /// Of the clouds on show, if nothing else is: new colours alone then leave the geometry as it is.
  std::vector<vtkMTimeType> cloudTimes;
  bool placed = false;
  std::optional<double> currentLift;
  std::vector<Appearance> looks;
  std::array<Interval, 3> bounds;
  vtkSmartPointer<vtkPolyData> surface = vtkSmartPointer<vtkPolyData>::New();
  vtkNew<vtkPolyDataMapper> mapper;
  vtkNew<vtkActor> actor;
};

} // namespace hillshade
