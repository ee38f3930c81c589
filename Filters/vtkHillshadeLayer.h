#ifndef vtkHillshadeLayer_h
#define vtkHillshadeLayer_h

#include "vtkHillshadeAlgorithm.h"

#include <vector>

namespace hillshade {
class Terrain;
struct Light;
struct Window;
} // namespace hillshade

/// One layer of a cube, or of a grid that changes with time, as a flat shaded image of bounded
/// size. Only that layer is asked of the input. Each rank reads and shades a piece of it.
class VTKHILLSHADEFILTERS_EXPORT vtkHillshadeLayer : public vtkHillshadeAlgorithm {
public:
  static vtkHillshadeLayer* New();
  vtkTypeMacro(vtkHillshadeLayer, vtkHillshadeAlgorithm);

  void SetLayer(int layer);
  void SetAxis(int axis);
  /// 0 fits contrast and colours to the cube, 1 to each layer.
  void SetFit(int fit);
  vtkSetMacro(MaxPixels, int);
  void AddRegionBound(double bound);
  void ClearRegion();

  vtkGetVector2Macro(LayerRange, int);
  const char* GetLayerCoordinate() { return this->LayerCoordinate.c_str(); }
  /// The range that the colours were spread over; reversed unless each layer is fitted.
  vtkGetVector2Macro(FittedRange, double);

  void Assess() override;

protected:
  vtkHillshadeLayer();

  int FillInputPortInformation(int, vtkInformation*) override;
  int FillOutputPortInformation(int, vtkInformation*) override;
  int RequestDataObject(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  bool Shade(vtkDataObject* output) override;

private:
  void RequestOwnPiece();
#ifndef __VTK_WRAP__
  /// Adds the arrays to `image`, which has a point for each pixel of `window`.
  bool Bake(const hillshade::Terrain& terrain, const hillshade::Light& light,
            const hillshade::Window& window, vtkDataSet* image);
#endif

  int MaxPixels = 1500000;
  std::vector<double> Region;
  int LayerRange[2] = {0, 0};
  double FittedRange[2] = {1, 0};
  std::string LayerCoordinate;
  /// A fault found before the input was updated, which the update reports.
  std::string Fault;
};

#endif
