#ifndef vtkTerrainAttributes_h
#define vtkTerrainAttributes_h

#include "vtkTerrainFilter.h"

/// Adds measures of the ground's shape to a grid or a surface, as float point arrays.
class VTKHILLSHADEFILTERS_EXPORT vtkTerrainAttributes : public vtkTerrainFilter {
public:
  static vtkTerrainAttributes* New();
  vtkTypeMacro(vtkTerrainAttributes, vtkTerrainFilter);

  vtkSetMacro(Slope, bool);
  vtkSetMacro(Aspect, bool);

protected:
#ifndef __VTK_WRAP__
  PartFiller PrepareParts(const hillshade::Terrain& terrain) override;
#endif

private:
  bool Slope = true;
  bool Aspect = true;
};

#endif
