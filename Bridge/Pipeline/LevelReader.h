#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Grid/Box.h"
#include "Core/Grid/Grid.h"

#include <vtkSmartPointer.h>

#include <memory>

class vtkAlgorithm;
class vtkImageData;

namespace hillshade {

/// Where the nodes of a level lie among those at full resolution.
struct LevelShape {
  Box nodes;
  /// The place of node 0, and the distance to the next, in fractional nodes of level 0.
  Point2 first = {0, 0};
  Point2 step = {1, 1};

  /// A place on level 0 as a fractional node of this level, and back.
  double From(int axis, double place) const { return (place - first[axis]) / step[axis]; }
  double PlaceOf(int axis, double node) const { return first[axis] + node * step[axis]; }
};

/// A grid that is too large to hold, and that a reader gives at any level of detail. Level 0 is the
/// grid itself, and each further level has about half as many columns and rows. ShapeOf and Read
/// may be called from any thread if ReadsOnAnyThread says so.
class LevelReader {
public:
  virtual ~LevelReader() = default;

  /// The first level that is small enough to hold.
  virtual int TopLevel() const = 0;
  virtual LevelShape ShapeOf(int level) = 0;
  /// `nodes` must lie in the level's shape. Throws Error.
  vtkSmartPointer<vtkImageData> Read(int level, const Box& nodes);
  /// Also throws if the work is abandoned.
  virtual vtkSmartPointer<vtkImageData> Read(int level, const Box& nodes,
                                             const Execution& execution) = 0;
  virtual bool ReadsOnAnyThread() const = 0;
  /// All of the top level. It is read once, which may take a scan of the file; if that is
  /// abandoned, this and every later call throw.
  virtual vtkImageData* Overview(const Execution& execution) = 0;

  /// The levels of the time step for that time. It gives the same object while that is held.
  virtual std::shared_ptr<LevelReader> At(double time) = 0;
};

/// Lets the algorithms that are connected to `reader` read its levels. Null withdraws them.
void OfferLevels(vtkAlgorithm* reader, std::shared_ptr<LevelReader> levels);
/// Null if `reader` is null or offers none.
std::shared_ptr<LevelReader> LevelsOf(vtkAlgorithm* reader);

} // namespace hillshade
