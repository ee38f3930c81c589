#ifndef vtkHillshade_h
#define vtkHillshade_h

#include "vtkHillshadeAlgorithm.h"

/// Adds the RGBA point array `hillshade` to a grid, a surface or a composite of them. A structured
/// grid with cell-centred heights comes out as the grid of its cell centres.
class VTKHILLSHADEFILTERS_EXPORT vtkHillshade : public vtkHillshadeAlgorithm {
public:
  static vtkHillshade* New();
  vtkTypeMacro(vtkHillshade, vtkHillshadeAlgorithm);

protected:
  vtkHillshade() = default;

  int FillInputPortInformation(int, vtkInformation*) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  bool Shade(vtkDataObject* output) override;
};

#endif
