#include "Bridge/Pipeline/Upstream.h"

#include "Bridge/Pipeline/LevelReader.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkAlgorithmOutput.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationIntegerKey.h>
#include <vtkInformationKeyLookup.h>
#include <vtkPVPostFilter.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTrivialProducer.h>

#include <cstdlib>

namespace hillshade {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

/// Holds a bit for each trait. Every module links its own copy of this file, so they share the key
/// through VTK's registry, which also owns it.
vtkInformationIntegerKey* TraitsKey() {
  vtkInformationKey* known = vtkInformationKeyLookup::Find("TRAITS", "hillshade");
  return known ? vtkInformationIntegerKey::SafeDownCast(known)
               : new vtkInformationIntegerKey("TRAITS", "hillshade");
}

bool HoldsNodes(vtkDataObject* data, const Box& nodes) {
  const std::optional<Box> held = BoxOf(data);
  return held && held->Holds(nodes);
}

/// VTK takes the output of a filter that failed for up to date. If that time were asked for again,
/// what is left of it would pass without an error.
void ForgetTimeSteps(vtkAlgorithm* consumer) {
  for (int port = 0; port < consumer->GetNumberOfInputPorts(); ++port) {
    for (int index = 0; index < consumer->GetNumberOfInputConnections(port); ++index) {
      vtkAlgorithm* above = consumer->GetInputAlgorithm(port, index);
      vtkDataObject* data = consumer->GetInputDataObject(port, index);
      // A trivial producer could not make its data again.
      if (data && !vtkTrivialProducer::SafeDownCast(above) &&
          consumer->GetInputInformation(port, index)->Has(Pipeline::TIME_STEPS())) {
        data->ReleaseData();
        ForgetTimeSteps(above);
      }
    }
  }
}

} // namespace

/// By default 1 GB of heights and colours.
Index MostNodesHeld() {
  const char* chosen = std::getenv("HILLSHADE_STREAM_NODES");
  return chosen ? std::strtoll(chosen, nullptr, 10) : Index{1} << 27;
}

void DeclareTrait(vtkAlgorithm* algorithm, Trait trait) {
  vtkInformation* information = algorithm->GetInformation();
  information->Set(TraitsKey(), information->Get(TraitsKey()) | 1 << static_cast<int>(trait));
}

bool HasTrait(vtkAlgorithm* algorithm, Trait trait) {
  return (algorithm->GetInformation()->Get(TraitsKey()) & 1 << static_cast<int>(trait)) != 0;
}

bool HasInput(vtkAlgorithm* algorithm) {
  return algorithm->GetNumberOfInputPorts() > 0 && algorithm->GetNumberOfInputConnections(0) > 0;
}

bool IsPostFilter(vtkAlgorithm* algorithm) {
  return vtkPVPostFilter::SafeDownCast(algorithm) != nullptr;
}

vtkAlgorithm* ProducerOf(vtkAlgorithm* consumer, int port) {
  vtkAlgorithm* above = HasInput(consumer) ? consumer->GetInputAlgorithm(port, 0) : nullptr;
  return IsPostFilter(above) ? above->GetInputAlgorithm() : above;
}

Box Upstream::Whole() const {
  return WholeBox(consumer->GetInputInformation(port, 0));
}

vtkMTimeType Upstream::EditTime() const {
  return Pipeline::SafeDownCast(consumer->GetInputExecutive(port, 0))->GetPipelineMTime();
}

std::vector<double> Upstream::TimeSteps() const {
  vtkInformation* input = consumer->GetInputInformation(port, 0);
  const double* first = input->Get(Pipeline::TIME_STEPS());
  return {first, first + input->Length(Pipeline::TIME_STEPS())};
}

double Upstream::Time() const {
  vtkInformation* input = consumer->GetInputInformation(port, 0);
  if (input->Length(Pipeline::TIME_STEPS()) == 0) {
    return 0;
  }
  return input->Has(Pipeline::UPDATE_TIME_STEP()) ? input->Get(Pipeline::UPDATE_TIME_STEP())
                                                  : input->Get(Pipeline::TIME_STEPS(), 0);
}

void Upstream::RequestTime(double time) const {
  if (!TimeSteps().empty()) {
    consumer->GetInputInformation(port, 0)->Set(Pipeline::UPDATE_TIME_STEP(), time);
  }
}

void Upstream::Request(const Box& nodes) const {
  vtkInformation* input = consumer->GetInputInformation(port, 0);
  // An exact extent would crop, in place, data that upstream holds whole.
  input->Remove(Pipeline::EXACT_EXTENT());
  if (input->Has(Pipeline::WHOLE_EXTENT())) {
    SetUpdateBox(input, nodes);
  }
}

Box Upstream::BoxOfRows(const Range& rows) const {
  const Box whole = Whole();
  return {whole.columns, whole.rows & rows, whole.layers};
}

void Upstream::RequestRows(const Range& rows) const {
  Request(BoxOfRows(rows));
}

vtkDataObject* Upstream::Fetch(const Box& nodes) const {
  Request(nodes);
  const int output = consumer->GetInputConnection(port, 0)->GetIndex();
  auto* executive = Pipeline::SafeDownCast(consumer->GetInputExecutive(port, 0));
  if (OnAnyRank(!executive->PropagateUpdateExtent(output) || !executive->UpdateData(output))) {
    ForgetTimeSteps(consumer);
    throw Error("The input could not be updated.");
  }
  return consumer->GetInputDataObject(port, 0);
}

vtkDataObject* Upstream::FetchRows(const Range& rows) const {
  const Box wanted = BoxOfRows(rows);
  vtkDataObject* data = Fetch(wanted);
  if (!HoldsNodes(data, wanted)) {
    throw Error("Part of the grid is absent.");
  }
  return data;
}

bool Upstream::IsInMemory() const {
  vtkDataObject* data = consumer->GetInputDataObject(port, 0);
  return HoldsNodes(data, Whole()) && data->GetUpdateTime() >= EditTime();
}

bool Upstream::ComesInParts() const {
  if (IsInMemory()) {
    return false;
  }
  vtkAlgorithm* above = consumer->GetInputAlgorithm(port, 0);
  if (!HasInput(above)) {
    return consumer->GetInputInformation(port, 0)->Get(vtkAlgorithm::CAN_PRODUCE_SUB_EXTENT()) != 0;
  }
  return (IsPostFilter(above) || HasTrait(above, Trait::WorksInParts)) &&
         Upstream(above).ComesInParts();
}

bool Upstream::ComesInStrips() const {
  return RankCount() == 1 && vtkImageData::SafeDownCast(consumer->GetInputDataObject(port, 0)) &&
         Whole().layers.Size() == 1 && Whole().Size() > MostNodesHeld() && ComesInParts();
}

Index Upstream::StripRows() const {
  // Files are decoded in blocks of hundreds of rows, so thin strips would decode each many times.
  return std::max<Index>(4, MostNodesHeld() / 4 / Whole().columns.Size());
}

void Upstream::RequestWhole() const {
  if (HasInput(consumer)) {
    SetUpdateBox(consumer->GetInputInformation(port, 0), Whole());
    Upstream(consumer->GetInputAlgorithm(port, 0)).RequestWhole();
  }
}

std::shared_ptr<LevelReader> Upstream::Levels() const {
  const auto levels = LevelsOf(ProducerOf(consumer, port));
  return levels && !IsInMemory() ? levels->At(Time()) : nullptr;
}

void Upstream::ReleaseStrips() const {
  RequestWhole();
  for (vtkAlgorithm* below = consumer; HasInput(below); below = below->GetInputAlgorithm()) {
    if (!Upstream(below).IsInMemory()) {
      below->GetInputDataObject(0, 0)->ReleaseData();
    }
  }
}

} // namespace hillshade
