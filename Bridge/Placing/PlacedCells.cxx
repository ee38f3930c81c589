#include "Bridge/Placing/PlacedCells.h"

#include "Bridge/Data/Arrays.h"

#include <vtkCellData.h>
#include <vtkIdList.h>
#include <vtkPointData.h>
#include <vtkTypeInt64Array.h>

namespace hillshade {
namespace {

template <class Ids>
vtkSmartPointer<vtkTypeInt64Array> IdArrayOf(const Ids& ids) {
  auto array = vtkSmartPointer<vtkTypeInt64Array>::New();
  auto* memory = static_cast<vtkTypeInt64*>(AllocateLarge((ids.size() + 1) * sizeof(Index)));
  std::copy(ids.begin(), ids.end(), memory);
  array->SetArray(memory, static_cast<Index>(ids.size()), 0,
                  vtkAbstractArray::VTK_DATA_ARRAY_USER_DEFINED);
  array->SetArrayFreeFunction(FreeLarge);
  return array;
}

/// Only real numbers are interpolated: classes, colours and words are those of the nearest.
template <class BlendOf>
vtkSmartPointer<vtkAbstractArray> BlendedArray(vtkAbstractArray* source, Index count,
                                               const BlendOf& blendOf) {
  auto* numbers = vtkDataArray::SafeDownCast(source);
  const int width = source->GetNumberOfComponents();
  if (!numbers || numbers->GetDataType() == VTK_BIT) {
    auto array = vtk::TakeSmartPointer(source->NewInstance());
    array->SetName(source->GetName());
    array->SetNumberOfComponents(width);
    array->SetNumberOfTuples(count);
    for (Index index = 0; index < count; ++index) {
      array->SetTuple(index, blendOf(index).points[0], source);
    }
    return array;
  }
  const Field field = FieldOf(numbers);
  const auto array = NewArray(source->GetName(), numbers->GetDataType(), width, count);
  array->CopyComponentNames(source);
  VisitType(field.type, [&](auto zero) {
    using T = decltype(zero);
    auto* next = static_cast<T*>(array->GetVoidPointer(0));
    for (Index index = 0; index < count; ++index) {
      const Blend blend = blendOf(index);
      for (int component = 0; component < width; ++component) {
        const T* values = static_cast<const T*>(field.data) + component;
        T value = values[blend.points[0] * width];
        for (int other = 1; other < 3 && std::is_floating_point_v<T>; ++other) {
          if (blend.weights[other] != 0) {
            const T step = values[blend.points[other] * width] - values[blend.points[0] * width];
            value += static_cast<T>(blend.weights[other]) * step;
          }
        }
        *next++ = value;
      }
    }
  });
  return array;
}

template <class BlendOf>
void BlendArrays(vtkDataSetAttributes* source, vtkDataSetAttributes* target, Index count,
                 const BlendOf& blendOf) {
  for (int index = 0; index < source->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* array = source->GetAbstractArray(index);
    const std::string_view name = array->GetName() ? array->GetName() : "";
    if (!name.empty() && name != names::PolygonId && array != source->GetNormals() &&
        name != vtkDataSetAttributes::GhostArrayName()) {
      target->AddArray(BlendedArray(array, count, blendOf));
    }
  }
}

} // namespace

vtkSmartPointer<vtkCellArray> CellList::ToVtk() const {
  auto cells = vtkSmartPointer<vtkCellArray>::New();
  cells->SetData(IdArrayOf(offsets), IdArrayOf(points));
  return cells;
}

PlacedCells::PlacedCells(const Features& source, Heights chosen, Index most)
    : features(source), heights(chosen), arrays({NewArray("Points", VTK_DOUBLE, 3, most),
                                                 NewArray(names::GroundHeight, VTK_DOUBLE, 1, most),
                                                 NewArray(names::Distance, VTK_DOUBLE, 1, most)}),
      points(static_cast<Point3*>(arrays[0]->GetVoidPointer(0))),
      grounds(static_cast<double*>(arrays[1]->GetVoidPointer(0))),
      distances(static_cast<double*>(arrays[2]->GetVoidPointer(0))),
      keepsBlends(source.data->GetPointData()->GetNumberOfArrays() > 0) {
  blends.reserve(keepsBlends ? most : 0);
}

Blend PlacedCells::BlendAt(double corner) const {
  const auto before = static_cast<Index>(corner);
  const double share = corner - static_cast<double>(before);
  const Index from = features.corners[before];
  const Index to = share > 0 ? features.corners[before + 1] : from;
  return share <= 0.5 ? Blend{{from, to, to}, {1 - share, share, 0}}
                      : Blend{{to, from, from}, {share, 1 - share, 0}};
}

double PlacedCells::ZAt(const Blend& blend, Index cell, double ground) const {
  double z = heights == Heights::Own ? 0 : ground;
  for (int corner = 0; corner < 3 && heights != Heights::Ground; ++corner) {
    z += blend.weights[corner] != 0
             ? blend.weights[corner] * features.ZOf(blend.points[corner], cell)
             : 0;
  }
  return z;
}

Index PlacedCells::AddPoint(const Point3& point, const Blend& blend, double ground,
                            double distance) {
  points[count] = point;
  grounds[count] = ground;
  distances[count] = distance;
  touches = touches || !std::isnan(ground);
  if (keepsBlends) {
    blends.push_back(blend);
  }
  return count++;
}

void PlacedCells::EndCell(CellList& kind, Index cell) {
  kind.End();
  cells.push_back(cell);
}

void PlacedCells::MoveInto(vtkPolyData* output) {
  for (const auto& array : arrays) {
    array->SetNumberOfTuples(count);
  }
  const vtkNew<vtkPoints> placed;
  placed->SetData(arrays[0]);
  output->SetPoints(placed);
  output->SetVerts(dots.ToVtk());
  output->SetLines(lines.ToVtk());
  output->SetPolys(faces.ToVtk());
  BlendArrays(features.data->GetPointData(), output->GetPointData(), count,
              [&](Index point) { return blends[point]; });
  if (features.data->GetNumberOfCells() > 0) {
    BlendArrays(features.data->GetCellData(), output->GetCellData(),
                static_cast<Index>(cells.size()), [&](Index cell) {
                  return Blend{{cells[cell], 0, 0}};
                });
  }
  output->GetPointData()->AddArray(arrays[1]);
  output->GetPointData()->AddArray(arrays[2]);
}

} // namespace hillshade
