#ifndef vtkHillshadeAlgorithm_h
#define vtkHillshadeAlgorithm_h

#include "vtkHillshadeFiltersModule.h"

#include <vtkPassInputTypeAlgorithm.h>

#include <memory>
#include <string>

class vtkDataSet;
class vtkDoubleArray;
class vtkScalarsToColors;

namespace hillshade {
class Shading;
struct Canvas;
struct Execution;
} // namespace hillshade

/// The base of every filter. A fault on one rank, here or upstream, empties the output on all.
class VTKHILLSHADEFILTERS_EXPORT vtkHillshadeAlgorithm : public vtkPassInputTypeAlgorithm {
public:
  vtkTypeMacro(vtkHillshadeAlgorithm, vtkPassInputTypeAlgorithm);

  /// These take the five elements of ParaView's array selections; the first three are unused.
  void SetElevation(int, int, int, int association, const char* name);
  void SetColorArray(int, int, int, int association, const char* name);

  /// Sets a shading property by its public name, such as "SunAzimuth".
  void SetSetting(const char* name, double value);
  void SetSunTime(const char* time);
  void AddSunCoordinate(double degrees);
  void ClearSunLocation();
  void AddNoDataValue(double value);
  void ClearNoDataValues();
  void SetColorMap(vtkScalarsToColors* map);
  vtkSetMacro(GenerateShade, bool);

  /// In words, what the last update chose for the settings that are Auto.
  const char* GetInUse();
  double* GetSunInUse() VTK_SIZEHINT(2);
  double* GetSunLocationInUse() VTK_SIZEHINT(2);

  /// What the last update equalised the colours by; empty if it did not.
  vtkDoubleArray* GetColorQuantiles();

  /// Examines the input on all ranks; GetAssessment then gives a hillshade::Assessment as text.
  virtual void Assess();
  const char* GetAssessment() { return this->Assessment.c_str(); }

  vtkMTimeType GetMTime() override;

  vtkHillshadeAlgorithm(const vtkHillshadeAlgorithm&) = delete;
  void operator=(const vtkHillshadeAlgorithm&) = delete;

protected:
  vtkHillshadeAlgorithm();
  ~vtkHillshadeAlgorithm() override;

  vtkExecutive* CreateDefaultExecutive() override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  /// Fills the output, or throws. Returns false if the user aborted.
  virtual bool Shade(vtkDataObject* output) = 0;

#ifndef __VTK_WRAP__
  /// Adds an array with a tuple per point of `output`, in the last update's memory if possible.
  void* AddArray(vtkDataSet* output, const char* name, int dataType, int components);
  hillshade::Canvas AddCanvas(vtkDataSet* output);

  /// Threads, progress and abort for work that is the fractions `from` to `to` of the whole.
  hillshade::Execution ExecutionFor(double from, double to);

  std::unique_ptr<hillshade::Shading> Shading;
#endif

private:
  struct Memory;
  std::unique_ptr<Memory> Recycled;
  bool GenerateShade = false;
  std::string Assessment;
};

#endif
