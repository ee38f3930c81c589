#ifndef vtkHillshade_h
#define vtkHillshade_h

#include "vtkTerrainFilter.h"

/// Adds shaded relief to a grid or a surface, as the RGBA point array `hillshade`. A mesh that is
/// coloured by a cell field gets a cell array of that name too. Input port 1 takes a drape.
class VTKHILLSHADEFILTERS_EXPORT vtkHillshade : public vtkTerrainFilter {
public:
  static vtkHillshade* New();
  vtkTypeMacro(vtkHillshade, vtkTerrainFilter);

protected:
  vtkHillshade();

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

#ifndef __VTK_WRAP__
  hillshade::Range Halo(hillshade::HeightSource& source) override;
  PartFiller PrepareParts(const hillshade::ColoredTerrain& subject) override;
#endif
};

#endif
