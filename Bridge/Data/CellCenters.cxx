#include "Bridge/Data/CellCenters.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Lattice.h"
#include "Core/Mesh/MeshShape.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>
#include <vtkUnsignedCharArray.h>

namespace hillshade {
namespace {

vtkSmartPointer<vtkDataArray> Midpoints(vtkDataArray* coordinates) {
  const Index count = coordinates->GetNumberOfTuples();
  auto middles = NewArray(coordinates->GetName(), VTK_DOUBLE, 1, std::max<Index>(1, count - 1));
  const Field field = FieldOf(coordinates);
  std::vector<double> edges(count);
  for (Index node = 0; node < count; ++node) {
    edges[node] = field.At(node);
  }
  const Axis unwrapped(edges);
  auto* values = static_cast<double*>(middles->GetVoidPointer(0));
  for (Index node = 0; node < std::max<Index>(1, count - 1); ++node) {
    values[node] = (unwrapped[node] + unwrapped[std::min(node + 1, count - 1)]) / 2;
  }
  return middles;
}

vtkSmartPointer<vtkPoints> CenterPoints(vtkStructuredGrid* grid) {
  Mesh corners;
  corners.size = grid->GetNumberOfPoints();
  corners.columns = BoxOf(grid)->columns.Size();
  corners.points = FieldOf(grid->GetPoints()->GetData());
  // The mean of points on a sphere lies inside it, and would turn a level shell into a bumpy one.
  const MeshShape shape(corners, {});
  const bool onSphere = shape.HasConstantRadius();

  auto array = NewArray("Points", VTK_DOUBLE, 3, grid->GetNumberOfCells());
  auto* centers = static_cast<Point3*>(array->GetVoidPointer(0));
  ForEachCell(grid, [&](Index cell, int, const Index* points, Index count) {
    Point3 sum = {0, 0, 0};
    for (Index k = 0; k < count; ++k) {
      const Point3 corner = corners.Point(points[k]);
      sum = {sum[0] + corner[0], sum[1] + corner[1], sum[2] + corner[2]};
    }
    const double scale = onSphere ? shape.radius.Middle() / std::hypot(sum[0], sum[1], sum[2])
                                  : 1 / static_cast<double>(count);
    centers[cell] = {sum[0] * scale, sum[1] * scale, sum[2] * scale};
  });
  auto points = vtkSmartPointer<vtkPoints>::New();
  points->SetData(array);
  return points;
}

/// Cell flags become point flags, and a new cell is another rank's if its first corner is.
void MoveGhosts(vtkUnsignedCharArray* cellGhosts, vtkDataSet* centers) {
  using Flags = vtkDataSetAttributes;
  const std::uint8_t* old = cellGhosts->GetPointer(0);
  const Index count = centers->GetNumberOfPoints();
  const auto points = NewArray(Flags::GhostArrayName(), VTK_UNSIGNED_CHAR, 1, count);
  auto* pointFlags = static_cast<std::uint8_t*>(points->GetVoidPointer(0));
  std::uint8_t all = 0;
  for (Index id = 0; id < count; ++id) {
    pointFlags[id] = ((old[id] & Flags::DUPLICATECELL) != 0 ? Flags::DUPLICATEPOINT : 0) |
                     ((old[id] & UnseenCell) != 0 ? Flags::HIDDENPOINT : 0);
    all |= old[id];
  }
  centers->GetPointData()->AddArray(points);
  if ((all & Flags::DUPLICATECELL) != 0) {
    const auto cells =
        NewArray(Flags::GhostArrayName(), VTK_UNSIGNED_CHAR, 1, centers->GetNumberOfCells());
    auto* cellFlags = static_cast<std::uint8_t*>(cells->GetVoidPointer(0));
    ForEachCell(centers, [&](Index cell, int, const Index* corners, Index) {
      cellFlags[cell] = old[corners[0]] & Flags::DUPLICATECELL;
    });
    centers->GetCellData()->AddArray(cells);
  }
}

constexpr const char* CornersArray = "CELL_CORNERS";
constexpr const char* CornersChecksum = "CELL_CORNERS_CHECKSUM";

double ChecksumOfPoints(vtkDataSet* grid) {
  const Index count = grid->GetNumberOfPoints();
  auto sum = static_cast<double>(count);
  for (Index point = 0; point < count; point += 1 + count / 100) {
    Point3 place;
    grid->GetPoint(point, place.data());
    const double term = place[0] + 3 * place[1] + 7 * place[2];
    sum += std::isfinite(term) ? term : 0;
  }
  return sum;
}

} // namespace

bool HoldsCells(const Block& block) {
  const auto nodes = BoxOf(block.nodes);
  if (!nodes || block.nodes != block.source) {
    return nodes.has_value();
  }
  vtkDataArray* checksum = block.nodes->GetFieldData()->GetArray(CornersChecksum);
  return checksum && checksum->GetNumberOfValues() == 1 &&
         checksum->GetTuple1(0) == ChecksumOfPoints(block.nodes);
}

vtkSmartPointer<vtkDataArray> CellCornersOf(const Block& block) {
  if (block.nodes != block.source) {
    return PointsOf(block.source);
  }
  if (auto* image = vtkImageData::SafeDownCast(block.nodes)) {
    Box box = *BoxOf(image);
    Point3 back{};
    for (const int axis : {block.orientation.indexAxes[0], block.orientation.indexAxes[1]}) {
      ++box[axis].end;
      back[axis] = -0.5;
    }
    const vtkNew<vtkImageData> cells;
    cells->CopyStructure(image);
    SetBox(cells, box);
    Point3 origin;
    image->TransformContinuousIndexToPhysicalPoint(back.data(), origin.data());
    cells->SetOrigin(origin.data());
    return PointsOf(cells);
  }
  return block.nodes->GetFieldData()->GetArray(CornersArray);
}

void RememberCells(const Block& block, vtkDataSet* output) {
  const auto checksum = NewArray(CornersChecksum, VTK_DOUBLE, 1, 1);
  checksum->SetTuple1(0, ChecksumOfPoints(output));
  output->GetFieldData()->AddArray(checksum);
  if (const auto points = output->IsA("vtkImageData") ? nullptr : CellCornersOf(block)) {
    const auto corners = vtk::TakeSmartPointer(points->NewInstance());
    corners->ShallowCopy(points);
    corners->SetName(CornersArray);
    output->GetFieldData()->AddArray(corners);
  }
}

vtkSmartPointer<vtkDataSet> GridOfCellCenters(vtkDataSet* grid) {
  const Box corners = *BoxOf(grid);
  auto centers = vtk::TakeSmartPointer(grid->NewInstance());
  SetBox(centers, corners.Cells());
  if (auto* image = vtkImageData::SafeDownCast(centers)) {
    auto* source = vtkImageData::SafeDownCast(grid);
    const auto half = [&](int axis) { return corners[axis].Size() > 1 ? 0.5 : 0; };
    double origin[3];
    source->TransformContinuousIndexToPhysicalPoint(half(0), half(1), half(2), origin);
    image->SetSpacing(source->GetSpacing());
    image->SetDirectionMatrix(source->GetDirectionMatrix());
    image->SetOrigin(origin);
  } else if (auto* rectilinear = vtkRectilinearGrid::SafeDownCast(centers)) {
    auto* source = vtkRectilinearGrid::SafeDownCast(grid);
    rectilinear->SetXCoordinates(Midpoints(source->GetXCoordinates()));
    rectilinear->SetYCoordinates(Midpoints(source->GetYCoordinates()));
    rectilinear->SetZCoordinates(Midpoints(source->GetZCoordinates()));
  } else {
    auto* curvilinear = vtkStructuredGrid::SafeDownCast(centers);
    curvilinear->SetPoints(CenterPoints(vtkStructuredGrid::SafeDownCast(grid)));
  }
  centers->GetFieldData()->ShallowCopy(grid->GetFieldData());
  centers->GetPointData()->ShallowCopy(grid->GetCellData());
  if (auto* ghosts = grid->GetCellGhostArray()) {
    MoveGhosts(ghosts, centers);
  }
  return centers;
}

} // namespace hillshade
