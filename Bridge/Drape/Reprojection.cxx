#include "Bridge/Drape/Reprojection.h"

#include "Bridge/Data/Block.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Geo/QuietGdal.h"
#include "Core/Geo/SpatialReference.h"

#include <memory>
#include <mutex>

namespace hillshade {
namespace {

Error Mismatch(const std::string& terrain, const std::string& drape, const std::string& cause) {
  return Error("The terrain is in '" + terrain + "' and the drape in '" + drape + "', and " +
               cause + ". Give both files one CRS, for example with gdalwarp.");
}

Reprojection BetweenUnits(const Crs& terrain, const Crs& drape) {
  const double ratio = UnitRatio(MetersIn(terrain.axisUnit), MetersIn(drape.axisUnit));
  Transform scale = [ratio](std::vector<Point2>& points) {
    for (Point2& point : points) {
      point = {point[0] * ratio, point[1] * ratio};
    }
  };
  return ratio == 1 ? Reprojection() : [scale] { return scale; };
}

OGRSpatialReference Parse(const Crs& crs, const Crs& other, const std::string& owner) {
  const bool declared = !crs.Text().empty();
  const std::string& text = (declared ? crs : other).Text();
  const std::optional<OGRSpatialReference> parsed = ParseCrs(text);
  if (!parsed) {
    throw Error("The CRS of the " + owner + " is not understood: '" + text + "'.");
  }
  OGRSpatialReference flat;
  if (declared) {
    flat = *parsed;
  } else {
    flat.CopyGeogCSFrom(&*parsed);
  }
  flat.StripVertical();
  flat.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return flat;
}

std::string NameOf(const OGRSpatialReference& parsed, const Crs& crs) {
  const std::string name = parsed.GetName() ? parsed.GetName() : "";
  return (name.empty() || name == "unknown") && !crs.proj.empty() ? crs.proj : name;
}

Transform TransformWith(const std::shared_ptr<OGRCoordinateTransformation>& way, double before,
                        double after) {
  return [=](std::vector<Point2>& points) {
    const QuietGdal quiet;
    constexpr std::size_t batch = 1024;
    std::array<double, batch> x;
    std::array<double, batch> y;
    std::array<int, batch> succeeded;
    for (std::size_t first = 0; first < points.size(); first += batch) {
      const std::size_t count = std::min(batch, points.size() - first);
      for (std::size_t k = 0; k < count; ++k) {
        x[k] = points[first + k][0] * before;
        y[k] = points[first + k][1] * before;
        succeeded[k] = 0;
      }
      way->Transform(static_cast<int>(count), x.data(), y.data(), nullptr, succeeded.data());
      for (std::size_t k = 0; k < count; ++k) {
        points[first + k] =
            succeeded[k] != 0 ? Point2{x[k] / after, y[k] / after} : Point2{Missing, Missing};
      }
    }
  };
}

Reprojection BetweenSystems(const Crs& terrain, const Crs& drape) {
  const QuietGdal quiet;
  const OGRSpatialReference from = Parse(terrain, drape, "terrain");
  const OGRSpatialReference to = Parse(drape, terrain, "drape");
  if (from.IsSame(&to)) {
    return BetweenUnits(terrain, drape);
  }
  const std::shared_ptr<OGRCoordinateTransformation> way(
      OGRCreateCoordinateTransformation(&from, &to));
  if (!way) {
    throw Mismatch(NameOf(from, terrain), NameOf(to, drape), "GDAL knows no way between them");
  }
  return [way, turn = std::make_shared<std::mutex>(), before = CrsUnitsPer(terrain.axisUnit, from),
          after = CrsUnitsPer(drape.axisUnit, to)] {
    const std::lock_guard lock(*turn);
    return TransformWith(std::shared_ptr<OGRCoordinateTransformation>(way->Clone()), before, after);
  };
}

} // namespace

Crs CrsOf(const Block* block, bool geographic) {
  return {FirstText(block ? FieldText(block->source, names::Crs) : ""),
          FirstText(block ? FieldText(block->source, names::Projection) : ""),
          FirstText(block ? block->axisUnits[0] : ""), OnAnyRank(geographic)};
}

Reprojection ReprojectionBetween(const Crs& terrain, const Crs& drape) {
  const auto follows = [](const Crs& crs, const Crs& other) {
    return crs.Text().empty() && (!crs.geographic || other.geographic);
  };
  return terrain.Text() == drape.Text() || follows(terrain, drape) || follows(drape, terrain)
             ? BetweenUnits(terrain, drape)
             : BetweenSystems(terrain, drape);
}

} // namespace hillshade
