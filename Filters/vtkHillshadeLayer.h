#ifndef vtkHillshadeLayer_h
#define vtkHillshadeLayer_h

#include "vtkHillshadeAlgorithm.h"

class vtkStructuredGrid;

namespace hillshade {
class Lighting;
struct ColoredTerrain;
struct Light;
struct Window;
} // namespace hillshade

/// One layer of a cube, or of a grid that changes with time, as a flat shaded image of bounded
/// size. Only that layer is asked of the input. Each rank reads and shades a piece of it. The layer
/// of a curvilinear grid keeps its nodes, and is a curvilinear grid too.
class VTKHILLSHADEFILTERS_EXPORT vtkHillshadeLayer : public vtkHillshadeAlgorithm {
public:
  static vtkHillshadeLayer* New();
  vtkTypeMacro(vtkHillshadeLayer, vtkHillshadeAlgorithm);

  vtkGetVector2Macro(LayerRange, int);
  const char* GetLayerCoordinate() { return this->LayerCoordinate.c_str(); }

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
  bool ShadeCurved(const hillshade::ColoredTerrain& subject, const hillshade::Lighting& lighting,
                   vtkStructuredGrid* output);
#endif

  int LayerRange[2] = {0, 0};
  std::string LayerCoordinate;
  /// A fault found before the input was updated, which the update reports.
  std::string Fault;
};

#endif
