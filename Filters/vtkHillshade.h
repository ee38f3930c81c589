#ifndef vtkHillshade_h
#define vtkHillshade_h

#include "vtkTerrainFilter.h"

/// Adds shaded relief to a grid or a surface, as the RGBA point array `hillshade`.
class VTKHILLSHADEFILTERS_EXPORT vtkHillshade : public vtkTerrainFilter {
public:
  static vtkHillshade* New();
  vtkTypeMacro(vtkHillshade, vtkTerrainFilter);

  /// Empty for the active scalars. The drape itself is input port 1.
  void SetDrapeArray(const char* name);

protected:
  vtkHillshade();

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

#ifndef __VTK_WRAP__
  std::array<std::int64_t, 2> RowsNeeded(hillshade::Overview& whole) override;
  PartFiller PrepareParts(const hillshade::Terrain& terrain) override;
#endif
};

#endif
