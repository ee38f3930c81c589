#include "vtkHillshadeAlgorithm.h"

#include "Bridge/AllRanksPipeline.h"
#include "Bridge/Arrays.h"
#include "Bridge/Cluster.h"
#include "Bridge/FieldNames.h"
#include "Bridge/Shading.h"

#include <vtkExecutive.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkInformationVector.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <deque>

namespace {

std::vector<vtkExecutive*> ConsumersOf(vtkInformation* port) {
  vtkExecutive** first = vtkExecutive::CONSUMERS()->GetExecutives(port);
  return {first, first + vtkExecutive::CONSUMERS()->Length(port)};
}

/// ParaView keeps a shallow copy of each output in a post filter, which is about to be run again.
/// Letting go of it now frees the last picture's memory for this one.
void ReleaseParaViewCopy(vtkInformation* port) {
  for (vtkExecutive* consumer : ConsumersOf(port)) {
    vtkDataObject* copy = consumer->GetAlgorithm()->IsA("vtkPVPostFilter")
                              ? vtkDataObject::GetData(consumer->GetOutputInformation(0))
                              : nullptr;
    if (copy) {
      copy->ReleaseData();
    }
  }
}

/// VTK forgets a request only once it is met. One that failed would be added to the next, which
/// fails in turn if the user has mended the fault by making the input smaller.
void ForgetRequests(vtkInformation* port) {
  port->Remove(vtkStreamingDemandDrivenPipeline::COMBINED_UPDATE_EXTENT());
  for (vtkExecutive* consumer : ConsumersOf(port)) {
    for (int output = 0; output < consumer->GetNumberOfOutputPorts(); ++output) {
      ForgetRequests(consumer->GetOutputInformation(output));
    }
  }
}

} // namespace

struct vtkHillshadeAlgorithm::Memory {
  std::deque<hillshade::ArrayRecycler> arrays;
  std::size_t used = 0;
};

vtkHillshadeAlgorithm::vtkHillshadeAlgorithm()
    : Shading(std::make_unique<hillshade::Shading>(this)), Recycled(std::make_unique<Memory>()) {}

vtkHillshadeAlgorithm::~vtkHillshadeAlgorithm() = default;

void vtkHillshadeAlgorithm::SetElevation(int, int, int, int association, const char* name) {
  this->Shading->SetElevation(hillshade::ArrayChoice::FromProperty(association, name));
  this->Modified();
}

void vtkHillshadeAlgorithm::SetColorArray(int, int, int, int association, const char* name) {
  this->Shading->colors = hillshade::ArrayChoice::FromProperty(association, name);
  this->Modified();
}

void vtkHillshadeAlgorithm::SetSetting(const char* name, double value) {
  if (this->Shading->settings.Set(name, value)) {
    this->Modified();
  }
}

void vtkHillshadeAlgorithm::SetSunTime(const char* time) {
  this->Shading->settings.clock.time = time ? time : "";
  this->Modified();
}

void vtkHillshadeAlgorithm::AddSunCoordinate(double degrees) {
  this->Shading->settings.clock.location.push_back(degrees);
  this->Modified();
}

void vtkHillshadeAlgorithm::ClearSunLocation() {
  this->Shading->settings.clock.location.clear();
  this->Modified();
}

double* vtkHillshadeAlgorithm::GetSunInUse() {
  return this->Shading->inUse.sun.data();
}

double* vtkHillshadeAlgorithm::GetSunLocationInUse() {
  return this->Shading->inUse.location.data();
}

const char* vtkHillshadeAlgorithm::GetInUse() {
  return this->Shading->inUse.words.c_str();
}

void vtkHillshadeAlgorithm::AddNoDataValue(double value) {
  this->Shading->settings.ground.noData.push_back(value);
  this->Modified();
}

void vtkHillshadeAlgorithm::ClearNoDataValues() {
  this->Shading->settings.ground.noData.clear();
  this->Modified();
}

void vtkHillshadeAlgorithm::SetColorMap(vtkScalarsToColors* map) {
  this->Shading->colorMap = map;
  this->Modified();
}

vtkMTimeType vtkHillshadeAlgorithm::GetMTime() {
  vtkScalarsToColors* map = this->Shading->colorMap;
  return std::max(this->Superclass::GetMTime(), map ? map->GetMTime() : 0);
}

vtkDoubleArray* vtkHillshadeAlgorithm::GetColorQuantiles() {
  return this->Shading->coloring.QuantileArray();
}

void vtkHillshadeAlgorithm::Assess() {
  this->Assessment = this->Shading->Assess().ToText();
}

vtkExecutive* vtkHillshadeAlgorithm::CreateDefaultExecutive() {
  return hillshade::NewAllRanksPipeline();
}

int vtkHillshadeAlgorithm::RequestData(vtkInformation*, vtkInformationVector**,
                                       vtkInformationVector* outputs) {
  vtkDataObject* output = vtkDataObject::GetData(outputs);
  ReleaseParaViewCopy(outputs->GetInformationObject(0));
  this->Recycled->used = 0;
  try {
    hillshade::InputVerdict::Require(this);
    if (!this->Shade(output)) {
      output->Initialize(); // half a picture must not pass for a whole one
    }
  } catch (const std::exception& error) {
    output->Initialize();
    ForgetRequests(outputs->GetInformationObject(0));
    vtkErrorMacro(<< error.what());
    return 0;
  }
  this->Recycled->arrays.resize(this->Recycled->used);
  return 1;
}

void* vtkHillshadeAlgorithm::AddArray(vtkDataSet* output, const char* name, int dataType,
                                      int components) {
  Memory& memory = *this->Recycled;
  if (memory.used == memory.arrays.size()) {
    memory.arrays.emplace_back();
  }
  const auto array =
      memory.arrays[memory.used++].Next(name, dataType, components, output->GetNumberOfPoints());
  output->GetPointData()->AddArray(array);
  return array->GetVoidPointer(0);
}

hillshade::Canvas vtkHillshadeAlgorithm::AddCanvas(vtkDataSet* output) {
  using namespace hillshade;
  Canvas canvas;
  canvas.pixels = static_cast<Rgba*>(this->AddArray(output, names::Colors, VTK_UNSIGNED_CHAR, 4));
  if (this->GenerateShade) {
    canvas.shade = static_cast<float*>(this->AddArray(output, names::Shade, VTK_FLOAT, 1));
  }
  if (this->GenerateShade && this->Shading->settings.light.castShadows) {
    canvas.shadow = static_cast<float*>(this->AddArray(output, names::Shadow, VTK_FLOAT, 1));
  }
  return canvas;
}

hillshade::Execution vtkHillshadeAlgorithm::ExecutionFor(double from, double to) {
  return {hillshade::ThreadCount(), [this, from, to](double fraction) {
            const double progress = from + fraction * (to - from);
            if (progress >= this->GetProgress() + 0.1) {
              this->UpdateProgress(progress);
            }
            return !this->GetAbortExecute();
          }};
}
