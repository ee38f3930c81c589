#include "IO/Raster/RasterGrid.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Extents.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Pipeline/Ghosts.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Raster/Samples.h"

#include <vtkAlgorithm.h>
#include <vtkDoubleArray.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkRectilinearGrid.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>
#include <vtkStructuredGrid.h>
#include <vtksys/SystemInformation.hxx>

#include <algorithm>
#include <cmath>

namespace hillshade::io {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

int VtkTypeOf(const Raster& raster) {
  const GDALDataType type = UnpackedType(raster);
  return type == GDT_Byte ? VTK_UNSIGNED_CHAR : type == GDT_Float32 ? VTK_FLOAT : VTK_DOUBLE;
}

double FreeMemory() {
  vtksys::SystemInformation system;
  const auto unused = static_cast<double>(system.GetHostMemoryTotal() - system.GetHostMemoryUsed());
  // GDAL knows the limits of a container and of the process.
  return std::min(1024 * unused, static_cast<double>(CPLGetUsablePhysicalRAM()));
}

std::string Gigabytes(double bytes) {
  return CPLSPrintf("%.1f GB", bytes / 1e9);
}

/// Takes over a string that GDAL allocated.
std::string Taken(char* text) {
  std::string copy = text ? text : "";
  CPLFree(text);
  return copy;
}

/// Fills in what the CRS says of x and y, where the axes themselves are silent.
void NameAxesFromCrs(Raster& raster) {
  const OGRSpatialReference& crs = raster.crs;
  const bool degrees =
      crs.IsGeographic() && std::abs(crs.GetAngularUnits() / RadiansPerDegree - 1) < 1e-6;
  const char* length = nullptr;
  if (crs.IsProjected() || crs.IsLocal()) {
    crs.GetLinearUnits(&length);
  }
  constexpr const char* projectedNames[] = {"easting", "northing"};
  for (int axis = 0; axis < 2 && (degrees || length); ++axis) {
    if (raster.axisUnits[axis].empty() && (degrees || !EQUAL(length, "unknown"))) {
      raster.axisUnits[axis] = degrees ? GeographicUnits[axis] : length;
    }
    if (raster.axisNames[axis].empty()) {
      raster.axisNames[axis] = degrees ? GeographicNames[axis] : projectedNames[axis];
    }
  }
}

void AddTexts(vtkDataSet* output, const std::string& name, const std::vector<std::string>& texts) {
  if (std::all_of(texts.begin(), texts.end(), [](const auto& text) { return text.empty(); })) {
    return;
  }
  vtkNew<vtkStringArray> array;
  array->SetName(name.c_str());
  for (const std::string& text : texts) {
    array->InsertNextValue(text);
  }
  output->GetFieldData()->AddArray(array);
}

vtkSmartPointer<vtkDataArray> CoordinatesOf(const Placement& placement, int axis,
                                            const Box& wanted) {
  auto array = vtkSmartPointer<vtkDoubleArray>::New();
  for (Index index = wanted[axis].begin; index < wanted[axis].end; ++index) {
    array->InsertNextValue(placement.Coordinate(axis, index));
  }
  return array;
}

std::vector<double> ReadPlane(Raster& raster, const Lattice& lattice, const Box& wanted) {
  Lattice flat = lattice;
  flat.first[2] = 0;
  const Box plane = {wanted.columns, wanted.rows};
  const auto array = NewArray("", VtkTypeOf(raster), 1, plane.Size());
  ReadSamples(raster, flat, plane, 0, {}, array->GetVoidPointer(0));
  std::vector<double> values(plane.Size());
  GDALCopyWords64(array->GetVoidPointer(0), UnpackedType(raster), array->GetDataTypeSize(),
                  values.data(), GDT_Float64, sizeof(double), plane.Size());
  return values;
}

/// Points without a position are hidden, and put on another so that the bounds stay true.
void SetCurvilinearPoints(const std::vector<double>& x, const std::vector<double>& y,
                          vtkDataArray* z, vtkStructuredGrid* grid) {
  const auto count = static_cast<Index>(x.size());
  const auto array = NewArray("Points", VTK_DOUBLE, 3, count * z->GetNumberOfTuples());
  vtkNew<vtkPoints> points;
  points->SetData(array);
  grid->SetPoints(points);
  const auto placed = [&](Index node) { return std::isfinite(x[node] + y[node]); };
  Index known = 0;
  while (known + 1 < count && !placed(known)) {
    ++known;
  }
  auto* point = static_cast<Position*>(array->GetVoidPointer(0));
  for (Index layer = 0; layer < z->GetNumberOfTuples(); ++layer) {
    const double level = z->GetTuple1(layer);
    for (Index node = 0; node < count; ++node) {
      if (placed(node)) {
        known = node;
      } else {
        grid->BlankPoint(layer * count + node);
      }
      *point++ = {x[known], y[known], level};
    }
  }
}

} // namespace

RasterGrid::RasterGrid(std::unique_ptr<Raster> source, int samplingStep)
    : raster(std::move(source)), step(samplingStep),
      lattice(AscendingLattice(raster->placement, raster->step)),
      placement(PlacementOf(lattice, raster->placement)) {
  for (int axis = 0; axis < 3; ++axis) {
    const Position& along = placement.steps[axis];
    spacing[axis] = std::hypot(along[0], along[1], along[2]);
    for (int component = 0; component < 3; ++component) {
      direction[3 * component + axis] = along[component] / spacing[axis];
    }
  }
  if (!raster->crs.IsEmpty()) {
    const GdalScope gdal;
    constexpr const char* format[] = {"FORMAT=WKT2", "MULTILINE=NO", nullptr};
    char* text = nullptr;
    raster->crs.exportToWkt(&text, format);
    wkt = Taken(std::exchange(text, nullptr));
    raster->crs.exportToProj4(&text);
    projection = Taken(text);
    NameAxesFromCrs(*raster);
  }
}

int RasterGrid::DataType() const {
  if (raster->longitudes) {
    return VTK_STRUCTURED_GRID;
  }
  return placement.IsEven() ? VTK_IMAGE_DATA : VTK_RECTILINEAR_GRID;
}

void RasterGrid::Describe(vtkInformation* port) const {
  SetWholeBox(port, placement.Samples());
  if (DataType() == VTK_IMAGE_DATA) {
    port->Set(vtkDataObject::ORIGIN(), placement.origin.data(), 3);
    port->Set(vtkDataObject::SPACING(), spacing.data(), 3);
    port->Set(vtkDataObject::DIRECTION(), direction.data(), 9);
    vtkDataObject::SetPointDataActiveScalarInfo(port, VtkTypeOf(*raster), raster->channels);
  }
  if (const std::vector<double>& times = raster->times; !times.empty()) {
    port->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
    port->Set(Pipeline::TIME_RANGE(), std::array{times.front(), times.back()}.data(), 2);
  }
}

void RasterGrid::Read(vtkInformation* port, const Execution& execution, vtkDataSet* output) {
  const Box asked = UpdateBox(port) & placement.Samples();
  const bool cut = port->Has(vtkAlgorithm::CAN_HANDLE_PIECE_REQUEST());
  const Share share = cut ? Share(asked, port) : Share(asked, 0, 1, 0);
  const Box& wanted = share.held;
  RequireMemory(wanted);

  Index timeStep = 0;
  if (const std::vector<double>& times = raster->times; !times.empty()) {
    if (port->Has(Pipeline::UPDATE_TIME_STEP())) {
      const double time = port->Get(Pipeline::UPDATE_TIME_STEP());
      timeStep = std::upper_bound(times.begin() + 1, times.end(), time) - times.begin() - 1;
    }
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), times[timeStep]);
  }

  const auto values =
      NewArray(raster->name.c_str(), VtkTypeOf(*raster), raster->channels, wanted.Size());
  if (ReadSamples(*raster, lattice, wanted, timeStep, execution, values->GetVoidPointer(0))) {
    if (!wanted.Empty()) {
      Place(wanted, output);
      share.MarkGhosts(output);
    }
    output->GetPointData()->SetScalars(values);
    AddFieldData(output);
  }
}

void RasterGrid::ReadCorners() {
  double sample = 0; // the widest type
  for (const Index row : {Index{0}, lattice.size[1] - 1}) {
    for (const Index column : {Index{0}, lattice.size[0] - 1}) {
      ReadSamples(*raster, lattice, {{column, column + 1}, {row, row + 1}}, 0, {}, &sample);
    }
  }
}

void RasterGrid::RequireMemory(const Box& wanted) const {
  const int perSample = GDALGetDataTypeSizeBytes(UnpackedType(*raster)) * raster->channels +
                        (raster->longitudes ? 2 * static_cast<int>(sizeof(Position)) : 0);
  const auto bytesAt = [&](double otherStep) {
    const auto along = [&](int axis) {
      return std::ceil(static_cast<double>(wanted[axis].Size()) * step / otherStep);
    };
    return along(0) * along(1) * static_cast<double>(wanted.layers.Size()) * perSample;
  };
  const double free = FreeMemory();
  if (bytesAt(step) <= 0.8 * free) {
    return;
  }
  // Powers of two match overviews. The rest of the memory is for shading and drawing.
  int fitting = 2;
  while (bytesAt(fitting) > free / 4 && fitting < VTK_INT_MAX / 2) {
    fitting *= 2;
  }
  throw Error("it needs " + Gigabytes(bytesAt(step)) + " of memory, and " + Gigabytes(free) +
              " is free. Set SamplingStep to " + std::to_string(fitting) + ".");
}

void RasterGrid::Place(const Box& wanted, vtkDataSet* output) const {
  SetBox(output, wanted);
  if (auto* image = vtkImageData::SafeDownCast(output)) {
    image->SetOrigin(placement.origin.data());
    image->SetSpacing(spacing.data());
    image->SetDirectionMatrix(direction.data());
  } else if (auto* rectilinear = vtkRectilinearGrid::SafeDownCast(output)) {
    rectilinear->SetXCoordinates(CoordinatesOf(placement, 0, wanted));
    rectilinear->SetYCoordinates(CoordinatesOf(placement, 1, wanted));
    rectilinear->SetZCoordinates(CoordinatesOf(placement, 2, wanted));
  } else if (auto* curvilinear = vtkStructuredGrid::SafeDownCast(output)) {
    SetCurvilinearPoints(ReadPlane(*raster->longitudes, lattice, wanted),
                         ReadPlane(*raster->latitudes, lattice, wanted),
                         CoordinatesOf(placement, 2, wanted), curvilinear);
  }
}

void RasterGrid::AddFieldData(vtkDataSet* output) const {
  AddTexts(output, names::Crs, {wkt});
  AddTexts(output, names::Projection, {projection});
  AddTexts(output, names::AxisUnits, {raster->axisUnits.begin(), raster->axisUnits.end()});
  AddTexts(output, names::AxisNames, {raster->axisNames.begin(), raster->axisNames.end()});
  AddTexts(output, names::ZPositive, {raster->zPositive});
  AddTexts(output, names::UnitsOf(raster->name), {raster->unit});
  AddTexts(output, names::PositiveOf(raster->name), {raster->positiveDown ? "down" : ""});
}

} // namespace hillshade::io
