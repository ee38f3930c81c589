#pragma once

#include "Bridge/Data/Extents.h"

#include <vtkType.h>

#include <memory>

class vtkAlgorithm;

namespace hillshade {

class LevelReader;

/// A grid with more nodes is taken in parts where it can be.
Index MostNodesHeld();

/// What one of our algorithms tells those downstream, through a key in its information.
enum class Trait {
  /// The output's points are where the input's are.
  KeepsPoints,
  /// Any part of the output that is asked for is the same as in the whole.
  WorksInParts,
  /// The output has no cell arrays or hidden cells, so pieces can exchange edges instead of ghosts.
  NeedsNoGhosts,
  /// A failed update returns success, with an empty output and an error code. Had it returned
  /// failure, all that is downstream would keep its old data, and VTK would add the unmet request
  /// to every later one.
  FailsByErrorCode,
  /// The output has the arrays of Terrain Attributes.
  AddsAttributes,
};
void DeclareTrait(vtkAlgorithm* algorithm, Trait trait);
bool HasTrait(vtkAlgorithm* algorithm, Trait trait);

bool HasInput(vtkAlgorithm* algorithm);

/// Whether this is the pass-through filter that ParaView puts after every source. It is ParaView's
/// class and declares no traits, so only its type identifies it.
bool IsPostFilter(vtkAlgorithm* algorithm);

/// The algorithm connected to an input port, looking past a post filter; null if there is none.
vtkAlgorithm* ProducerOf(vtkAlgorithm* consumer, int port = 0);

/// Reads boxes of nodes through one of an algorithm's inputs. Its information must be up to date.
class Upstream {
public:
  explicit Upstream(vtkAlgorithm* algorithm, int inputPort = 0)
      : consumer(algorithm), port(inputPort) {}

  vtkAlgorithm* Consumer() const { return consumer; }
  /// Empty for a mesh.
  Box Whole() const;
  /// When anything upstream was last edited. Requesting another time or box is no edit.
  vtkMTimeType EditTime() const;

  std::vector<double> TimeSteps() const;
  /// The time that is requested; 0 if the input has no time steps.
  double Time() const;
  void RequestTime(double time) const;

  void Request(const Box& nodes) const;
  /// Requests those of `rows` that exist, at full width.
  void RequestRows(const Range& rows) const;

  /// Updates the input now, outside a pipeline pass, with the time and piece last requested. All
  /// ranks call it together, and throw if it fails on any.
  vtkDataObject* Fetch(const Box& nodes) const;
  /// The same on one rank. Also throws if the result lacks any of those rows that exist.
  vtkDataObject* FetchRows(const Range& rows) const;

  /// Whether the input is an image too large to hold, and can be read some rows at a time. Not if
  /// it is in memory already, is shared among ranks, or passes through a filter without the trait
  /// WorksInParts.
  bool ComesInStrips() const;
  /// How many rows to read at once.
  Index StripRows() const;
  /// Frees the last strip, all the way upstream, and lets the next update be a whole one.
  void ReleaseStrips() const;
  /// Lets the next update be a whole one, all the way upstream.
  void RequestWhole() const;

  /// Those of a reader that is connected directly, unless its whole grid is in memory already.
  std::shared_ptr<LevelReader> Levels() const;

private:
  Box BoxOfRows(const Range& rows) const;
  bool IsInMemory() const;
  bool ComesInParts() const;

  vtkAlgorithm* consumer;
  int port;
};

} // namespace hillshade
