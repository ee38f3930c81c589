#include "Bridge/Data/ReaderNotes.h"

#include "Bridge/Data/CfAttributes.h"
#include "Bridge/Pipeline/Upstream.h"

#include <vtkDemandDrivenPipeline.h>
#include <vtkMetaReader.h>
#include <vtkNetCDFReader.h>
#include <vtk_netcdf.h>

namespace hillshade {
namespace {

std::vector<double> Numbers(int file, int variable, const char* attribute) {
  std::size_t length = 0;
  nc_inq_attlen(file, variable, attribute, &length);
  std::vector<double> numbers(length);
  const bool read =
      length > 0 && nc_get_att_double(file, variable, attribute, numbers.data()) == NC_NOERR;
  return read ? numbers : std::vector<double>();
}

std::string Text(int file, int variable, const char* attribute) {
  std::size_t length = 0;
  nc_inq_attlen(file, variable, attribute, &length);
  std::vector<char> text(length + 1);
  nc_get_att_text(file, variable, attribute, text.data());
  return text.data();
}

ReaderNotes::Variable Describe(int file, int variable, bool withAxes) {
  ReaderNotes::Variable notes;
  const auto scale = Numbers(file, variable, "scale_factor");
  const auto offset = Numbers(file, variable, "add_offset");
  for (const char* attribute : {"_FillValue", "missing_value"}) {
    for (const double marker : Numbers(file, variable, attribute)) {
      // In two steps, as the reader unpacks: a fused operation could round differently.
      const volatile double scaled = marker * (scale.empty() ? 1 : scale[0]);
      notes.noData.push_back(scaled + (offset.empty() ? 0 : offset[0]));
    }
  }
  int count = 0;
  std::array<int, NC_MAX_VAR_DIMS> dimensions{};
  std::array<char, NC_MAX_NAME + 1> ownName{};
  std::array<char, NC_MAX_NAME + 1> columns{};
  nc_inq_var(file, variable, ownName.data(), nullptr, &count, dimensions.data(), nullptr);
  nc_inq_dimname(file, dimensions[std::max(0, count - 1)], columns.data());
  notes.isDepth = IsDepth(ownName.data(), columns.data(),
                          [&](const char* attribute) { return Text(file, variable, attribute); });
  for (int axis = 0; withAxes && axis < std::min(count, 3); ++axis) {
    std::array<char, NC_MAX_NAME + 1> name{};
    int coordinates = 0;
    nc_inq_dimname(file, dimensions[count - 1 - axis], name.data());
    if (nc_inq_varid(file, name.data(), &coordinates) == NC_NOERR) {
      notes.axisNames[axis] = name.data();
      notes.axisUnits[axis] = Text(file, coordinates, "units");
      notes.zPositive = axis == 2 ? Text(file, coordinates, "positive") : "";
    }
  }
  // Latitude along x, or time along z, is not what the rest of the plugin takes these to mean.
  if (notes.axisUnits[0].find("north") != std::string::npos) {
    notes.axisUnits[0].clear();
  }
  if (notes.axisUnits[2].find(" since ") != std::string::npos) {
    notes.axisNames[2] = notes.axisUnits[2] = "";
  }
  return notes;
}

} // namespace

std::shared_ptr<const ReaderNotes>
ReaderNotes::Above(vtkAlgorithm* consumer, const std::shared_ptr<const ReaderNotes>& known,
                   int port) {
  bool pointsAreTheReaders = true;
  vtkAlgorithm* source = ProducerOf(consumer, port);
  while (vtkAlgorithm* above = ProducerOf(source)) {
    pointsAreTheReaders = pointsAreTheReaders && HasTrait(source, Trait::KeepsPoints);
    source = above;
  }
  auto* series = vtkMetaReader::SafeDownCast(source);
  auto* reader = vtkNetCDFReader::SafeDownCast(series ? series->GetReader() : source);
  if (!reader || !reader->GetFileName()) {
    return nullptr;
  }
  const vtkMTimeType editTime =
      vtkDemandDrivenPipeline::SafeDownCast(consumer->GetInputExecutive(port, 0))
          ->GetPipelineMTime();
  if (known && known->editTime == editTime) {
    return known;
  }

  auto notes = std::make_shared<ReaderNotes>();
  notes->editTime = editTime;
  int file = 0;
  if (nc_open(reader->GetFileName(), NC_NOWRITE, &file) == NC_NOERR) {
    int count = 0;
    nc_inq_nvars(file, &count);
    for (int variable = 0; variable < count; ++variable) {
      std::array<char, NC_MAX_NAME + 1> name{};
      nc_inq_varname(file, variable, name.data());
      notes->variables[name.data()] = Describe(file, variable, pointsAreTheReaders);
    }
    nc_close(file);
  }
  return notes;
}

} // namespace hillshade
