#include "Core/Geo/DateLine.h"

namespace hillshade {
namespace {

/// No side spans more than half a turn, so none crosses both edges.
MapFace Clipped(const MapFace& face, double shift, const Interval& edges) {
  MapFace part;
  for (std::size_t index = 0; index < face.size(); ++index) {
    const MapCorner& corner = face[index];
    const MapCorner& next = face[(index + 1) % face.size()];
    const double start = corner.place[0] + shift;
    const double end = next.place[0] + shift;
    if (start >= edges.low && start <= edges.high) {
      part.push_back({corner.from, corner.from, 0, {start, corner.place[1]}});
    }
    for (const double edge : {edges.low, edges.high}) {
      if ((start - edge) * (end - edge) < 0) {
        const double share = (edge - start) / (end - start);
        const double latitude = corner.place[1] + share * (next.place[1] - corner.place[1]);
        part.push_back({corner.from, next.from, share, {edge, latitude}});
      }
    }
  }
  return part;
}

} // namespace

std::vector<MapFace> CutAtDateLine(MapFace face, const Interval& longitudes) {
  face.push_back(face.front());
  for (std::size_t index = 1; index < face.size(); ++index) {
    face[index].place[0] -=
        360 * std::round((face[index].place[0] - face[index - 1].place[0]) / 360);
  }
  std::vector<MapFace> unwrapped;
  if (std::abs(face.back().place[0] - face.front().place[0]) < 180) {
    unwrapped.emplace_back(face.begin(), face.end() - 1);
  } else {
    const auto atPole = [pole = std::copysign(90.0, face.front().place[1])](MapCorner corner) {
      corner.place[1] = pole;
      return corner;
    };
    for (auto corner = face.begin(); corner + 1 != face.end(); ++corner) {
      unwrapped.push_back({corner[0], corner[1], atPole(corner[1]), atPole(corner[0])});
    }
  }

  Interval edges = {longitudes.Middle() - 180, longitudes.Middle() + 180};
  edges.Include(longitudes);
  std::vector<MapFace> parts;
  for (const MapFace& whole : unwrapped) {
    for (const double shift : {-360, 0, 360}) {
      if (MapFace part = Clipped(whole, shift, edges); part.size() >= 3) {
        parts.push_back(std::move(part));
      }
    }
  }
  return parts;
}

} // namespace hillshade
