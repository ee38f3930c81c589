#include "Core/Tracing/TracedSurface.h"

#include "Core/Occlusion/LocalSun.h"
#include "Core/Occlusion/SkyLight.h"
#include "Core/Ranks/AllToAll.h"

namespace hillshade {
namespace {

/// The queries that a rank has under way at a time.
constexpr Index QueriesPerRound = 1 << 18;

template <class Task>
bool ForEachQuery(Index count, const Execution& execution, const Task& task) {
  constexpr Index gridNodesPerQuery = 256;
  return ParallelFor(count, gridNodesPerQuery, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      for (Index index = begin; index < end; ++index) {
        task(index);
      }
    };
  });
}

double SlopeAtElevation(double degrees) {
  return RiseAt(degrees, -89.9999);
}

} // namespace

template <class QueryOf, class Store>
bool TracedSurface::AskAll(const QueryOf& queryOf, const Store& store,
                           const Execution& execution) const {
  using Query = decltype(queryOf(Node()));
  const auto size = static_cast<Index>(nodes.size());
  const std::vector<Index> all = GatherRecords<Index>({size}, ranks.gather);
  const Index rounds = *std::max_element(all.begin(), all.end()) / QueriesPerRound + 1;
  bool finished = true;
  std::vector<Query> queries;
  // A rank that was aborted still takes part in each round, because the others wait for it.
  for (Index round = 0; round < rounds; ++round) {
    const Index first = size * round / rounds;
    const Index count = size * (round + 1) / rounds - first;
    Messages<Query> outgoing;
    Messages<Index> sent;
    ranks.together([&] {
      queries.resize(count);
      finished = finished && ForEachQuery(count, execution.Share(round, rounds), [&](Index index) {
                   scene->Answer(queries[index] = queryOf(nodes[first + index]));
                 });
      for (int rank = 0; rank < ranks.size && finished; ++rank) {
        for (Index index = 0; index < count && rank != ranks.rank; ++index) {
          if (boundsByRank[rank].MayChange(queries[index])) {
            outgoing[rank].push_back(queries[index]);
            sent[rank].push_back(index);
          }
        }
      }
    });
    Messages<Query> incoming = AllToAll(std::move(outgoing), ranks);
    for (auto& message : incoming) {
      std::vector<Query>& theirs = message.second;
      ForEachQuery(static_cast<Index>(theirs.size()), {execution.threads, {}},
                   [&](Index index) { scene->Answer(theirs[index]); });
    }
    for (const auto& [rank, answers] : AllToAll(std::move(incoming), ranks)) {
      for (std::size_t index = 0; index < answers.size(); ++index) {
        queries[sent[rank][index]].Merge(answers[index]);
      }
    }
    ForEachQuery(finished ? count : 0, {execution.threads, {}},
                 [&](Index index) { store(first + index, queries[index]); });
  }
  return finished;
}

TracedSurface::TracedSurface(const std::vector<Occluder>& occluders, const MeshFrame& frame,
                             const Ground& metric, bool inverted, const Communicator& communicator,
                             int threads)
    : ground(metric), sign(inverted ? -1 : 1), ranks(communicator) {
  RaySceneBounds own;
  own.period = whole.period = ground.IsGeographic() ? 360 / ground.degreesPerUnit : 0;
  std::vector<Triangle> triangles;
  ranks.together([&] {
    for (const Occluder& occluder : occluders) {
      std::vector<Point3> places(occluder.Size());
      for (Index id = 0; id < occluder.Size(); ++id) {
        Point3& place = places[id] = occluder.Place(id, frame);
        place[2] *= sign;
        if (!std::isnan(place[2])) {
          nodes.push_back({place, 0, sizes.size(), id});
        }
      }
      sizes.push_back(occluder.Size());
      occluder.ForEachTriangle(places, own.period, [&](const Triangle& corners, const auto&, bool) {
        for (const Point3& corner : triangles.emplace_back(corners)) {
          for (int axis = 0; axis < 3; ++axis) {
            own.box[axis].Include(corner[axis]);
          }
        }
      });
    }
  });
  boundsByRank = GatherRecords<RaySceneBounds>({own}, ranks.gather);
  for (const RaySceneBounds& share : boundsByRank) {
    for (int axis = 0; axis < 3; ++axis) {
      whole.box[axis].Include(share.box[axis]);
    }
  }
  ranks.together([&] { scene.emplace(std::move(triangles), own, whole, threads); });
  // Where surfaces overlap, each node sees what the top one does.
  AskAll(
      [](const Node& node) {
        return Spot{{node.place[0], node.place[1]}};
      },
      [&](Index index, const Spot& spot) {
        nodes[index].place[2] = std::max(nodes[index].place[2], spot.cover);
        nodes[index].spacing = spot.spacing;
      },
      {threads, {}});
}

Sightline TracedSurface::LineFrom(const Node& node, double azimuth, double exaggeration) const {
  const Point2 step =
      ScaleOffPoles(ground, {node.place[0], node.place[1]})
          .OnMap({std::sin(azimuth * RadiansPerDegree), std::cos(azimuth * RadiansPerDegree)});
  // A node that is in no face has no spacing.
  const double spacing = node.spacing > 0 ? node.spacing : 1e-6 * whole.box[0].Length() + 1e-30;
  return {node.place,
          step,
          spacing / std::sqrt(step[0] * step[0] + step[1] * step[1]),
          whole.period > 0 ? whole.period / 2 / std::abs(step[0]) : Infinity,
          std::max(1e-30, std::abs(exaggeration)),
          0,
          -Infinity,
          Infinity};
}

bool TracedSurface::Shadows(const Sunlight& sun, const std::vector<std::uint8_t*>& shadows,
                            const Execution& execution) const {
  const bool isNight = sun.elevation < 0 && !sun.suns;
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    std::fill_n(shadows[index], sizes[index], isNight ? 255 : 0);
  }
  if (isNight) {
    return true;
  }
  const LocalSun local(sun, ground, whole.box[2]);
  const double bend =
      sun.suns ? std::abs(ground.metersPerHeight) / (2 * ground.ellipsoid.radius) : 0;
  const auto lineOf = [&](const Node& node) {
    const SunPosition here = local.At({node.place[0], node.place[1]});
    Sightline line = LineFrom(node, here.azimuth, sun.exaggeration);
    line.bend = bend;
    // Beyond the data, the planet's surface is at the lowest height.
    const double above = std::max(0.0, node.place[2] - whole.box[2].low) * line.exaggeration;
    line.horizon =
        std::max(-2 * std::sqrt(above * bend), SlopeAtElevation(here.elevation - sun.softness / 2));
    line.enough = SlopeAtElevation(here.elevation + sun.softness / 2);
    return line;
  };
  const auto store = [&](Index index, const Sightline& line) {
    const Node& node = nodes[index];
    double share = line.horizon > line.enough ? 1 : 0;
    if (share == 0 && sun.softness > 0) {
      const double elevation = local.At({node.place[0], node.place[1]}).elevation;
      share = ShareBelowChord(2 * (std::atan(line.horizon) / RadiansPerDegree - elevation) /
                              sun.softness);
    }
    shadows[node.occluder][node.id] = static_cast<std::uint8_t>(std::lround(255 * share));
  };
  return AskAll(lineOf, store, execution);
}

bool TracedSurface::FindSkyLight(const HorizonSearch& search,
                                 const std::vector<HorizonMeans>& means,
                                 const Execution& execution) const {
  std::vector<Point2> slopes;
  std::vector<double> sums;
  ranks.together([&] {
    slopes.resize(nodes.size());
    sums.resize(nodes.size());
  });
  bool finished = true;
  Index stage = 0;
  const auto look = [&](double azimuth, double radius, const auto& store) {
    const auto lineOf = [&](const Node& node) {
      Sightline line = LineFrom(node, azimuth, search.exaggeration);
      line.reach = std::min(line.reach, radius * line.spacing);
      return line;
    };
    finished = AskAll(lineOf, store, execution.Share(stage++, 4 + search.directions)) && finished;
  };
  // Each node's plane is that of the faces just around it.
  for (int side = 0; side < 4; ++side) {
    look(90.0 * side, 0.1, [&](Index index, const Sightline& line) {
      slopes[index][1 - side % 2] +=
          line.horizon > -Infinity ? line.horizon * (side < 2 ? 0.5 : -0.5) : 0;
    });
  }
  for (int direction = 0; direction < search.directions; ++direction) {
    const double angle = 2 * Pi * direction / search.directions;
    look(angle / RadiansPerDegree, search.radius, [&](Index index, const Sightline& line) {
      const auto [east, north] = slopes[index];
      const double plane = east * std::sin(angle) + north * std::cos(angle);
      sums[index] +=
          SkyAbove(std::max({line.horizon, plane, 0.0}), plane) / std::hypot(east, north, 1.0);
    });
  }
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (float* shares = means[nodes[index].occluder].skyLight) {
      shares[nodes[index].id] = static_cast<float>(std::min(1.0, sums[index] / search.directions));
    }
  }
  return finished;
}

bool TracedSurface::Horizons(const HorizonSearch& search, const std::vector<HorizonMeans>& means,
                             const Execution& execution) const {
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    for (float* values : {means[index].skyView, means[index].openness, means[index].skyLight}) {
      std::fill_n(values, values ? sizes[index] : 0, Missing);
    }
  }
  if (Total(!means.empty() && means.front().skyLight ? 1 : 0, ranks.gather) > 0) {
    return FindSkyLight(search, means, execution);
  }
  // For each node, the sums of the sines and of the angles.
  std::vector<Point2> sums;
  ranks.together([&] { sums.resize(nodes.size()); });
  bool finished = true;
  for (int direction = 0; direction < search.directions; ++direction) {
    const auto lineOf = [&](const Node& node) {
      Sightline line = LineFrom(node, search.AzimuthOf(direction), search.exaggeration);
      line.reach =
          search.radius > 0 ? std::min(line.reach, search.radius * line.spacing) : line.reach;
      line.horizon = means[node.occluder].openness ? line.horizon : 0;
      return line;
    };
    const auto add = [&](Index index, const Sightline& line) {
      // A ray that meets no ground has a level horizon.
      const double angle = line.horizon > -Infinity ? std::atan(line.horizon) : 0;
      sums[index] = {sums[index][0] + std::sin(std::max(angle, 0.0)), sums[index][1] + angle};
    };
    finished = AskAll(lineOf, add, execution.Share(direction, search.directions)) && finished;
  }
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const HorizonMeans& own = means[nodes[index].occluder];
    if (own.skyView) {
      own.skyView[nodes[index].id] = static_cast<float>(1 - sums[index][0] / search.directions);
    }
    if (own.openness) {
      own.openness[nodes[index].id] =
          static_cast<float>(90 - sums[index][1] / RadiansPerDegree / search.directions);
    }
  }
  return finished;
}

} // namespace hillshade
