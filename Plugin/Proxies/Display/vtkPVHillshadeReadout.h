#ifndef vtkPVHillshadeReadout_h
#define vtkPVHillshadeReadout_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkPVInformation.h>

#include <string>

class vtkSMProxy;

/// Asks the server what a Hillshade display's input holds at one node. Unlike an extracted
/// selection, this takes the same time for any size of grid, and reads no other layer of a cube.
class VTKHILLSHADEPROXIES_EXPORT vtkPVHillshadeReadout : public vtkPVInformation {
public:
  static vtkPVHillshadeReadout* New();
  vtkTypeMacro(vtkPVHillshadeReadout, vtkPVInformation);

  /// Whether the display's nodes are cells, which a selection must then pick.
  static bool NodesAreCells(vtkSMProxy* display);

  /// A line with the position, and one for the heights and the colours each, with their units.
  /// The arguments are as a selection gives them.
  static std::string Describe(vtkSMProxy* display, int rank, unsigned int block, vtkIdType node);

  /// The unit of an array of the display's data or of its drape; empty if it is not known.
  static std::string UnitOfArray(vtkSMProxy* display, const std::string& array);

  void CopyFromObject(vtkObject* representation) override;
  void AddInformation(vtkPVInformation* other) override;
  void CopyToStream(vtkClientServerStream* stream) override;
  void CopyFromStream(const vtkClientServerStream* stream) override;
  void CopyParametersToStream(vtkMultiProcessStream& stream) override;
  void CopyParametersFromStream(vtkMultiProcessStream& stream) override;

protected:
  vtkPVHillshadeReadout() = default;

private:
  std::string Ask(vtkSMProxy* display);

  int Rank = 0;
  unsigned int Block = 0;
  /// Negative to ask for the unit of the colours alone.
  vtkTypeInt64 Node = -1;
  bool OnCells = false;
  int Axis = 2;
  std::string Elevation;
  std::string Colors;
  std::string HeightUnit;
  std::string Answer;
};

#endif
