#include "Representations/Mesh/MeshWalls.h"

#include "Bridge/Data/Arrays.h"
#include "Core/Lod/Vector3.h"

#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkProperty.h>

#include <numeric>

namespace hillshade {

MeshWalls::MeshWalls(const MeshDrawing& drawing) : meshes(drawing) {
  mapper->SetInputData(vtkNew<vtkPolyData>());
  mapper->SetColorModeToDirectScalars();
  actor->SetMapper(mapper);
  actor->GetProperty()->LightingOff();
  actor->PickableOff();
}

void MeshWalls::SetStyle(const DrawStyle& wanted) {
  style = wanted;
  style.contourInterval = 0;
  effects.SetStyle(style);
  actor->GetProperty()->SetOpacity(style.opacity);
}

void MeshWalls::SetScene(const std::shared_ptr<const Scene>& scene) {
  if (!scene) {
    Clear();
  }
}

void MeshWalls::Clear() {
  if (bounds.IsValid()) {
    bounds.Reset();
    mapper->SetInputData(vtkNew<vtkPolyData>());
  }
}

void MeshWalls::FindRim() {
  vtkPolyData* surface = meshes.Surface();
  if (std::exchange(rimTime, surface->GetPolys()->GetMTime()) == surface->GetPolys()->GetMTime()) {
    return;
  }
  std::vector<Edge> edges;
  ForEachFace(surface, [&](Index, const Index* nodes, Index count) {
    for (Index k = 0; k < count; ++k) {
      const auto [low, high] = std::minmax(nodes[k], nodes[(k + 1) % count]);
      edges.push_back({low, high, nodes[(k + 2) % count]});
    }
  });
  std::sort(edges.begin(), edges.end());
  const auto joins = [&](std::size_t a, std::size_t b) {
    return b < edges.size() && edges[a][0] == edges[b][0] && edges[a][1] == edges[b][1];
  };
  rim.clear();
  for (std::size_t index = 0; index < edges.size(); ++index) {
    if (!joins(index, index - 1) && !joins(index, index + 1)) {
      rim.push_back(edges[index]);
    }
  }
}

void MeshWalls::SetLift(std::optional<double> lift) {
  Clear();
  if (!style.stage.base || !lift || meshes.Surface()->GetNumberOfPolys() == 0) {
    return;
  }
  FindRim();
  const auto count = static_cast<Index>(4 * rim.size());
  const auto places = NewArray("Points", VTK_DOUBLE, 3, count);
  const auto colors = NewArray("Colors", VTK_UNSIGNED_CHAR, 4, count);
  const auto corners = NewArray("", VTK_ID_TYPE, 1, count);
  auto* place = static_cast<Point3*>(places->GetVoidPointer(0));
  auto* color = static_cast<Rgba*>(colors->GetVoidPointer(0));
  auto* ids = static_cast<vtkIdType*>(corners->GetVoidPointer(0));
  std::iota(ids, ids + count, 0);
  const auto* tops = static_cast<const Point3*>(meshes.Surface()->GetPoints()->GetVoidPointer(0));
  const std::vector<double> heights = meshes.Heights();
  for (const auto& [from, to, inside] : rim) {
    *place++ = tops[from];
    *place++ = tops[to];
    for (const Index top : {to, from}) {
      *place = tops[top];
      (*place)[2] += (*style.stage.base - heights[top]) * *lift;
      bounds.AddPoint((place++)->data());
    }
    Vector3 outward = (Vector3(tops[to]) - tops[from]).Cross({0, 0, 1});
    outward = outward * (outward.Dot(Vector3(tops[inside]) - tops[from]) > 0 ? -1 : 1);
    const auto [red, green, blue] = style.ColorOfWall({outward[0], outward[1]});
    color = std::fill_n(color, 4, PackFractions(red, green, blue));
  }
  const vtkNew<vtkPolyData> walls;
  walls->SetPoints(vtkNew<vtkPoints>());
  walls->GetPoints()->SetData(places);
  walls->SetPolys(vtkNew<vtkCellArray>());
  walls->GetPolys()->SetData(4, corners);
  walls->GetPointData()->SetScalars(colors);
  if (effects.IsOn()) {
    effects.Describe(walls, std::vector<double>(count));
  }
  mapper->SetInputData(walls);
}

} // namespace hillshade
