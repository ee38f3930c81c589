#ifndef vtkTerrainTextureCoordinates_h
#define vtkTerrainTextureCoordinates_h

#include "vtkTerrainFilter.h"

/// Gives a grid or a surface texture coordinates made of its height, slope and aspect.
class VTKHILLSHADEFILTERS_EXPORT vtkTerrainTextureCoordinates : public vtkTerrainFilter {
public:
  static vtkTerrainTextureCoordinates* New();
  vtkTypeMacro(vtkTerrainTextureCoordinates, vtkTerrainFilter);

protected:
  vtkTerrainTextureCoordinates();

#ifndef __VTK_WRAP__
  PartFiller PrepareParts(const hillshade::ColoredTerrain& subject) override;
#endif
};

#endif
