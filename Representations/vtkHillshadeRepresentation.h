#ifndef vtkHillshadeRepresentation_h
#define vtkHillshadeRepresentation_h

#include "vtkHillshadeRepresentationsModule.h"

#include <vtkPVDataRepresentation.h>

#include <memory>
#include <string>

class vtkDoubleArray;
class vtkMatrix4x4;
class vtkScalarsToColors;
class vtkTexture;
namespace hillshade {
struct Scene;
}

/// Draws terrain as unlit shaded relief: grids as view-dependent tiles, meshes and clouds at a
/// level of detail. The data stays where it is, so against a server it renders remotely.
class VTKHILLSHADEREPRESENTATIONS_EXPORT vtkHillshadeRepresentation
    : public vtkPVDataRepresentation {
public:
  static vtkHillshadeRepresentation* New();
  vtkTypeMacro(vtkHillshadeRepresentation, vtkPVDataRepresentation);
  void PrintSelf(ostream& stream, vtkIndent indent) override;

  /// Shades while drawing, instead of showing the array `hillshade`.
  void SetLive(bool live);
  /// A hillshade::Geometry.
  void SetGeometry(int geometry);
  /// The client applies these two to the view; here they only go into InUse.
  vtkSetMacro(CorrectAspect, bool);
  vtkSetMacro(SectionExaggeration, double);
  /// A hillshade::MapAxes, as text.
  const char* GetMapAxes();
  int GetIsSection();

  /// These are as in vtkHillshadeAlgorithm and vtkHillshadeLayer.
  void SetElevation(int, int, int, int association, const char* name);
  void SetColorArray(int, int, int, int association, const char* name);
  void SetSetting(const char* name, double value);
  void SetSetting(const char* name, double x, double y, double z);
  void AddToSetting(const char* name, double value);
  void ClearSetting(const char* name);
  void SetTextSetting(const char* name, const char* text);
  void Summarize();
  const char* GetDataSummary() { return this->DataSummary.c_str(); }
  const char* GetInUse();
  const double* GetSunInUse() VTK_SIZEHINT(2);
  const double* GetSunLocationInUse() VTK_SIZEHINT(2);
  vtkDoubleArray* GetColorQuantiles();
  const char* GetLayerCoordinate() { return this->LayerCoordinate.c_str(); }
  vtkGetVector2Macro(LayerRange, int);
  vtkGetVector2Macro(FittedRange, double);

  void SetLookupTable(vtkScalarsToColors* map);
  void SetTerrainColorArray(int, int, int, int association, const char* name);
  void SetTerrainColorMap(vtkScalarsToColors* map);
  void SetTexture(vtkTexture* texture);
  void SetRepeatTextures(bool repeat);
  void SetInterpolateTextures(bool interpolate);
  void SetFlipTextures(bool flip);
  void SetSolidColor(double red, double green, double blue);
  void SetOpacity(double opacity);
  void SetPointSize(double size);
  void SetFillGaps(bool fill);
  void SetEdges(bool edges);
  void SetEdgeColor(double red, double green, double blue);
  void SetLineWidth(double width);
  void SetContourLines(double interval);
  void SetContourColor(double red, double green, double blue);
  void SetContourWidth(double width);
  void SetContourLabels(bool labels);
  void SetBase(bool walls);
  void SetBaseColor(double red, double green, double blue);
  void SetSky(bool sky);
  void SetPickable(int pickable);
  void SetPosition(double x, double y, double z);
  void SetScale(double x, double y, double z);
  void SetOrientation(double x, double y, double z);
  void SetOrigin(double x, double y, double z);
  void SetUserTransform(const double matrix[16]);

#ifndef __VTK_WRAP__
  /// For displays that follow this one. The scene is null before the first update, and on a client.
  const hillshade::Scene* GetScene() const;
  /// The value of the property HillshadeGeometry.
  int GetGeometry() const;
  double GetExaggeration() const;
  vtkMatrix4x4* GetTransform() const;
#endif

  void SetVisibility(bool visible) override;
  vtkDataObject* GetRenderedDataObject(int port) override;
  int ProcessViewRequest(vtkInformationRequestKey* request, vtkInformation* inInfo,
                         vtkInformation* outInfo) override;

  vtkHillshadeRepresentation(const vtkHillshadeRepresentation&) = delete;
  void operator=(const vtkHillshadeRepresentation&) = delete;

protected:
  vtkHillshadeRepresentation();
  ~vtkHillshadeRepresentation() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  bool AddToView(vtkView* view) override;
  bool RemoveFromView(vtkView* view) override;

private:
  void UpdateGeometry(vtkInformation* viewInfo);
  void Report(const std::string& fault);

  struct Internals;
  std::unique_ptr<Internals> Internal;
  bool CorrectAspect = false;
  double SectionExaggeration = 0;
  std::string Axes;
  int LayerRange[2] = {0, 0};
  double FittedRange[2] = {1, 0};
  std::string DataSummary;
  std::string InUse;
  std::string LayerCoordinate;
};

#endif
