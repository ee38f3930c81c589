#pragma once

#include "HillshadeIOModule.h"

#include <vtkWriter.h>

#include <optional>
#include <string>

/// Writes one array of a flat grid or a surface as a GeoTIFF.
/// Under MPI, every rank must call Write(): each makes the tiles of its piece, and the first writes
/// them. On one rank, a large image is taken a strip at a time.
class HILLSHADEIO_EXPORT vtkGeoTIFFWriter : public vtkWriter {
public:
  static vtkGeoTIFFWriter* New();
  vtkTypeMacro(vtkGeoTIFFWriter, vtkWriter);
  void PrintSelf(ostream& stream, vtkIndent indent) override;

  vtkSetStdStringFromCharMacro(FileName);
  vtkGetCharFromStdStringMacro(FileName);

  /// A point or cell array. "(default)" stands for hillshade, else the active scalars.
  vtkSetStdStringFromCharMacro(ArrayName);
  vtkGetCharFromStdStringMacro(ArrayName);

  /// 0 for none, 1 for deflate.
  vtkSetMacro(Compression, int);
  vtkGetMacro(Compression, int);

  /// Adds overviews, and lays the file out as a cloud-optimised GeoTIFF.
  vtkSetMacro(Overviews, bool);
  vtkGetMacro(Overviews, bool);

  /// 8 or 16 writes numbers as levels of grey, and makes shade the default array. 0 is off.
  vtkSetMacro(GreyBits, int);
  vtkGetMacro(GreyBits, int);
  /// The numbers for black and white. 0 and 0 stand for 0 and 1, with nothing beyond them.
  vtkSetVector2Macro(GreyRange, double);
  vtkGetVector2Macro(GreyRange, double);

  /// Draws the input's faces on a new lattice. A CellSize other than 0 does so too.
  vtkSetMacro(Resample, bool);
  vtkGetMacro(Resample, bool);
  vtkSetMacro(CellSize, double);
  vtkGetMacro(CellSize, double);

  /// Writes a file for each time step: name_0000.tif and so on.
  vtkSetMacro(WriteTimeSteps, bool);
  vtkGetMacro(WriteTimeSteps, bool);

  int Write() override;
  vtkTypeBool ProcessRequest(vtkInformation*, vtkInformationVector**,
                             vtkInformationVector*) override;

protected:
  vtkGeoTIFFWriter();

  vtkExecutive* CreateDefaultExecutive() override;
  int FillInputPortInformation(int port, vtkInformation* information) override;
  void WriteData() override;

private:
  vtkGeoTIFFWriter(const vtkGeoTIFFWriter&) = delete;
  void operator=(const vtkGeoTIFFWriter&) = delete;

  bool TakesStrips();

  std::string FileName;
  std::string ArrayName;
  int Compression = 1;
  bool Overviews = false;
  int GreyBits = 0;
  double GreyRange[2] = {0, 0};
  bool Resample = false;
  double CellSize = 0;
  bool WriteTimeSteps = false;

  /// The file that is being written, and its time if it is one of a series.
  std::string Path;
  std::optional<double> Time;
  bool Written = false;
};
