#ifndef vtkHillshadeAlgorithm_h
#define vtkHillshadeAlgorithm_h

#include "vtkHillshadeFiltersModule.h"

#include <vtkPassInputTypeAlgorithm.h>
#include <vtkSmartPointer.h>

#include <memory>
#include <string>
#include <vector>

class vtkDataSet;
class vtkDoubleArray;
class vtkScalarsToColors;

namespace hillshade {
enum class Accepts;
class Shading;
struct DataSummary;
struct Canvas;
struct ColoredTerrain;
struct Execution;
struct Light;
struct Part;
} // namespace hillshade

/// The base of every filter. A fault on one rank, here or upstream, empties the output on all.
class VTKHILLSHADEFILTERS_EXPORT vtkHillshadeAlgorithm : public vtkPassInputTypeAlgorithm {
public:
  vtkTypeMacro(vtkHillshadeAlgorithm, vtkPassInputTypeAlgorithm);

  void PrintSelf(ostream& stream, vtkIndent indent) override;

  /// These take the five elements of ParaView's array selections; the first three are unused.
  void SetElevation(int, int, int, int association, const char* name);
  void SetColorArray(int, int, int, int association, const char* name);
  const char* GetElevation();
  const char* GetColorArray();

  /// By the public names in Settings.json, such as "SunAzimuth". Any other name is an error.
  void SetSetting(const char* name, double value) { this->SetNumbers(name, {value}); }
  void SetSetting(const char* name, double x, double y) { this->SetNumbers(name, {x, y}); }
  void SetSetting(const char* name, double x, double y, double z) {
    this->SetNumbers(name, {x, y, z});
  }
  void ClearSetting(const char* name) { this->SetNumbers(name, {}); }
  void AddToSetting(const char* name, double value);
  std::vector<double> GetSetting(const char* name);
  void SetTextSetting(const char* name, const char* text);
  std::string GetTextSetting(const char* name);

  void SetColorMap(vtkScalarsToColors* map);
  vtkScalarsToColors* GetColorMap();
  /// For the colour array, while it shows under a drape that has the other map.
  void SetTerrainColorMap(vtkScalarsToColors* map);
  vtkSetMacro(GenerateShade, bool);
  vtkGetMacro(GenerateShade, bool);

  /// In words, what the last update chose for the settings that are Auto.
  virtual const char* GetInUse();
  const double* GetSunInUse() VTK_SIZEHINT(2);
  const double* GetSunLocationInUse() VTK_SIZEHINT(2);

  /// The range that the colours were spread over; reversed unless each layer is fitted.
  const double* GetFittedRange() VTK_SIZEHINT(2);

  /// What the last update equalised the colours by; empty if it did not.
  vtkDoubleArray* GetColorQuantiles();

  /// Examines the input on all ranks; GetDataSummary then gives a hillshade::DataSummary as text.
  void Summarize();
  const char* GetDataSummary() { return this->SummaryText.c_str(); }

  /// Whether the input is an image that is too large to hold, and will be taken in strips.
  virtual bool CanStream() { return false; }

  vtkMTimeType GetMTime() override;

  vtkHillshadeAlgorithm(const vtkHillshadeAlgorithm&) = delete;
  void operator=(const vtkHillshadeAlgorithm&) = delete;

protected:
#ifndef __VTK_WRAP__
  explicit vtkHillshadeAlgorithm(hillshade::Accepts accepts);
#endif
  ~vtkHillshadeAlgorithm() override;

  vtkExecutive* CreateDefaultExecutive() override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  /// Fills the output, or throws. Returns false if the user aborted.
  virtual bool Shade(vtkDataObject* output) = 0;

#ifndef __VTK_WRAP__
  /// For Summarize. It may throw; the next update then reports the fault.
  virtual hillshade::DataSummary Examine() = 0;

  /// Adds an array with a tuple per point of `output`, in the last update's memory if possible.
  void* AddArray(vtkDataSet* output, const char* name, int dataType, int components);
  hillshade::Canvas AddCanvas(vtkDataSet* output);
  /// If a part's nodes are centres of cells that a display must draw whole, notes those in `output`
  /// and returns true.
  bool KeepCells(const hillshade::Part& part, vtkDataSet* output);
  /// Adds a part's colours to `output`, which has its nodes, with what a display needs to keep each
  /// cell its own colour. Returns false if aborted.
  bool BakePart(const hillshade::ColoredTerrain& subject, const hillshade::Part& part,
                const hillshade::Light& light, vtkDataSet* output,
                const hillshade::Execution& execution);

  /// Gives `output` the input's structure, with `datasets` in place of the input's where not null.
  void Assemble(const std::vector<vtkSmartPointer<vtkDataSet>>& datasets, vtkDataObject* output);

  /// Threads, progress and abort for work that is the fractions `from` to `to` of the whole.
  hillshade::Execution ExecutionFor(double from, double to);

  std::unique_ptr<hillshade::Shading> Shading;
#endif

private:
  void SetNumbers(const char* name, const std::vector<double>& values);

  struct Memory;
  std::unique_ptr<Memory> Recycled;
  bool GenerateShade = false;
  std::string SummaryText;
};

#endif
