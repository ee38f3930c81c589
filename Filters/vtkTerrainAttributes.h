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
  vtkSetMacro(SkyView, bool);
  vtkSetMacro(Openness, bool);
  vtkSetMacro(Directions, int);
  vtkSetMacro(SearchRadius, double);

protected:
#ifndef __VTK_WRAP__
  std::array<std::int64_t, 2> RowsNeeded(hillshade::Overview& whole) override;
  PartFiller PrepareParts(const hillshade::Terrain& terrain) override;
#endif

private:
  bool Slope = true;
  bool Aspect = true;
  bool SkyView = true;
  bool Openness = true;
  int Directions = 16;
  double SearchRadius = 10;
};

#endif
