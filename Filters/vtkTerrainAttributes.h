#ifndef vtkTerrainAttributes_h
#define vtkTerrainAttributes_h

#include "vtkTerrainFilter.h"

namespace hillshade {
class MeasureCache;
}

/// Adds measures of the ground's shape to a grid or a surface, as float point arrays.
class VTKHILLSHADEFILTERS_EXPORT vtkTerrainAttributes : public vtkTerrainFilter {
public:
  static vtkTerrainAttributes* New();
  vtkTypeMacro(vtkTerrainAttributes, vtkTerrainFilter);

protected:
  vtkTerrainAttributes();

#ifndef __VTK_WRAP__
  hillshade::Range Halo(hillshade::HeightSource& source) override;
  PartFiller PrepareParts(const hillshade::ColoredTerrain& subject) override;

private:
  std::shared_ptr<hillshade::MeasureCache> Cache;
#endif
};

#endif
