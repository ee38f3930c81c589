#pragma once

#include "Core/Base/Parallel.h"
#include "IO/Raster/Raster.h"

class vtkDataSet;
class vtkInformation;

namespace hillshade::io {

/// A raster as VTK sees it: sampled, with ascending axes.
class RasterGrid {
public:
  /// For `coarse`, see Lattice.
  RasterGrid(std::unique_ptr<Raster> source, int samplingStep, bool coarse);

  /// Adds a further array. It may lack the layers and the times. Throws Error if it has another
  /// grid.
  void Add(const std::string& name, std::unique_ptr<Raster> extra);
  /// One for each time step; empty if the times are no dates.
  std::vector<std::string> Dates() const;

  /// VTK_IMAGE_DATA, VTK_RECTILINEAR_GRID or VTK_STRUCTURED_GRID.
  int DataType() const;
  const Placement& GetPlacement() const { return placement; }
  /// Whether it is an image with no layers.
  bool IsPlainMap() const;
  const RasterInfo& Info() const { return *raster; }
  /// The number of the time step that holds for a time.
  Index StepFor(double now) const;
  /// Announces the extent, the place and the times to the pipeline.
  void Describe(vtkInformation* port) const;
  /// Reads the extent and time that the pipeline asks for. Throws Error.
  void Read(vtkInformation* port, const Execution& execution, vtkDataSet* output);
  /// Returns false if the work was abandoned.
  bool Read(const Box& wanted, double now, const Execution& execution, vtkDataSet* output);
  /// Whether there is enough free memory to read that.
  bool Fits(const Box& wanted) const;
  void ReadCorners() { raster->ReadCorners(); }

private:
  int BytesPerNode() const;
  void RequireMemory(const Box& wanted) const;
  void Place(const Box& wanted, vtkDataSet* output) const;
  void AddFieldData(vtkDataSet* output) const;

  std::unique_ptr<Raster> raster;
  std::vector<std::unique_ptr<Raster>> extras;
  /// The times of all the arrays.
  TimeAxis time;
  int step;
  Lattice lattice;
  Placement placement;
  Position spacing{};
  std::array<double, 9> direction{};
  std::string wkt;
  std::string projection;
};

} // namespace hillshade::io
