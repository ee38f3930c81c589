#include "IO/Lists/FileList.h"

#include "Core/Geo/Georeference.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Lists/Footprints.h"
#include "IO/Lists/TileSets.h"
#include "IO/Lists/Timeline.h"
#include "IO/Raster/RasterFile.h"

#include <algorithm>
#include <map>

namespace hillshade::io {
namespace {

/// Opens the same variable in any file of the list.
struct Opener {
  std::unique_ptr<Raster> In(RasterFile& file, int samplingStep) const {
    if (encoding != Encoding::None) {
      return OpenEncoded(file, encoding, samplingStep);
    }
    const std::vector<std::string> names = file.Variables();
    // Bands have no names of their own, so the default of one format stands for that of another.
    const auto isBand = [](const std::string& name) {
      return name == HeightsName || name == "Band 1";
    };
    const bool standsIn = isDefault && std::count(names.begin(), names.end(), variable) == 0 &&
                          (isBand(variable) || isBand(names.front()));
    return file.Open(file.Choose(standsIn ? "" : variable), samplingStep);
  }

  std::unique_ptr<Raster> In(const std::string& file) const {
    return In(*OpenRasterFile(file, folders), 1);
  }

  std::shared_ptr<Folders> folders;
  Encoding encoding;
  std::string variable;
  bool isDefault;
};

/// What the values of `part` are multiplied by to be in the terms of `first`.
double FactorBetween(const RasterInfo& part, const RasterInfo& first) {
  const double ratio = MetersIn(part.unit) / MetersIn(first.unit);
  return (std::isnormal(ratio) ? ratio : 1) * (part.positiveDown == first.positiveDown ? 1 : -1);
}

void RequireAlike(const RasterInfo& part, const Part& first) {
  if ((part.channels > 1) != (first.info.channels > 1)) {
    throw Error(std::string(part.channels > 1 ? "it holds colours" : "it holds no colours") +
                ", unlike '" + first.file + "'.");
  }
  const Placement& own = part.placement;
  bool same = own.size[2] == first.info.placement.size[2];
  for (Index layer = 0; same && own.size[2] > 1 && layer < own.size[2]; ++layer) {
    const double level = first.info.placement.Coordinate(2, layer);
    same = std::abs(own.Coordinate(2, layer) - level) <= 1e-6 * std::abs(level);
  }
  if (!same) {
    throw Error("its layers are not those of '" + first.file + "'.");
  }
}

class FileList : public RasterFile {
public:
  FileList(std::vector<std::string> names, FilesAre meaning, Encoding code)
      : files(std::move(names)), filesAre(meaning), encoding(code),
        first(OnFile(files[0], [this] { return OpenRasterFile(files[0], folders); })) {}

  std::vector<std::string> Variables() const override { return first->Variables(); }

  std::unique_ptr<Raster> Open(const std::string& variable, int samplingStep) override {
    const GdalScope gdal;
    const Opener opener{folders, encoding, variable, variable == Variables().front()};
    if (files.size() == 1) {
      return opener.In(*first, samplingStep);
    }
    if (layouts.count(variable) == 0) {
      layouts.emplace(variable, LayOut(opener));
    }
    const auto& [parts, timeline, notes] = layouts.at(variable);
    std::unique_ptr<Raster> raster = JoinParts(parts, timeline.steps);
    raster->time = timeline.time;
    raster->step = samplingStep;
    raster->notes.insert(raster->notes.begin(), notes.begin(), notes.end());
    return raster;
  }

private:
  struct ListLayout {
    std::vector<Part> parts;
    Timeline timeline;
    std::vector<std::string> notes;
  };

  ListLayout LayOut(const Opener& opener) const {
    std::vector<Part> parts = Survey(opener);
    std::vector<std::string> notes = Harmonize(parts);
    NumberSystems(parts);
    JoinAtDateLine(parts);
    const Groups groups = GroupsOf(parts);
    const Timeline timeline = TimelineOf(parts, groups);
    const std::size_t steps = timeline.steps.size();
    notes.insert(notes.begin(),
                 std::to_string(files.size()) + " files are joined as " +
                     (groups.size() > 1 ? std::to_string(groups.size()) + " tiles" : "") +
                     (groups.size() > 1 && steps > 1 ? " in " : "") +
                     (steps > 1 ? std::to_string(steps) + " time steps" : "") + ".");
    notes.insert(notes.end(), timeline.notes.begin(), timeline.notes.end());
    return {std::move(parts), timeline, notes};
  }

  std::vector<Part> Survey(const Opener& opener) const {
    std::vector<Part> parts;
    parts.reserve(files.size());
    for (const std::string& file : files) {
      OnFile(file, [&] {
        const auto raster = parts.empty() ? opener.In(*first, 1) : opener.In(file);
        Part& part = parts.emplace_back();
        part.file = file;
        part.info = *raster;
        part.open = [opener, file] { return opener.In(file); };
        part.corners = FootprintOf(*raster);
        RequireAlike(part.info, parts[0]);
        // These would keep every file open.
        if (raster->curvilinear[0] && parts[0].info.curvilinear[0]) {
          part.info.curvilinear = parts[0].info.curvilinear;
        }
      });
    }
    return parts;
  }

  /// Brings all values into the unit and the direction of the first file.
  static std::vector<std::string> Harmonize(std::vector<Part>& parts) {
    std::size_t converted = 0;
    for (Part& part : parts) {
      if (const double factor = FactorBetween(part.info, parts[0].info); factor != 1) {
        ++converted;
        part.open = [open = part.open, factor] {
          std::unique_ptr<Raster> raster = open();
          raster->packing.scale *= factor;
          raster->packing.offset *= factor;
          return raster;
        };
      }
    }
    if (converted == 0) {
      return {};
    }
    return {"The values in " + std::to_string(converted) +
            " of them are converted to the unit and direction of the first."};
  }

  Groups GroupsOf(const std::vector<Part>& parts) const {
    Groups groups;
    for (std::size_t index = 0; index < parts.size(); ++index) {
      const auto group = std::find_if(groups.begin(), groups.end(), [&](const auto& members) {
        return filesAre == FilesAre::TimeSteps ||
               (filesAre == FilesAre::Auto && HaveOneFootprint(parts[members[0]], parts[index]));
      });
      (group == groups.end() ? groups.emplace_back() : *group).push_back(index);
    }
    for (const Part& part : parts) {
      if (groups.size() > 1 && !part.info.georeferenced) {
        throw FileError(part.file, "it has no position, which a tile needs.");
      }
    }
    return groups;
  }

  std::vector<std::string> files;
  FilesAre filesAre;
  Encoding encoding;
  std::shared_ptr<Folders> folders = std::make_shared<Folders>();
  std::unique_ptr<RasterFile> first;
  /// By variable. Finding one opens every file, and each level of detail needs it.
  std::map<std::string, ListLayout> layouts;
};

} // namespace

std::unique_ptr<RasterFile> OpenFileList(std::vector<std::string> files, FilesAre filesAre,
                                         Encoding encoding) {
  return std::make_unique<FileList>(std::move(files), filesAre, encoding);
}

} // namespace hillshade::io
