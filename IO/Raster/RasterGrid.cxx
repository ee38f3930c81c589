#include "IO/Raster/RasterGrid.h"

#include "Bridge/Data/Extents.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/FieldTexts.h"
#include "Bridge/Data/FreeMemory.h"
#include "Bridge/Pipeline/Ghosts.h"
#include "Core/Geo/SpatialReference.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Raster/Calendar.h"
#include "IO/Raster/RasterArrays.h"
#include "IO/Raster/Samples.h"

#include <vtkAlgorithm.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStructuredGrid.h>

#include <algorithm>
#include <cmath>

namespace hillshade::io {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

std::string Gigabytes(double bytes) {
  return CPLSPrintf("%.1f GB", bytes / 1e9);
}

/// Fills in what the CRS says of x and y, where the axes themselves are silent.
void NameAxesFromCrs(Raster& raster) {
  const OGRSpatialReference& crs = raster.crs;
  const bool degrees = IsInDegrees(crs);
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

Index StepAt(const TimeAxis& time, double now) {
  const std::vector<double>& times = time.values;
  return times.empty() ? 0
                       : std::upper_bound(times.begin() + 1, times.end(), now) - times.begin() - 1;
}

/// Whether the nodes are the same along an axis.
bool ShareAxis(const Raster& one, const Raster& other, int axis) {
  const Placement& first = one.placement;
  const Placement& second = other.placement;
  if (first.size[axis] != second.size[axis] || first.origin[axis] != second.origin[axis] ||
      first.steps[axis] != second.steps[axis] || first.uneven[axis] != second.uneven[axis]) {
    return false;
  }
  const auto nameOf = [axis](const Raster& raster) {
    return axis < 2 && raster.curvilinear[axis] ? raster.curvilinear[axis]->name : "";
  };
  return nameOf(one) == nameOf(other);
}

} // namespace

RasterGrid::RasterGrid(std::unique_ptr<Raster> source, int samplingStep, bool coarse)
    : raster(std::move(source)), time(raster->time), step(samplingStep),
      lattice(AscendingLattice(raster->placement, raster->step, coarse)),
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
    wkt = WktOf(raster->crs);
    projection = ProjStringOf(raster->crs);
    NameAxesFromCrs(*raster);
  }
}

void RasterGrid::Add(const std::string& name, std::unique_ptr<Raster> extra) {
  if (!ShareAxis(*raster, *extra, 0) || !ShareAxis(*raster, *extra, 1) ||
      (extra->placement.size[2] > 1 && !ShareAxis(*raster, *extra, 2))) {
    throw Error("'" + name + "' of ExtraVariables is not on the grid of '" + raster->name + "'.");
  }
  if (time.values.empty()) {
    time = extra->time;
  } else if (!extra->time.values.empty() && extra->time.unit != time.unit) {
    throw Error("'" + name + "' of ExtraVariables has another unit of time than the others.");
  }
  std::vector<double> both;
  std::set_union(time.values.begin(), time.values.end(), extra->time.values.begin(),
                 extra->time.values.end(), std::back_inserter(both));
  time.values = std::move(both);
  extra->name = name;
  extras.push_back(std::move(extra));
}

std::vector<std::string> RasterGrid::Dates() const {
  std::vector<std::string> dates;
  if (const auto unit = TimeUnit::Parse(time.unit, time.calendar)) {
    for (const double value : time.values) {
      dates.push_back(unit->DateAt(value));
    }
  }
  return dates;
}

int RasterGrid::DataType() const {
  if (raster->curvilinear[0]) {
    return VTK_STRUCTURED_GRID;
  }
  return placement.IsEven() ? VTK_IMAGE_DATA : VTK_RECTILINEAR_GRID;
}

bool RasterGrid::IsPlainMap() const {
  return DataType() == VTK_IMAGE_DATA && placement.size[2] == 1 &&
         std::min(placement.size[0], placement.size[1]) > 1;
}

Index RasterGrid::StepFor(double now) const {
  return StepAt(time, now);
}

void RasterGrid::Describe(vtkInformation* port) const {
  SetWholeBox(port, placement.Samples());
  if (DataType() == VTK_IMAGE_DATA) {
    port->Set(vtkDataObject::ORIGIN(), placement.origin.data(), 3);
    port->Set(vtkDataObject::SPACING(), spacing.data(), 3);
    port->Set(vtkDataObject::DIRECTION(), direction.data(), 9);
    vtkDataObject::SetPointDataActiveScalarInfo(port, VtkTypeOf(*raster), raster->channels);
  }
  if (const std::vector<double>& times = time.values; !times.empty()) {
    port->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
    port->Set(Pipeline::TIME_RANGE(), std::array{times.front(), times.back()}.data(), 2);
  }
}

void RasterGrid::Read(vtkInformation* port, const Execution& execution, vtkDataSet* output) {
  const Box asked = UpdateBox(port) & placement.Samples();
  const bool cut = port->Has(vtkAlgorithm::CAN_HANDLE_PIECE_REQUEST());
  const Share share = cut ? Share(asked, port) : Share(asked, 0, 1, 0);
  RequireMemory(share.held);
  const double now =
      port->Has(Pipeline::UPDATE_TIME_STEP()) ? port->Get(Pipeline::UPDATE_TIME_STEP()) : -Infinity;
  if (Read(share.held, now, execution, output) && !share.held.Empty()) {
    share.MarkGhosts(output);
  }
}

bool RasterGrid::Read(const Box& wanted, double now, const Execution& execution,
                      vtkDataSet* output) {
  if (!time.values.empty()) {
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), time.values[StepAt(time, now)]);
  }
  const auto count = static_cast<Index>(extras.size()) + 1;
  std::vector<vtkSmartPointer<vtkDataArray>> arrays;
  for (Index index = 0; index < count; ++index) {
    Raster& source = index == 0 ? *raster : *extras[index - 1];
    arrays.push_back(ReadArray(source, lattice, wanted, StepAt(source.time, now),
                               execution.Share(index, count)));
    if (!arrays.back()) {
      return false;
    }
  }
  if (!wanted.Empty()) {
    Place(wanted, output);
  }
  output->GetPointData()->SetScalars(arrays[0]);
  for (Index index = 1; index < count; ++index) {
    output->GetPointData()->AddArray(arrays[index]);
  }
  AddFieldData(output);
  return true;
}

int RasterGrid::BytesPerNode() const {
  const auto bytesOf = [](const Raster& source) {
    return GDALGetDataTypeSizeBytes(UnpackedType(source)) * source.channels;
  };
  int perSample =
      bytesOf(*raster) + (raster->curvilinear[0] ? 2 * static_cast<int>(sizeof(Position)) : 0);
  for (const auto& extra : extras) {
    perSample += bytesOf(*extra);
  }
  return perSample;
}

bool RasterGrid::Fits(const Box& wanted) const {
  double bytes = BytesPerNode();
  for (int axis = 0; axis < 3; ++axis) {
    bytes *= static_cast<double>(wanted[axis].Size());
  }
  return bytes <= 0.8 * FreeMemory();
}

void RasterGrid::RequireMemory(const Box& wanted) const {
  if (Fits(wanted)) {
    return;
  }
  const auto bytesAt = [&](double otherStep) {
    const auto along = [&](int axis) {
      return std::ceil(static_cast<double>(wanted[axis].Size()) * step / otherStep);
    };
    return along(0) * along(1) * static_cast<double>(wanted.layers.Size()) * BytesPerNode();
  };
  const double free = FreeMemory();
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
    SetCurvilinearPoints(ReadPlane(*raster->curvilinear[0], lattice, wanted),
                         ReadPlane(*raster->curvilinear[1], lattice, wanted),
                         CoordinatesOf(placement, 2, wanted), curvilinear);
  }
}

void RasterGrid::AddFieldData(vtkDataSet* output) const {
  AddFieldTexts(output, names::Crs, {wkt});
  AddFieldTexts(output, names::Projection, {projection});
  AddFieldTexts(output, names::AxisUnits, {raster->axisUnits.begin(), raster->axisUnits.end()});
  AddFieldTexts(output, names::AxisNames, {raster->axisNames.begin(), raster->axisNames.end()});
  AddFieldTexts(output, names::ZPositive, {raster->zPositive});
  AddFieldTexts(output, names::ReaderNotes, raster->notes);
  if (!time.values.empty()) {
    AddFieldTexts(output, names::TimeUnits, {time.unit});
    AddFieldTexts(output, names::TimeCalendar, {time.calendar});
  }
  const auto describe = [output](const Raster& source) {
    AddFieldTexts(output, names::UnitsOf(source.name), {source.unit});
    AddFieldTexts(output, names::PositiveOf(source.name), {source.positiveDown ? "down" : ""});
  };
  describe(*raster);
  for (const auto& extra : extras) {
    describe(*extra);
  }
}

} // namespace hillshade::io
