#ifndef vtkTerrainFilter_h
#define vtkTerrainFilter_h

#include "vtkHillshadeAlgorithm.h"

#include <functional>

namespace hillshade {
class Terrain;
struct Part;
} // namespace hillshade

/// A filter that passes a grid, a mesh or a composite on, with more point arrays.
class VTKHILLSHADEFILTERS_EXPORT vtkTerrainFilter : public vtkHillshadeAlgorithm {
public:
  vtkTypeMacro(vtkTerrainFilter, vtkHillshadeAlgorithm);

protected:
  int FillInputPortInformation(int, vtkInformation*) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  bool Shade(vtkDataObject* output) override;

#ifndef __VTK_WRAP__
  /// Adds the arrays to a part's output, without communicating. Returns false if the user aborted.
  using PartFiller =
      std::function<bool(const hillshade::Part&, vtkDataSet*, const hillshade::Execution&)>;

  /// Settles what holds for the whole terrain. All ranks call it together.
  virtual PartFiller PrepareParts(const hillshade::Terrain& terrain) = 0;
#endif
};

#endif
