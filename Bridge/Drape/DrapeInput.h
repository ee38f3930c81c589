#pragma once

#include "Bridge/Data/Terrain.h"
#include "Bridge/Pipeline/LevelReader.h"

class vtkAlgorithm;

// What a filter or a display has as its drape, and how it asks for it.

namespace hillshade {

/// The input port of a filter or a display that takes the drape.
constexpr int DrapePort = 1;

/// Whether `consumer` has a drape connected.
bool HasDrape(vtkAlgorithm* consumer);

/// Null unless the drape is too large to hold, and its reader offers levels. Collective.
std::shared_ptr<LevelReader> LevelsOfDrape(vtkAlgorithm* consumer);

/// For a filter's information: a drape may change with time while the terrain does not.
void PassDrapeTimes(vtkAlgorithm* filter);

/// Asks for all of the drape, or for the overview of one that is read by levels. Call it in
/// RequestUpdateExtent after asking for the terrain, whose piece and ghost levels it copies.
/// Collective.
void RequestDrape(vtkAlgorithm* consumer);

/// Whether asking for the drape reads all of the terrain too.
bool DrapeReadsTerrain(vtkAlgorithm* consumer);

enum class DrapeKind {
  /// One image or rectilinear grid, which may lie anywhere.
  Image,
  /// An array of the terrain.
  OwnArray,
  /// An array of another dataset that has the terrain's points and cells.
  TwinArray,
};

/// Of a drape that is connected. Collective.
DrapeKind KindOfDrape(vtkAlgorithm* consumer);

/// The array of `data` that `wanted` names, or else the default one. Throws if there is none.
ArrayChoice LocateDrapeArray(vtkDataSet* data, const ArrayChoice& wanted);

/// The dataset of a DrapeKind::TwinArray that matches a part. Throws if none does.
vtkDataSet* TwinOf(vtkAlgorithm* consumer, const Part& part);

/// A part's block, with the array `wanted` of its twin under the unused name `name`.
Block WithArrayOfTwin(vtkAlgorithm* consumer, const Terrain& terrain, const Part& part,
                      const ArrayChoice& wanted, const std::string& name);

} // namespace hillshade
