#ifndef vtkHillshadeLayer_h
#define vtkHillshadeLayer_h

#include "vtkHillshadeAlgorithm.h"

namespace hillshade {
struct ColoredTerrain;
struct Light;
struct Window;
} // namespace hillshade

/// One layer of a cube, or of a grid that changes with time, as a flat shaded image of bounded
/// size. Only that layer is asked of the input. Each rank reads and shades a piece of it.
class VTKHILLSHADEFILTERS_EXPORT vtkHillshadeLayer : public vtkHillshadeAlgorithm {
public:
  static vtkHillshadeLayer* New();
  vtkTypeMacro(vtkHillshadeLayer, vtkHillshadeAlgorithm);

  vtkGetVector2Macro(LayerRange, int);
  const char* GetLayerCoordinate() { return this->LayerCoordinate.c_str(); }
  /// The range that the colours were spread over; reversed unless each layer is fitted.
  vtkGetVector2Macro(FittedRange, double);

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
  hillshade::DataSummary Examine() override;

  /// Adds the arrays to `image`, which has a point for each pixel of `window`.
  bool Bake(const hillshade::ColoredTerrain& subject, const hillshade::Light& light,
            const hillshade::Window& window, vtkDataSet* image);
#endif

  int LayerRange[2] = {0, 0};
  double FittedRange[2] = {1, 0};
  std::string LayerCoordinate;
  /// A fault found before the input was updated, which the update reports.
  std::string Fault;
};

#endif
