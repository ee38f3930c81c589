#pragma once

#include "HillshadeIOModule.h"

#include <vtkWriter.h>

#include <string>

/// Writes one array of a flat, evenly spaced grid, or of blocks on one such lattice, as a GeoTIFF.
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

  std::string FileName;
  std::string ArrayName;
  int Compression = 1;
};
