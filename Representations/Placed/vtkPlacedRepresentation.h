#ifndef vtkPlacedRepresentation_h
#define vtkPlacedRepresentation_h

#include "vtkHillshadeRepresentationsModule.h"

#include <vtkPVDataRepresentation.h>

#include <memory>

class vtkScalarsToColors;

/// Draws the output of Place On Terrain or Terrain Profile where the view draws its terrain. The
/// data stays where it is, so against a server it renders remotely.
class VTKHILLSHADEREPRESENTATIONS_EXPORT vtkPlacedRepresentation : public vtkPVDataRepresentation {
public:
  static vtkPlacedRepresentation* New();
  vtkTypeMacro(vtkPlacedRepresentation, vtkPVDataRepresentation);

  void SetColorArray(int, int, int, int association, const char* name);
  void SetLookupTable(vtkScalarsToColors* map);
  void SetMapScalars(bool maps);
  void SetSolidColor(double red, double green, double blue);
  void SetOpacity(double opacity);
  void SetFillOpacity(double opacity);
  void SetLineWidth(double width);
  void SetPointSize(double size);
  void SetMarker(int shape);
  void SetShowLabels(bool show);
  void SetLabelArray(const char* name);
  void SetLabelColor(double red, double green, double blue);
  void SetLabelFontFamily(int family);
  void SetLabelFontFile(const char* path);
  void SetLabelFontSize(int size);
  void SetLabelBold(bool bold);
  void SetLabelItalic(bool italic);

  void SetVisibility(bool visible) override;
  int ProcessViewRequest(vtkInformationRequestKey* request, vtkInformation* inInfo,
                         vtkInformation* outInfo) override;

  vtkPlacedRepresentation(const vtkPlacedRepresentation&) = delete;
  void operator=(const vtkPlacedRepresentation&) = delete;

protected:
  vtkPlacedRepresentation();
  ~vtkPlacedRepresentation() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  bool AddToView(vtkView* view) override;
  bool RemoveFromView(vtkView* view) override;

private:
  void Follow(vtkInformation* viewInfo);

  struct Internals;
  std::unique_ptr<Internals> Internal;
};

#endif
