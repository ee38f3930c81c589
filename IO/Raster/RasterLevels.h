#pragma once

#include "Bridge/Pipeline/LevelReader.h"
#include "IO/Raster/RasterGrid.h"

#include <map>

namespace hillshade::io {

/// The levels of detail of a grid, each opened when it is first read.
class RasterLevels : public LevelReader {
public:
  using Opener = std::function<std::unique_ptr<RasterGrid>(int level)>;

  /// Null unless `grid` is one layer of numbers on an even lattice, and too large to hold. `open`
  /// gives the levels above 0, and `name` is for errors.
  static std::shared_ptr<RasterLevels> Of(std::shared_ptr<RasterGrid> grid, Opener open,
                                          std::string name);

  int TopLevel() const override { return top; }
  LevelShape ShapeOf(int level) override;
  vtkSmartPointer<vtkImageData> Read(int level, const Box& nodes) override;
  vtkImageData* Overview(const Execution& execution) override;
  bool WasAbandoned() const { return abandoned; }

  /// Makes `output` the overview, in its true place, but with an extent outside of the grid's. The
  /// pipeline then reads anew for any request for nodes, and no filter gets thinned values.
  void StandIn(const Execution& execution, vtkImageData* output);

private:
  RasterGrid& GridAt(int level);
  vtkSmartPointer<vtkImageData> CutOverview(const Box& nodes) const;

  Opener opener;
  std::string fileName;
  int top = 0;
  std::map<int, std::shared_ptr<RasterGrid>> grids;
  vtkSmartPointer<vtkImageData> overview;
  bool abandoned = false;
};

} // namespace hillshade::io
