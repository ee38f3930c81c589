#include "Bridge/Drape/DrapeInput.h"

#include "Bridge/Data/DefaultArray.h"
#include "Bridge/Pipeline/Upstream.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkAlgorithm.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace hillshade {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

bool IsFedBy(vtkAlgorithm* algorithm, vtkAlgorithm* source) {
  bool isFed = algorithm == source;
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port) {
    for (int index = 0; index < algorithm->GetNumberOfInputConnections(port); ++index) {
      isFed = isFed || IsFedBy(algorithm->GetInputAlgorithm(port, index), source);
    }
  }
  return isFed;
}

/// Their z may differ, as after Warp By Scalar.
bool HaveSameGeometry(vtkDataSet* a, vtkDataSet* b) {
  const Index size = a->GetNumberOfPoints();
  bool same = size == b->GetNumberOfPoints() && a->GetNumberOfCells() == b->GetNumberOfCells();
  for (Index node = 0; same && node < size; node += size / 16 + 1) {
    Point3 p;
    Point3 q;
    a->GetPoint(node, p.data());
    b->GetPoint(node, q.data());
    same = !(std::hypot(p[0] - q[0], p[1] - q[1]) > 1e-6 * std::hypot(p[0], p[1]));
  }
  return same;
}

/// Judged by the whole: which layers a cube holds depends on who asked last. Two layers of points
/// may be one of cells.
bool IsCube(vtkAlgorithm* consumer) {
  const Box whole = Upstream(consumer, DrapePort).Whole();
  return whole == Upstream(consumer).Whole() ? whole.IsVolume() : whole.Cells().IsVolume();
}

} // namespace

bool HasDrape(vtkAlgorithm* consumer) {
  return consumer->GetNumberOfInputPorts() > DrapePort &&
         consumer->GetNumberOfInputConnections(DrapePort) > 0;
}

std::shared_ptr<LevelReader> LevelsOfDrape(vtkAlgorithm* consumer) {
  const Upstream drape(consumer, DrapePort);
  const std::shared_ptr<LevelReader> levels = drape.Levels();
  return OnAnyRank(!levels) ? nullptr : levels->At(drape.Time());
}

void PassDrapeTimes(vtkAlgorithm* filter) {
  if (HasDrape(filter) && !filter->GetInputInformation()->Has(Pipeline::TIME_RANGE())) {
    vtkInformation* drape = filter->GetInputInformation(DrapePort, 0);
    filter->GetOutputInformation(0)->CopyEntry(drape, Pipeline::TIME_STEPS());
    filter->GetOutputInformation(0)->CopyEntry(drape, Pipeline::TIME_RANGE());
  }
}

void RequestDrape(vtkAlgorithm* consumer) {
  vtkInformation* terrain = consumer->GetInputInformation();
  if (!HasDrape(consumer) || consumer->GetInputInformation(DrapePort, 0) == terrain) {
    return;
  }
  for (auto* key : {Pipeline::UPDATE_PIECE_NUMBER(), Pipeline::UPDATE_NUMBER_OF_PIECES(),
                    Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS()}) {
    consumer->GetInputInformation(DrapePort, 0)->CopyEntry(terrain, key);
  }
  const Upstream drape(consumer, DrapePort);
  if (!LevelsOfDrape(consumer)) {
    drape.Request(drape.Whole());
  } else if (!IsFedBy(consumer->GetInputAlgorithm(), ProducerOf(consumer, DrapePort))) {
    drape.Request({});
  }
}

bool DrapeReadsTerrain(vtkAlgorithm* consumer) {
  vtkAlgorithm* reader = consumer;
  while (HasInput(reader)) {
    reader = reader->GetInputAlgorithm();
  }
  return HasDrape(consumer) && !Upstream(consumer, DrapePort).Levels() &&
         IsFedBy(consumer->GetInputAlgorithm(DrapePort, 0), reader);
}

DrapeKind KindOfDrape(vtkAlgorithm* consumer) {
  vtkDataObject* drape = consumer->GetInputDataObject(DrapePort, 0);
  int images = 0;
  int others = 0;
  for (vtkDataSet* data : DatasetsOf(drape)) {
    const bool isImage = data->IsA("vtkImageData") || data->IsA("vtkRectilinearGrid");
    (isImage ? images : others) += data->GetNumberOfPoints() > 0 ? 1 : 0;
  }
  if (!OnAnyRank(images > 1 || others > 0 || IsCube(consumer))) {
    return DrapeKind::Image;
  }
  return drape == consumer->GetInputDataObject(0, 0) ? DrapeKind::OwnArray : DrapeKind::TwinArray;
}

ArrayChoice LocateDrapeArray(vtkDataSet* data, const ArrayChoice& wanted) {
  if (const auto [array, onCells] = DefaultArray(data, Suits::AnyNamedArray);
      array && wanted.name.empty()) {
    return {array->GetName(), onCells};
  }
  for (const bool onCells : {wanted.onCells, !wanted.onCells}) {
    if (data->GetAttributes(onCells ? vtkDataObject::CELL : vtkDataObject::POINT)
            ->GetArray(wanted.name.c_str())) {
      return {wanted.name, onCells};
    }
  }
  throw Error(wanted.name.empty()
                  ? "It has no array of numbers."
                  : "It has no array named '" + wanted.name + "'. Choose another as DrapeArray.");
}

vtkDataSet* TwinOf(vtkAlgorithm* consumer, const Part& part) {
  if (IsCube(consumer)) {
    throw Error("It is a 3-D volume. Take a layer of it with Hillshade Layer, or join two cubes "
                "with Append Attributes and name only the DrapeArray.");
  }
  const std::vector<vtkDataSet*> datasets = DatasetsOf(consumer->GetInputDataObject(DrapePort, 0));
  if (part.position >= datasets.size() ||
      !HaveSameGeometry(datasets[part.position], part.block.source)) {
    throw Error("It must be one image or rectilinear grid, or have the terrain's own points and "
                "cells: apply Resample To Image, or turn off the Spherical Coordinates of "
                "ParaView's NetCDF reader.");
  }
  return datasets[part.position];
}

Block WithArrayOfTwin(vtkAlgorithm* consumer, const Terrain& terrain, const Part& part,
                      const ArrayChoice& wanted, const std::string& name) {
  vtkDataSet* twin = TwinOf(consumer, part);
  const ArrayChoice found = LocateDrapeArray(twin, wanted);
  const int association = found.onCells ? vtkDataObject::CELL : vtkDataObject::POINT;
  vtkDataArray* values = twin->GetAttributes(association)->GetArray(found.name.c_str());
  const auto renamed = vtk::TakeSmartPointer(values->NewInstance());
  renamed->ShallowCopy(values);
  renamed->SetName(name.c_str());

  InputSelection selection = terrain.GetSelection();
  selection.elevation = part.block.elevation;
  Block block(part.block.source, selection);
  block.source->GetAttributes(association)->AddArray(renamed);
  if (block.nodes != block.source && found.onCells) {
    block.nodes->GetAttributes(vtkDataObject::POINT)->AddArray(renamed);
  }
  return block;
}

} // namespace hillshade
