#include "vtkGroundFilter.h"

#include "Bridge/Placing/GroundSampler.h"
#include "Bridge/Ranks/AllRanksPipeline.h"

#include <vtkErrorCode.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace hillshade;

struct vtkGroundFilter::Internals {
  GroundSampler terrain;
  Settings settings = {};
  ArrayChoice elevation = {};
};

vtkGroundFilter::vtkGroundFilter(int inputs)
    : Internal(std::make_unique<Internals>(Internals{{this, inputs - 1}})) {
  this->SetNumberOfInputPorts(inputs);
  DeclareTrait(this, Trait::FailsByErrorCode);
  this->SetExecutive(vtk::TakeSmartPointer(NewAllRanksPipeline()));
}

vtkGroundFilter::~vtkGroundFilter() = default;

void vtkGroundFilter::SetElevation(int, int, int, int association, const char* name) {
  this->Internal->elevation = ArrayChoice::FromProperty(association, name);
  this->Modified();
}

void vtkGroundFilter::SetSetting(const char* name, double value) {
  this->Internal->settings.SetNumbers(name, {value});
  this->Modified();
}

void vtkGroundFilter::AddToSetting(const char* name, double value) {
  std::vector<double> values = this->Internal->settings.Numbers(name);
  values.push_back(value);
  this->Internal->settings.SetNumbers(name, values);
  this->Modified();
}

void vtkGroundFilter::ClearSetting(const char* name) {
  this->Internal->settings.SetNumbers(name, {});
  this->Modified();
}

InputSelection vtkGroundFilter::Selection() const {
  this->Internal->settings.Validate();
  return {this->Internal->elevation, this->Internal->settings.ground, {}, false, {}};
}

const GroundSampler& vtkGroundFilter::PrepareTerrain() {
  if (this->GetNumberOfInputConnections(this->GetNumberOfInputPorts() - 1) == 0) {
    throw Error("No terrain is chosen. Set Terrain to the elevation data.");
  }
  this->Internal->terrain.Prepare(this->Selection());
  return this->Internal->terrain;
}

int vtkGroundFilter::FillInputPortInformation(int port, vtkInformation* info) {
  info->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  info->Set(INPUT_IS_OPTIONAL(), port > 0 ? 1 : 0); // so that its absence gets a plain message
  return 1;
}

int vtkGroundFilter::RequestInformation(vtkInformation*, vtkInformationVector** inputs,
                                        vtkInformationVector* outputs) {
  using Streaming = vtkStreamingDemandDrivenPipeline;
  vtkInformation* output = outputs->GetInformationObject(0);
  output->Remove(Streaming::WHOLE_EXTENT());
  std::vector<double> times;
  for (int port = 0; port < this->GetNumberOfInputPorts(); ++port) {
    if (inputs[port]->GetNumberOfInformationObjects() > 0) {
      const std::vector<double> own = Upstream(this, port).TimeSteps();
      times.insert(times.end(), own.begin(), own.end());
    }
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  if (!times.empty()) {
    const double range[] = {times.front(), times.back()};
    output->Set(Streaming::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
    output->Set(Streaming::TIME_RANGE(), range, 2);
  }
  return 1;
}

int vtkGroundFilter::RequestUpdateExtent(vtkInformation*, vtkInformationVector** inputs,
                                         vtkInformationVector*) {
  const int last = this->GetNumberOfInputPorts() - 1;
  Upstream(this).Request(Upstream(this).Whole());
  if (inputs[last]->GetNumberOfInformationObjects() > 0) {
    this->Internal->terrain.Request();
  }
  return 1;
}

int vtkGroundFilter::RequestData(vtkInformation*, vtkInformationVector**,
                                 vtkInformationVector* outputs) {
  vtkPolyData* output = vtkPolyData::GetData(outputs);
  output->GetFieldData()->Initialize();
  this->InUse.clear();
  this->ErrorCode = vtkErrorCode::NoError;
  try {
    InputVerdict::Require(this);
    this->InUse = this->Execute(output);
  } catch (const std::exception& error) {
    output->Initialize();
    this->ErrorCode = vtkErrorCode::UnknownError;
    vtkErrorMacro(<< error.what());
  }
  return 1;
}
