#ifndef vtkTerrainTextureCoordinates_h
#define vtkTerrainTextureCoordinates_h

#include "vtkTerrainFilter.h"

/// Gives a grid or a surface texture coordinates made of its height, slope and aspect.
class VTKHILLSHADEFILTERS_EXPORT vtkTerrainTextureCoordinates : public vtkTerrainFilter {
public:
  static vtkTerrainTextureCoordinates* New();
  vtkTypeMacro(vtkTerrainTextureCoordinates, vtkTerrainFilter);

  /// A hillshade::TextureMode.
  vtkSetClampMacro(Mode, int, 0, 3);
  vtkSetVector2Macro(HeightRange, double);
  vtkSetVector2Macro(SlopeRange, double);
  vtkSetMacro(Steps, int);
  vtkSetVector2Macro(EllipsoidRadii, double);

protected:
#ifndef __VTK_WRAP__
  PartFiller PrepareParts(const hillshade::Terrain& terrain) override;
#endif

private:
  int Mode = 0;
  double HeightRange[2] = {0, 0};
  double SlopeRange[2] = {0, 90};
  int Steps = 0;
  double EllipsoidRadii[2] = {0, 0};
};

#endif
