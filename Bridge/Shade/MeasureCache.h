#pragma once

#include "Bridge/Data/Arrays.h"
#include "Bridge/Pipeline/HeightSource.h"

#include <deque>

namespace hillshade {

class MeasureCache;

/// Values at each node that follow from the heights around it, such as shadow or sky view.
struct Measure {
  /// The names of the arrays that it fills, and their VTK type. With none, it is off.
  std::vector<std::string> arrays;
  int dataType;
  /// Everything but the terrain that the values depend on.
  std::vector<double> parameters;
  /// The rows that a node's value depends on, counted from its own.
  std::function<Range(HeightSource&)> halo;
  /// Fills the arrays for each of the terrain's parts. All ranks call it together. Returns false if
  /// abandoned.
  std::function<bool(const Terrain&, const MeasureCache&, const Execution&)> compute;
  /// For one that is slow to find and small to keep.
  bool keptWhileOff = false;
  int components = 1;
};

/// Calls `fill` for each region with what `outputOf` gives for its parts, until one is abandoned.
template <class OutputOf, class Fill>
bool ForEachRegion(const Terrain& terrain, const Execution& execution, const OutputOf& outputOf,
                   const Fill& fill) {
  const std::size_t count = terrain.GetSurvey().regions.size();
  for (std::size_t region = 0; region < count; ++region) {
    std::vector<decltype(outputOf(0))> outputs;
    for (const Part& part : terrain.Parts()) {
      if (part.region == region) {
        outputs.push_back(outputOf(terrain.IndexOf(part)));
      }
    }
    if (!fill(region, outputs,
              execution.Share(static_cast<Index>(region), static_cast<Index>(count)))) {
      return false;
    }
  }
  return true;
}

/// The halo of slopes.
constexpr Range AdjacentRows = {-1, 2};

/// The rows that slopes and all of `measures` depend on.
Range HaloOf(const std::vector<Measure>& measures, HeightSource& source);

/// Holds the arrays of measures, and computes one again only if its parameters or the terrain have
/// changed. All ranks use it together.
class MeasureCache {
public:
  /// Drops the arrays that are no longer wanted. Returns false, on every rank, if abandoned.
  bool Update(const Terrain& terrain, const std::vector<Measure>& wanted,
              const Execution& execution);

  /// `part` is an index into Terrain::Parts. Null if no measure has that array.
  vtkDataArray* Array(const std::string& name, std::size_t part) const;
  template <class Value>
  Value* Values(const std::string& name, std::size_t part) const {
    vtkDataArray* array = Array(name, part);
    return array ? static_cast<Value*>(array->GetVoidPointer(0)) : nullptr;
  }
  /// Grows whenever any array is computed, so no two results share it.
  vtkMTimeType StampOf(const std::string& name) const { return entries.at(name).stamp; }

private:
  struct Entry {
    /// The terrain's stamp and the parameters; nothing while the values are incomplete.
    std::optional<std::pair<vtkMTimeType, std::vector<double>>> version;
    vtkTimeStamp stamp;
    bool keptWhileOff = false;
    /// One of each for each part.
    std::vector<vtkSmartPointer<vtkDataArray>> arrays;
    std::deque<ArrayRecycler> memory;
  };

  void Allocate(const Terrain& terrain, const Measure& measure);

  std::map<std::string, Entry> entries;
};

} // namespace hillshade
