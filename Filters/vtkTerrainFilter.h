#ifndef vtkTerrainFilter_h
#define vtkTerrainFilter_h

#include "vtkHillshadeAlgorithm.h"

#include <functional>

namespace hillshade {
class HeightSource;
struct ColoredTerrain;
struct Part;
struct Range;
} // namespace hillshade

/// A filter that passes a grid, a mesh or a composite on, with more point arrays. Any part
/// of the output that is asked for is the same as in the whole.
class VTKHILLSHADEFILTERS_EXPORT vtkTerrainFilter : public vtkHillshadeAlgorithm {
public:
  vtkTypeMacro(vtkTerrainFilter, vtkHillshadeAlgorithm);

  bool CanStream() override;

protected:
  vtkTerrainFilter();

  int FillInputPortInformation(int, vtkInformation*) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  bool Shade(vtkDataObject* output) override;

#ifndef __VTK_WRAP__
  hillshade::DataSummary Examine() override;

  /// Adds the arrays to a part's output, without communicating. Returns false if the user aborted.
  using PartFiller =
      std::function<bool(const hillshade::Part&, vtkDataSet*, const hillshade::Execution&)>;

  /// Does the work that spans all parts. All ranks call it together; null if the user aborted.
  virtual PartFiller PrepareParts(const hillshade::ColoredTerrain& subject) = 0;

  /// The rows that a node of the output depends on, counted from its own; see Measure.
  virtual hillshade::Range Halo(hillshade::HeightSource& source);
#endif

private:
  bool InputComesInStrips();
#ifndef __VTK_WRAP__
  void RequestStrip(const hillshade::Range& rows);
#endif

  /// A fault found before the input was updated, which the update reports.
  std::string Fault;
};

#endif
