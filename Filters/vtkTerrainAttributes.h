#ifndef vtkTerrainAttributes_h
#define vtkTerrainAttributes_h

#include "vtkTerrainFilter.h"

/// Adds measures of the ground's shape to a grid or a surface, as float point arrays.
class VTKHILLSHADEFILTERS_EXPORT vtkTerrainAttributes : public vtkTerrainFilter {
public:
  static vtkTerrainAttributes* New();
  vtkTypeMacro(vtkTerrainAttributes, vtkTerrainFilter);

protected:
#ifndef __VTK_WRAP__
  std::array<std::int64_t, 2> RowsNeeded(hillshade::StreamedStatistics& whole) override;
  PartFiller PrepareParts(const hillshade::ColoredTerrain& subject) override;
#endif
};

#endif
