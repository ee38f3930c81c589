#ifndef vtkHillshade_h
#define vtkHillshade_h

#include "vtkTerrainFilter.h"

/// Adds shaded relief to a grid or a surface, as the RGBA point array `hillshade`.
class VTKHILLSHADEFILTERS_EXPORT vtkHillshade : public vtkTerrainFilter {
public:
  static vtkHillshade* New();
  vtkTypeMacro(vtkHillshade, vtkTerrainFilter);

protected:
#ifndef __VTK_WRAP__
  PartFiller PrepareParts(const hillshade::Terrain& terrain) override;
#endif
};

#endif
