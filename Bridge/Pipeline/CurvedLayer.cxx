#include "Bridge/Pipeline/CurvedLayer.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Extents.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStringArray.h>
#include <vtkStructuredGrid.h>

#include <sstream>

namespace hillshade {
namespace {

/// Field data of a layer that was cut out: its description, which its points no longer give.
constexpr const char* LayerLabel = "LAYER";

std::string LevelText(int axis, const std::string& name, const std::string& unit, double level) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << (name.empty() ? std::string(1, "xyz"[axis]) : name) << " = " << level
       << (unit.empty() ? "" : " ") << unit;
  return text.str();
}

template <class Visitor>
void ForEachRowOf(const Box& box, Visitor&& visit) {
  for (Index k = box.layers.begin; k < box.layers.end; ++k) {
    for (Index j = box.rows.begin; j < box.rows.end; ++j) {
      visit(j, k);
    }
  }
}

void CopyLayerArrays(vtkDataSetAttributes* from, const Box& held, vtkDataSetAttributes* to,
                     const Box& kept) {
  if (held == kept) {
    to->ShallowCopy(from);
    return;
  }
  for (int index = 0; index < from->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* all = from->GetAbstractArray(index);
    if (all->GetNumberOfTuples() < held.Size()) {
      continue;
    }
    const auto part = vtk::TakeSmartPointer(all->NewInstance());
    part->SetName(all->GetName());
    part->SetNumberOfComponents(all->GetNumberOfComponents());
    part->SetNumberOfTuples(kept.Size());
    const Index first = kept.columns.begin;
    ForEachRowOf(kept, [&](Index j, Index k) {
      part->InsertTuples(kept.At(first, j, k), kept.columns.Size(), held.At(first, j, k), all);
    });
    const int place = to->AddArray(part);
    if (const int role = from->IsArrayAnAttribute(index); role >= 0) {
      to->SetActiveAttribute(place, role);
    }
  }
}

/// The points of `kept`, or for a layer of cells those halfway to the next along `axis`.
void ReadLayerPoints(vtkStructuredGrid* cube, const Box& kept, int axis, bool onCells,
                     Point3* points) {
  const Box held = *BoxOf(cube);
  if (cube->GetNumberOfPoints() < held.Size()) {
    throw Error("The curvilinear grid has fewer points than nodes. Correct its source.");
  }
  Mesh corners;
  corners.points = FieldOf(cube->GetPoints()->GetData());
  const Index next = onCells ? std::array{Index{1}, held.columns.Size(),
                                          held.columns.Size() * held.rows.Size()}[axis]
                             : 0;
  ForEachRowOf(kept, [&](Index j, Index k) {
    for (Index i = kept.columns.begin; i < kept.columns.end; ++i) {
      const Point3 a = corners.Point(held.At(i, j, k));
      const Point3 b = corners.Point(held.At(i, j, k) + next);
      *points++ = {(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2};
    }
  });
}

/// Whether a section's rows of `count` points are level, lie over one another, and never turn back
/// along the axis `along`.
bool LiesFlat(const Point3* points, Index size, Index count, int along) {
  for (Index node = 0; node < size; ++node) {
    const Index column = node % count;
    const bool advances =
        column == 0 ||
        (points[node][along] - points[node - 1][along]) * (points[1][along] - points[0][along]) > 0;
    if (!advances || points[node][along] != points[column][along] ||
        points[node][2] != points[node - column][2]) {
      return false;
    }
  }
  return true;
}

/// The section as seen along `axis`, in the plane at `across`.
vtkSmartPointer<vtkDataSet> FlatSection(const Point3* points, const Box& kept, int axis,
                                        double across) {
  std::array<vtkSmartPointer<vtkDataArray>, 3> axes;
  for (int world = 0; world < 3; ++world) {
    axes[world] = NewArray("", VTK_DOUBLE, 1, kept[world].Size());
    auto* values = static_cast<double*>(axes[world]->GetVoidPointer(0));
    const Index stride = world == 2 ? kept[1 - axis].Size() : 1;
    for (Index node = 0; node < kept[world].Size(); ++node) {
      values[node] = world == axis ? across : points[node * stride][world];
    }
  }
  const auto section = vtkSmartPointer<vtkRectilinearGrid>::New();
  section->SetXCoordinates(axes[0]);
  section->SetYCoordinates(axes[1]);
  section->SetZCoordinates(axes[2]);
  return section;
}

} // namespace

std::optional<CurvedLayer> CurvedLayer::Of(vtkDataObject* input, const InputSelection& selection,
                                           double place) {
  auto* cube = vtkStructuredGrid::SafeDownCast(input);
  if (!cube || !selection.slice) {
    return std::nullopt;
  }
  const int axis = selection.slice->axis;
  const int index = selection.slice->index;
  const bool onCells = selection.elevation.onCells;
  const Box held = *BoxOf(cube);
  const bool holdsIt = cube->GetNumberOfPoints() > 0 && held[axis].Holds(index) &&
                       held[axis].Holds(index + (onCells ? 1 : 0));
  Box kept = held;
  kept[axis] = {index, index + 1};
  const Index size = holdsIt ? kept.Size() : 0;
  const auto array = NewArray("Points", VTK_DOUBLE, 3, size);
  auto* points = static_cast<Point3*>(array->GetVoidPointer(0));
  OnAllRanks([&] {
    if (holdsIt) {
      ReadLayerPoints(cube, kept, axis, onCells, points);
    }
  });
  Interval across;
  std::for_each(points, points + size, [&](const Point3& point) { across.Include(point[axis]); });
  across = Union(across, GatherFromRanks);

  CurvedLayer layer = {vtkSmartPointer<vtkStructuredGrid>::New(), std::nullopt};
  if (axis == 2) {
    layer.level = across.low == across.high ? across.low : Missing;
  } else if (!OnAnyRank(!LiesFlat(points, size, kept[1 - axis].Size(), 1 - axis))) {
    layer.slice = selection.slice;
  }
  if (!holdsIt) {
    return layer;
  }
  if (!std::isnan(layer.level) && !std::isnan(place)) {
    std::for_each(points, points + size, [&](Point3& point) { point[2] = place; });
  }
  if (layer.slice) {
    layer.data = FlatSection(points, kept, axis, across.Middle());
  } else {
    const vtkNew<vtkPoints> nodes;
    nodes->SetData(array);
    vtkStructuredGrid::SafeDownCast(layer.data)->SetPoints(nodes);
  }
  auto* data = vtkDataSet::SafeDownCast(layer.data);
  SetBox(data, kept);
  Box cells = kept.Cells();
  cells[axis] = Range{0, 1}.Moved(std::min<Index>(index, held.Cells()[axis].Last()));
  CopyLayerArrays(cube->GetPointData(), held, data->GetPointData(), kept);
  CopyLayerArrays(cube->GetCellData(), held.Cells(), data->GetCellData(), cells);

  const vtkNew<vtkStringArray> label;
  label->SetName(LayerLabel);
  label->InsertNextValue(std::isnan(layer.level)
                             ? LevelText(axis, std::string(1, "ijk"[axis]), "", index)
                             : LevelText(axis, FieldText(cube, names::AxisNames, axis),
                                         FieldText(cube, names::AxisUnits, axis), layer.level));
  data->GetFieldData()->ShallowCopy(cube->GetFieldData());
  data->GetFieldData()->AddArray(label);
  return layer;
}

std::string DescribeLayer(const Block& block) {
  const int axis = block.orientation.frame.upAxis;
  const std::string label = FieldText(block.source, LayerLabel);
  return label.empty() ? LevelText(axis, block.axisNames[axis], block.axisUnits[axis],
                                   block.orientation.level)
                       : label;
}

} // namespace hillshade
