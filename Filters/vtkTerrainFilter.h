#ifndef vtkTerrainFilter_h
#define vtkTerrainFilter_h

#include "vtkHillshadeAlgorithm.h"

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

namespace hillshade {
class StreamedStatistics;
class Strips;
struct ColoredTerrain;
struct Part;
} // namespace hillshade

/// A filter that passes a grid, a mesh or a composite on, with more point arrays. Any part
/// of the output that is asked for is the same as in the whole.
class VTKHILLSHADEFILTERS_EXPORT vtkTerrainFilter : public vtkHillshadeAlgorithm {
public:
  vtkTypeMacro(vtkTerrainFilter, vtkHillshadeAlgorithm);

  /// Whether the input is an image that is too large to hold, and that can be taken in strips.
  bool CanStream();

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

  /// Settles what holds for the whole terrain. All ranks call it together.
  virtual PartFiller PrepareParts(const hillshade::ColoredTerrain& subject) = 0;

  /// How many rows before and after its own a row of the output depends on. This is also the
  /// time to ask the overview for anything that takes a pass over the input.
  virtual std::array<std::int64_t, 2> RowsNeeded(hillshade::StreamedStatistics& whole);
#endif

private:
#ifndef __VTK_WRAP__
  /// Nothing if the input must be taken whole.
  std::optional<hillshade::Strips> InputStrips();
  /// Brings the overview of the input up to date; it stays null for an image taken as a mesh.
  void Survey(const hillshade::Strips& strips);
  void RequestStrip(const hillshade::Strips& strips, const int* wanted);

  /// Of the whole grid, while the input is one strip of it.
  std::shared_ptr<hillshade::StreamedStatistics> Whole;
  /// The first and the last row of the output, while it is a strip.
  std::optional<std::array<std::int64_t, 2>> Rows;
#endif
  /// A fault found before the input was updated, which the update reports.
  std::string Fault;
};

#endif
