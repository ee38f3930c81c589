#include "vtkPointCloudLighting.h"

#include "Bridge/Data/CloudInput.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Shading.h"

#include <vtkDoubleArray.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <sstream>

using namespace hillshade;
using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace {

void List(const std::vector<Point3>& points, vtkDoubleArray* numbers) {
  numbers->Reset();
  for (const Point3& point : points) {
    std::for_each(point.begin(), point.end(), [&](double x) { numbers->InsertNextValue(x); });
  }
}

std::string Describe(const clouds::Cloud& cloud, const clouds::CloudSettings& settings) {
  constexpr std::array<const char*, 4> normals = {"", "Data", "Estimated", "Outward"};
  const double radius = cloud.GetBoundingSphere().radius;
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(4);
  text << normals[static_cast<int>(settings.normals)] << " normals, cloud radius " << radius;
  if (const clouds::Density* density = settings.castShadows ? cloud.GetDensity() : nullptr) {
    text << ", voxel " << density->voxelSide * radius << ", point radius "
         << (settings.pointRadius > 0 ? settings.pointRadius
                                      : std::sqrt(density->crossSection / Pi) * radius);
  }
  return text.str();
}

} // namespace

struct vtkPointCloudLighting::Internals {
  std::vector<Point3> lightPositions;
  CloudInput input;
  ColorTableCache tables;
  vtkNew<vtkDoubleArray> lights;
  vtkNew<vtkDoubleArray> selected;
  vtkNew<vtkDoubleArray> classes;
  std::string inUse;
};

vtkStandardNewMacro(vtkPointCloudLighting);

vtkPointCloudLighting::vtkPointCloudLighting()
    : Superclass(Accepts::NothingElse), Internal(std::make_unique<Internals>()) {}

vtkPointCloudLighting::~vtkPointCloudLighting() = default;

void vtkPointCloudLighting::AddLightPosition(double x, double y, double z) {
  this->Internal->lightPositions.push_back({x, y, z});
  this->Modified();
}

void vtkPointCloudLighting::ClearLightPositions() {
  this->Internal->lightPositions.clear();
  this->Modified();
}

vtkDoubleArray* vtkPointCloudLighting::GetLightsInUse() {
  return this->Internal->lights;
}

void vtkPointCloudLighting::ReadSelection(vtkAlgorithm* selected) try {
  List(SpreadPointsOf(selected->GetOutputDataObject(0)), this->Internal->selected);
} catch (const std::exception& error) {
  vtkErrorMacro(<< error.what());
}

vtkDoubleArray* vtkPointCloudLighting::GetSelectedPoints() {
  return this->Internal->selected;
}

void vtkPointCloudLighting::ReadInput() {
  this->Internal->input.Read(this->GetInputDataObject(0, 0), this->Shading->coloring.array,
                             ComponentOf(this->Shading->coloring.map));
}

DataSummary vtkPointCloudLighting::Examine() {
  this->ReadInput();
  this->Internal->classes->Reset();
  for (const int number : this->Internal->input.Classes()) {
    this->Internal->classes->InsertNextValue(number);
  }
  return this->Internal->input.Summarize();
}

vtkDoubleArray* vtkPointCloudLighting::GetClassesFound() {
  return this->Internal->classes;
}

const char* vtkPointCloudLighting::GetInUse() {
  return this->Internal->inUse.c_str();
}

int vtkPointCloudLighting::FillInputPortInformation(int, vtkInformation* port) {
  port->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  port->Append(INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  return 1;
}

int vtkPointCloudLighting::RequestInformation(vtkInformation*, vtkInformationVector**,
                                              vtkInformationVector* outputs) {
  // VTK runs a filter again for a new time only if its output has a range of times.
  vtkInformation* output = outputs->GetInformationObject(0);
  if (clouds::MovesWithTime(this->Shading->settings.cloud.source) &&
      !output->Has(Pipeline::TIME_RANGE())) {
    const double range[] = {0, 1};
    output->Set(Pipeline::TIME_RANGE(), range, 2);
  }
  return 1;
}

bool vtkPointCloudLighting::Shade(vtkDataObject* output) {
  Internals& self = *this->Internal;
  this->Shading->settings.Validate();
  clouds::CloudSettings settings = {this->Shading->settings.cloud, this->Shading->settings.light,
                                    self.lightPositions};
  settings.Validate();
  vtkInformation* request = this->GetOutputInformation(0);
  const double time =
      request->Has(Pipeline::UPDATE_TIME_STEP()) ? request->Get(Pipeline::UPDATE_TIME_STEP()) : 0;

  this->ReadInput();
  clouds::Cloud& cloud = self.input.Prepare(settings.normals);
  const Point3& scale = self.input.Scale();
  for (Point3& light : settings.lightPositions) {
    light = {light[0] * scale[0], light[1] * scale[1], light[2] * scale[2]};
  }
  bool finished = cloud.Illuminate(settings, time, this->ExecutionFor(0, 0.8));
  self.inUse = Describe(cloud, settings) + (scale[0] != 1   ? ", Geographic, in metres"
                                            : scale[2] != 1 ? ", heights in the unit of x and y"
                                                            : "");
  std::vector<Point3> lamps = cloud.LampPositions();
  for (Point3& lamp : lamps) {
    lamp = {lamp[0] / scale[0], lamp[1] / scale[1], lamp[2] / scale[2]};
  }
  List(lamps, self.lights);

  std::vector<vtkSmartPointer<vtkDataSet>> copies;
  for (vtkDataSet* dataset : DatasetsOf(this->GetInputDataObject(0, 0))) {
    copies.emplace_back(vtk::TakeSmartPointer(dataset->NewInstance()))->ShallowCopy(dataset);
  }
  this->Assemble(copies, output);
  if (clouds::MovesWithTime(settings.source)) {
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), time);
  }
  OnAllRanks([&] {
    std::size_t piece = 0;
    for (vtkDataSet* dataset : DatasetsOf(output)) {
      const Canvas canvas = this->AddCanvas(dataset);
      if (finished && dataset->GetNumberOfPoints() > 0) {
        const Paint paint = {self.input.Colors(piece),
                             self.tables.Get(this->Shading->coloring.map)};
        finished = cloud.Draw(piece++, paint, {canvas.pixels, canvas.shade, canvas.shadow},
                              this->ExecutionFor(0.8, 1));
      }
    }
  });
  return finished;
}
