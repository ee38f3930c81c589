#pragma once

#include "Bridge/Pipeline/LevelReader.h"
#include "IO/Raster/RasterGrid.h"

#include <map>
#include <mutex>

namespace hillshade::io {

/// The levels of detail of a grid at one time step, each opened when it is first read.
class RasterLevels : public LevelReader {
public:
  using Opener = std::function<std::unique_ptr<RasterGrid>(int level)>;

  /// Null unless `grid` is one layer on an even lattice, and too large to hold. `open` gives the
  /// levels above 0, and `name` is for errors. All who use the file hold `turn` meanwhile. The
  /// result is for no time in particular, and holds no values.
  static std::shared_ptr<RasterLevels> Of(std::shared_ptr<RasterGrid> grid, Opener open,
                                          std::string name, std::shared_ptr<std::mutex> turn);

  int TopLevel() const override { return file->top; }
  LevelShape ShapeOf(int level) override;
  vtkSmartPointer<vtkImageData> Read(int level, const Box& nodes,
                                     const Execution& execution) override;
  bool ReadsOnAnyThread() const override { return file->full->Info().readsOnAnyThread; }
  vtkImageData* Overview(const Execution& execution) override;
  std::shared_ptr<LevelReader> At(double now) override { return StepAt(now); }

  std::shared_ptr<RasterLevels> StepAt(double now);
  bool WasAbandoned() const { return file->abandoned; }

  /// Makes `output` the overview, in its true place, but with an extent outside of the grid's. The
  /// pipeline then reads anew for any request for nodes, and no filter gets thinned values.
  void StandIn(const Execution& execution, vtkImageData* output);

private:
  /// What all time steps share.
  struct File {
    RasterGrid& GridAt(int level);

    Opener opener;
    std::string name;
    std::shared_ptr<std::mutex> turn;
    std::shared_ptr<RasterGrid> full;
    std::map<int, std::unique_ptr<RasterGrid>> coarse;
    int top = 0;
    /// The level that is held in memory, and that all above it are taken from.
    int kept = 0;
    bool abandoned = false;
    std::map<Index, std::weak_ptr<RasterLevels>> steps;
  };

  /// Null if abandoned.
  vtkSmartPointer<vtkImageData> ReadFile(int level, const Box& nodes, const Execution& execution);

  std::shared_ptr<File> file;
  double time = -Infinity;
  /// Guards the making of these two.
  std::mutex scanning;
  vtkSmartPointer<vtkImageData> held;
  vtkSmartPointer<vtkImageData> overview;
};

} // namespace hillshade::io
