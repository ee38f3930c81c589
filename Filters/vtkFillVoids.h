#ifndef vtkFillVoids_h
#define vtkFillVoids_h

#include "vtkTerrainFilter.h"

/// Fills the small holes in a grid's heights from their rims, and adds the point array `filled`.
class VTKHILLSHADEFILTERS_EXPORT vtkFillVoids : public vtkTerrainFilter {
public:
  static vtkFillVoids* New();
  vtkTypeMacro(vtkFillVoids, vtkTerrainFilter);

  void PrintSelf(ostream& stream, vtkIndent indent) override;

  /// The most columns, and the most rows, that a hole may span.
  vtkSetMacro(MaxSize, int);
  vtkGetMacro(MaxSize, int);

  /// Passes of a 3x3 mean over the new heights.
  vtkSetMacro(Smoothing, int);
  vtkGetMacro(Smoothing, int);

protected:
  vtkFillVoids() = default;

#ifndef __VTK_WRAP__
  hillshade::Range Halo(hillshade::HeightSource& source) override;
  PartFiller PrepareParts(const hillshade::ColoredTerrain& subject) override;
#endif

private:
  int MaxSize = 100;
  int Smoothing = 0;
};

#endif
