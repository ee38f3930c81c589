#pragma once

#include "Core/Geo/DateLine.h"
#include "Core/Lod/Pyramid.h"
#include "Core/Mesh/MeshGaps.h"
#include "Representations/Scene/Scene.h"

#include <vtkActor.h>
#include <vtkNew.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>

namespace hillshade {

/// Draws the curvilinear grids, meshes and clouds of a scene: one unlit actor with a colour per
/// point.
class MeshDrawing {
public:
  MeshDrawing();

  void SetOpacity(double opacity);
  /// With a scene, all ranks call this together.
  void SetScene(const std::shared_ptr<const Scene>& wanted);
  /// `lift` is the height of one unit of elevation in the world; nothing draws the mesh flat.
  void SetLift(std::optional<double> lift);
  void SetLooks(const std::function<Appearance(const Part&)>& lookOf);

  /// Before the actor's own transform.
  const std::array<Interval, 3>& DataBounds() const { return bounds; }

  vtkNew<vtkActor> actor;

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
};

} // namespace hillshade
