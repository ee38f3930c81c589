#include "Bridge/Placing/Features.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkAppendPolyData.h>
#include <vtkCellData.h>
#include <vtkDataSetSurfaceFilter.h>
#include <vtkFileSeriesReader.h>
#include <vtkPointData.h>
#include <vtkTable.h>

#include <set>

namespace hillshade {
namespace {

/// ParaView's CSV reader knows one separator, and takes the first line for the titles. So its file
/// is read anew, unless that has no titles that could be used.
vtkSmartPointer<vtkPolyData> PlacesOfInput(vtkAlgorithm* algorithm, vtkTable* table,
                                           const TableOptions& options) {
  auto* series = vtkFileSeriesReader::SafeDownCast(ProducerOf(algorithm));
  const bool isText =
      series && series->GetReader()->IsA("vtkDelimitedTextReader") && series->GetCurrentFileName();
  if (ThisRank() > 0 && (isText || table->GetNumberOfColumns() == 0)) {
    return vtkSmartPointer<vtkPolyData>::New();
  }
  const auto places = isText ? PlacesOfFile(series->GetCurrentFileName(), options) : nullptr;
  return places ? places : PlacesOfTable(table, options);
}

vtkSmartPointer<vtkPolyData> SurfaceOfDataset(vtkDataSet* dataset) {
  auto surface = vtkSmartPointer<vtkPolyData>::New();
  auto* cloud = vtkPointSet::SafeDownCast(dataset);
  if (dataset->IsA("vtkPolyData")) {
    surface->ShallowCopy(dataset);
  } else if (cloud && cloud->GetNumberOfCells() == 0) {
    surface->SetPoints(cloud->GetPoints());
    surface->GetPointData()->PassData(cloud->GetPointData());
  } else {
    const vtkNew<vtkDataSetSurfaceFilter> filter;
    filter->SetDelegation(false); // which would drop arrays of strings
    filter->SetInputData(dataset);
    filter->Update();
    surface->ShallowCopy(filter->GetOutput());
  }
  return surface;
}

} // namespace

vtkSmartPointer<vtkPolyData> PolyDataOfInput(vtkAlgorithm* algorithm, const TableOptions& options) {
  vtkDataObject* input = algorithm->GetInputDataObject(0, 0);
  if (auto* table = vtkTable::SafeDownCast(input)) {
    return PlacesOfInput(algorithm, table, options);
  }
  const std::vector<vtkDataSet*> datasets = DatasetsOf(input);
  auto all = vtkSmartPointer<vtkPolyData>::New();
  if (datasets.size() == 1) {
    all = SurfaceOfDataset(datasets.front());
  } else if (!datasets.empty()) {
    const vtkNew<vtkAppendPolyData> append;
    std::set<std::string> systems;
    for (vtkDataSet* dataset : datasets) {
      if (dataset->GetNumberOfPoints() > 0 && !CrsText(dataset).empty()) {
        systems.insert(CrsText(dataset));
      }
      if (systems.size() > 1) {
        throw Error("The input's blocks differ in their CRS. Place each by itself.");
      }
      append->AddInputData(SurfaceOfDataset(dataset));
    }
    append->Update();
    all = append->GetOutput();
  }
  all->GetFieldData()->Initialize();
  for (vtkDataSet* dataset : datasets) {
    all->GetFieldData()->PassData(dataset->GetFieldData());
  }
  all->GetFieldData()->PassData(input->GetFieldData());
  return all;
}

Features::Features(vtkPolyData* source, const PlaceOptions& options)
    : data(source), zScale(options.zScale) {
  const Index count = source->GetNumberOfPoints();
  if (count == 0) {
    return;
  }
  points = FieldOf(source->GetPoints()->GetData());
  ChooseZ(options);
  if (vtkDataArray* ids = source->GetCellData()->GetArray(names::PolygonId)) {
    polygonIds = FieldOf(ids);
  }
  corners.reserve(count + 1);
  vtkUnsignedCharArray* ghosts = source->GetCellGhostArray();
  ForEachCell(source, [&](Index cell, int type, const Index* ids, Index size) {
    constexpr auto notOwn = UnseenCell | vtkDataSetAttributes::DUPLICATECELL;
    if (size > 0 && !(ghosts && (ghosts->GetValue(cell) & notOwn) != 0)) {
      AddCell(cell, type, ids, size);
    }
  });
  const bool isCloud = source->GetNumberOfCells() == 0;
  for (Index point = 0; point < count; ++point) {
    if (isCloud) {
      AddCell(-1, VTK_POLY_VERTEX, &point, 1);
    }
    const Point2 place = PlaceOf(point);
    extent[0].Include(place[0]);
    extent[1].Include(place[1]);
  }
}

Point2 Features::PlaceOf(Index point) const {
  return VisitType(points.type, [&](auto zero) {
    const auto* xyz = static_cast<const decltype(zero)*>(points.data) + 3 * point;
    return Point2{static_cast<double>(xyz[0]), static_cast<double>(xyz[1])};
  });
}

void Features::ChooseZ(const PlaceOptions& options) {
  z = points;
  z.component = 2;
  if (options.zArray.empty() || options.heights == Heights::Ground) {
    return;
  }
  vtkDataArray* array = data->GetPointData()->GetArray(options.zArray.c_str());
  zOnCells = !array;
  array = array ? array : data->GetCellData()->GetArray(options.zArray.c_str());
  if (!array) {
    throw Error("The input has no array of numbers named '" + options.zArray +
                "'. Choose another as ZArray.");
  }
  z = FieldOf(array);
}

void Features::AddCell(Index cell, int type, const Index* ids, Index count) {
  const auto add = [&](std::vector<Paths::Path>& kind, const Index* first, Index size) {
    const auto begin = static_cast<Index>(corners.size());
    corners.insert(corners.end(), first, first + size);
    kind.push_back({begin, begin + size, cell});
  };
  if (type == VTK_TRIANGLE_STRIP) {
    for (Index third = 2; third < count; ++third) {
      const Index triangle[] = {ids[third - 2 + third % 2], ids[third - 1 - third % 2], ids[third]};
      add(faces, triangle, 3);
    }
    return;
  }
  add(type == VTK_POLY_VERTEX ? dots : type == VTK_POLY_LINE ? lines : faces, ids, count);
  if (type == VTK_POLY_LINE && polygonIds && polygonIds.At(cell) >= 0 && count > 3 &&
      PlaceOf(ids[0]) == PlaceOf(ids[count - 1])) {
    const bool isHole = !rings.empty() && polygonIds.At(rings.back().cell) == polygonIds.At(cell);
    rings.push_back({lines.back().begin, lines.back().end, isHole ? rings.back().cell : cell});
  }
}

} // namespace hillshade
