#include "Bridge/Color/ShoreCut.h"

#include "Bridge/Data/Arrays.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

namespace hillshade {
namespace {

/// A point on the shore. It has the colour and the ids of `own`, and lies a share of the way from
/// there to `other`.
struct ShorePoint {
  Index own;
  Index other;
  double share;
};

/// The faces of a surface, with those across the shore in two.
class ShoreFaces {
public:
  ShoreFaces(std::vector<double> atPoints, double highestDry, Index pointCount)
      : values(std::move(atPoints)), threshold(highestDry), firstAdded(pointCount) {}

  void Add(Index face, const Index* nodes, Index count) {
    const auto wet = std::count_if(nodes, nodes + count, [&](Index node) { return IsWet(node); });
    if (wet == 0 || wet == count ||
        *std::max_element(nodes, nodes + count) >= static_cast<Index>(values.size())) {
      corners.insert(corners.end(), nodes, nodes + count);
      Close(face);
      return;
    }
    for (Index k = 1; k + 1 < count; ++k) {
      for (const bool side : {false, true}) {
        AddSide({nodes[0], nodes[k], nodes[k + 1]}, side);
        Close(face);
      }
    }
  }

  std::vector<Index> offsets = {0};
  std::vector<Index> corners;
  /// For each face, the one that it is part of.
  std::vector<Index> origins;
  std::vector<ShorePoint> added;

private:
  bool IsWet(Index node) const {
    return node < static_cast<Index>(values.size()) && values[node] > threshold;
  }

  /// A dry node that holds 0 or nothing does not tell where the shore is.
  double ShareToShore(Index wet, Index dry) const {
    return std::isnan(values[dry]) || values[dry] == 0
               ? 0.5
               : (values[wet] - threshold) / (values[wet] - values[dry]);
  }

  void AddSide(const std::array<Index, 3>& triangle, bool wet) {
    for (int k = 0; k < 3; ++k) {
      const Index from = triangle[k];
      const Index to = triangle[(k + 1) % 3];
      if (IsWet(from) == wet) {
        corners.push_back(from);
      }
      if (IsWet(from) != IsWet(to)) {
        const Index own = IsWet(from) == wet ? from : to;
        const Index other = from + to - own;
        corners.push_back(firstAdded + static_cast<Index>(added.size()));
        added.push_back(
            {own, other, wet ? ShareToShore(own, other) : 1 - ShareToShore(other, own)});
      }
    }
  }

  void Close(Index face) {
    if (static_cast<Index>(corners.size()) > offsets.back()) {
      offsets.push_back(static_cast<Index>(corners.size()));
      origins.push_back(face);
    }
  }

  std::vector<double> values;
  double threshold;
  Index firstAdded;
};

/// Whole numbers are colours or ids, and are not interpolated.
vtkSmartPointer<vtkDataArray> WithShorePoints(vtkDataArray* array,
                                              const std::vector<ShorePoint>& added) {
  const Field field = FieldOf(array);
  const Index size = array->GetNumberOfTuples();
  auto longer = NewArray(array->GetName(), array->GetDataType(), field.components,
                         size + static_cast<Index>(added.size()));
  VisitType(field.type, [&](auto zero) {
    using T = decltype(zero);
    const auto* from = static_cast<const T*>(field.data);
    T* next =
        std::copy_n(from, size * field.components, static_cast<T*>(longer->GetVoidPointer(0)));
    for (const auto& [own, other, share] : added) {
      for (int component = 0; component < field.components; ++component) {
        *next = from[own * field.components + component];
        if constexpr (std::is_floating_point_v<T>) {
          *next += static_cast<T>(share * (from[other * field.components + component] - *next));
        }
        ++next;
      }
    }
  });
  return longer;
}

vtkSmartPointer<vtkDataArray> ForEachPiece(vtkDataArray* array, const std::vector<Index>& origins) {
  auto picked = NewArray(array->GetName(), array->GetDataType(), array->GetNumberOfComponents(),
                         static_cast<Index>(origins.size()));
  const Index bytes = Index{array->GetDataTypeSize()} * array->GetNumberOfComponents();
  const auto* from = static_cast<const std::byte*>(array->GetVoidPointer(0));
  auto* next = static_cast<std::byte*>(picked->GetVoidPointer(0));
  for (const Index origin : origins) {
    next = std::copy_n(from + origin * bytes, bytes, next);
  }
  return picked;
}

vtkSmartPointer<vtkDataArray> IdArrayOf(const std::vector<Index>& ids) {
  auto array = NewArray("", VTK_ID_TYPE, 1, static_cast<Index>(ids.size()));
  std::copy(ids.begin(), ids.end(), static_cast<vtkIdType*>(array->GetVoidPointer(0)));
  return array;
}

} // namespace

vtkSmartPointer<vtkPolyData> CutAtShore(vtkPolyData* surface, const DerivedField* drape,
                                        const std::vector<std::pair<const Part*, Index>>& parts) {
  if (!drape || !drape->Chosen().hasShore || drape->Name().empty() || !surface->GetPoints() ||
      surface->GetNumberOfVerts() > 0) {
    return nullptr;
  }
  std::vector<double> values;
  for (const auto& [part, first] : parts) {
    const Field& field = drape->ValuesOf(*part);
    values.resize(first + part->block.Size());
    for (Index node = 0; node < part->block.Size(); ++node) {
      values[first + node] = field.At(node);
    }
  }
  ShoreFaces faces(std::move(values), drape->Threshold().value_or(-Infinity),
                   surface->GetNumberOfPoints());
  ForEachCell(surface, [&](Index face, int, const Index* nodes, Index count) {
    faces.Add(face, nodes, count);
  });
  if (faces.added.empty()) {
    return nullptr;
  }
  auto cut = vtkSmartPointer<vtkPolyData>::New();
  cut->SetPoints(vtkNew<vtkPoints>());
  cut->GetPoints()->SetData(WithShorePoints(surface->GetPoints()->GetData(), faces.added));
  cut->SetPolys(vtkNew<vtkCellArray>());
  cut->GetPolys()->SetData(IdArrayOf(faces.offsets), IdArrayOf(faces.corners));
  vtkPointData* points = surface->GetPointData();
  for (int index = 0; index < points->GetNumberOfArrays(); ++index) {
    cut->GetPointData()->AddArray(WithShorePoints(points->GetArray(index), faces.added));
  }
  cut->GetPointData()->SetActiveScalars(points->GetScalars()->GetName());
  for (int index = 0; index < surface->GetCellData()->GetNumberOfArrays(); ++index) {
    cut->GetCellData()->AddArray(
        ForEachPiece(surface->GetCellData()->GetArray(index), faces.origins));
  }
  return cut;
}

} // namespace hillshade
