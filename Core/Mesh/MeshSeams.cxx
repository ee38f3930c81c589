#include "Core/Mesh/MeshSeams.h"

#include "Core/Grid/Box.h"
#include "Core/Mesh/Rim.h"

#include <cstring>
#include <set>

namespace hillshade {
namespace {

void CopySlope(const MeshSlopes& from, Index source, const MeshSlopes& to, Index target) {
  to.east[target] = from.east[source];
  to.north[target] = from.north[source];
}

/// The records that arrived, grouped by the mesh that they are for. `first` is the number of this
/// rank's first mesh.
template <class Record>
std::vector<std::vector<Record>> Sorted(const Messages<Record>& messages, Index first,
                                        std::size_t meshes) {
  std::vector<std::vector<Record>> sorted(meshes);
  for (const auto& [rank, records] : messages) {
    for (const Record& record : records) {
      sorted[record.to - first].push_back(record);
    }
  }
  return sorted;
}

} // namespace

Mesh MeshOf(const std::vector<Point3>& points, const std::vector<double>& values) {
  Mesh mesh;
  mesh.size = static_cast<Index>(points.size());
  mesh.points.data = points.data();
  mesh.points.components = 3;
  mesh.values.data = values.data();
  mesh.points.type = mesh.values.type = ValueType::Double;
  return mesh;
}

MeshSeams::MeshSeams(const std::vector<const Mesh*>& mine, bool means,
                     const Communicator& communicator)
    : byPositionAlone(means) {
  for (const Mesh* mesh : mine) {
    MeshBounds& piece = pieces.emplace_back(MeshBounds{communicator.rank, {}});
    for (Index node = 0; node < mesh->size && !mesh->IsCloud(); ++node) {
      const Point3 point = mesh->Point(node);
      for (int axis = 0; axis < 3 && !std::isnan(point[0]); ++axis) {
        piece.box[axis].Include(point[axis]);
      }
    }
  }
  pieces = GatherRecords(pieces, communicator.gather);
  Index first = 0;
  double farthest = std::numeric_limits<float>::min();
  for (const MeshBounds& piece : pieces) {
    first += piece.rank < communicator.rank ? 1 : 0;
    for (const Interval& side : piece.box) {
      farthest = std::max({farthest, -side.low, side.high});
    }
  }
  grain = std::ldexp(1.0, std::ilogb(farthest) - 36);

  std::vector<Rim> rims;
  Messages<Query> asked;
  communicator.together([&] {
    for (const Mesh* mesh : mine) {
      rims.push_back(Ask(*mesh, first + static_cast<Index>(rims.size()), asked));
    }
  });
  const auto queries = Sorted(AllToAll(std::move(asked), communicator), first, mine.size());
  Messages<Corner> answers;
  communicator.together([&] {
    for (std::size_t index = 0; index < mine.size(); ++index) {
      auto* values = static_cast<double*>(const_cast<void*>(mine[index]->values.data));
      for (std::size_t next = 0; means && next < queries[index].size(); ++next) {
        const Query& query = queries[index][next];
        const auto found = rims[index].find(query.key);
        if (found != rims[index].end() && !std::isnan(query.value)) {
          auto& [node, faces] = found->second;
          faces = std::isnan(values[node]) ? 0 : faces;
          const double sum = (faces > 0 ? values[node] * static_cast<double>(faces) : 0) +
                             query.value * static_cast<double>(query.faces);
          faces += query.faces;
          values[node] = sum / static_cast<double>(faces);
        }
      }
      Answer(*mine[index], queries[index], answers);
    }
  });
  const auto foreign = Sorted(AllToAll(std::move(answers), communicator), first, mine.size());
  communicator.together([&] {
    for (std::size_t index = 0; index < mine.size(); ++index) {
      fringes.push_back(Weld(*mine[index], rims[index], foreign[index]));
    }
  });
}

std::uint64_t MeshSeams::KeyOf(const Point3& point, double value) const {
  std::uint64_t key = 0;
  const float narrow = byPositionAlone || std::isnan(value) ? 0 : static_cast<float>(value) + 0.0F;
  std::memcpy(&key, &narrow, sizeof narrow);
  for (const double coordinate : point) {
    const double steps = std::isfinite(coordinate) ? std::floor(coordinate / grain + 0.5) : 0x1p40;
    key = Scrambled(key) ^
          static_cast<std::uint64_t>(static_cast<Index>(std::clamp(steps, -0x1p40, 0x1p40)));
  }
  return Scrambled(key);
}

std::uint64_t MeshSeams::KeyOf(const Mesh& mesh, Index node) const {
  return KeyOf(mesh.Point(node), mesh.Value(node));
}

MeshSeams::Rim MeshSeams::Ask(const Mesh& mesh, Index number, Messages<Query>& messages) const {
  const auto meet = [&](const Interval& a, const Interval& b) {
    return a.low <= b.high + grain && b.low <= a.high + grain;
  };
  std::vector<Index> neighbors;
  const auto& box = pieces[number].box;
  for (Index other = 0; other < static_cast<Index>(pieces.size()); ++other) {
    if (other != number && std::equal(box.begin(), box.end(), pieces[other].box.begin(), meet)) {
      neighbors.push_back(other);
    }
  }
  Rim rim;
  if (neighbors.empty()) {
    return rim;
  }
  std::vector<std::uint32_t> marks(mesh.size);
  std::vector<std::uint32_t> faces(mesh.size);
  ForEachFace(FacesOf(mesh), [&](const Index* corners, Index count) {
    MarkRim(corners, count, marks.data());
    std::for_each(corners, corners + count, [&](Index node) { ++faces[node]; });
  });
  const auto holds = [&](double at, const Interval& side) { return meet({at, at}, side); };
  for (Index node = 0; node < mesh.size; ++node) {
    if (marks[node] == 0) {
      continue;
    }
    const Point3 point = mesh.Point(node);
    const std::uint64_t key = KeyOf(mesh, node);
    bool isAsked = false;
    for (const Index other : neighbors) {
      if (std::equal(point.begin(), point.end(), pieces[other].box.begin(), holds)) {
        messages[static_cast<int>(pieces[other].rank)].push_back(
            {number, other, key, mesh.Value(node), faces[node]});
        isAsked = true;
      }
    }
    if (isAsked) {
      rim.insert({key, {node, faces[node]}});
    }
  }
  return rim;
}

void MeshSeams::Answer(const Mesh& mesh, const std::vector<Query>& queries,
                       Messages<Corner>& messages) const {
  if (queries.empty()) {
    return;
  }
  std::unordered_multimap<std::uint64_t, Index> askers;
  // Rules out most nodes without a search.
  std::vector<bool> mayBeAsked(std::size_t{1} << 22U);
  for (const Query& query : queries) {
    askers.emplace(query.key, query.from);
    mayBeAsked[query.key >> 42U] = true;
  }
  std::vector<bool> asked(mesh.size);
  for (Index node = 0; node < mesh.size; ++node) {
    const std::uint64_t key = KeyOf(mesh, node);
    asked[node] = mayBeAsked[key >> 42U] && askers.count(key) > 0;
  }
  std::set<Index> receivers;
  ForEachFace(FacesOf(mesh), [&](const Index* corners, Index count) {
    for (Index k = 0; k < count; ++k) {
      if (asked[corners[k]]) {
        const auto [begin, end] = askers.equal_range(KeyOf(mesh, corners[k]));
        std::for_each(begin, end, [&](const auto& asker) { receivers.insert(asker.second); });
      }
    }
    for (const Index to : receivers) {
      for (Index k = 0; k < count; ++k) {
        messages[static_cast<int>(pieces[to].rank)].push_back(
            {to, count, mesh.Point(corners[k]), mesh.Value(corners[k])});
      }
    }
    receivers.clear();
  });
}

MeshSeams::Fringe MeshSeams::Weld(const Mesh& mesh, const Rim& rim,
                                  const std::vector<Corner>& foreign) const {
  Fringe fringe;
  PolygonList faces;
  std::unordered_map<std::uint64_t, Index> ids;
  std::set<std::vector<Index>> known; // a ghost face comes twice
  const auto addFace = [&](Index count, const auto& cornerAt) {
    std::vector<Index> face;
    for (Index k = 0; k < count; ++k) {
      const Corner corner = cornerAt(k);
      const auto [entry, isNew] =
          ids.try_emplace(KeyOf(corner.point, corner.value), fringe.points.size());
      if (isNew) {
        fringe.points.push_back(corner.point);
        fringe.values.push_back(corner.value);
      }
      face.push_back(entry->second);
    }
    std::vector<Index> sorted = face;
    std::sort(sorted.begin(), sorted.end());
    if (known.insert(sorted).second) {
      faces.Add(0, face.data(), count);
    }
  };
  for (auto face = foreign.begin(); face != foreign.end(); face += face->corners) {
    addFace(face->corners, [&](Index k) { return face[k]; });
  }
  std::vector<bool> onSeam(mesh.size);
  for (const auto& [key, node] : rim) {
    if (const auto shared = ids.find(key); shared != ids.end()) {
      fringe.nodes.emplace_back(node.first, shared->second);
      onSeam[node.first] = true;
    }
  }
  if (!fringe.nodes.empty()) {
    ForEachFace(FacesOf(mesh), [&](const Index* corners, Index count) {
      if (std::any_of(corners, corners + count, [&](Index node) { return onSeam[node]; })) {
        addFace(count, [&](Index k) {
          return Corner{0, count, mesh.Point(corners[k]), mesh.Value(corners[k])};
        });
      }
    });
  }
  fringe.faces = faces.Release();
  return fringe;
}

void MeshSeams::Mend(const std::vector<MeshSlopes>& slopes,
                     const Differentiate& differentiate) const {
  for (std::size_t index = 0; index < fringes.size(); ++index) {
    const Fringe& fringe = fringes[index];
    if (fringe.nodes.empty()) {
      continue;
    }
    Mesh mesh = MeshOf(fringe.points, fringe.values);
    mesh.polygons = fringe.faces;
    const MeshSlopes whole = differentiate(mesh);
    for (const auto& [node, twin] : fringe.nodes) {
      CopySlope(whole, twin, slopes[index], node);
    }
  }
}

void MendDateLine(const Mesh* mine, const std::array<Index, 2>& first, const MeshSlopes* slopes,
                  const Differentiate& differentiate, const Communicator& communicator) {
  const Index columns = mine ? mine->columns : 0;
  const Index rows = mine ? mine->size / columns : 0;
  const Box own = Box{{0, columns}, {0, rows}}.Moved(first[0], first[1]);
  Box all;
  Index pieces = 0;
  for (const Box& box : GatherRecords<Box>({own}, communicator.gather)) {
    all = all | box;
    pieces += box.Empty() ? 0 : 1;
  }
  // All ranks build a narrow mesh of the first three columns and the last four, two of which may
  // repeat the first. It circles the globe if the whole does, and has the same slopes at its ends.
  constexpr Index width = 7;
  if (pieces < 2 || all.columns.Size() < width) {
    return;
  }
  const auto forEachNode = [&](const auto& visit) {
    for (Index column = 0; column < width; ++column) {
      const Index i = (column < 3 ? all.columns.begin : all.columns.end - width) + column;
      for (Index j = own.rows.begin; own.Holds(i, j); ++j) {
        visit(own.At(i, j), (j - all.rows.begin) * width + column);
      }
    }
  };
  struct Node {
    Index id;
    Point3 point;
    double value;
  };
  std::vector<Node> nodes;
  forEachNode([&](Index node, Index id) {
    nodes.push_back({id, mine->Point(node), mine->Value(node)});
  });
  std::vector<Point3> points(width * all.rows.Size(), {Missing, 0, 0});
  std::vector<double> values(points.size());
  for (const Node& node : GatherRecords(nodes, communicator.gather)) {
    points[node.id] = node.point;
    values[node.id] = node.value;
  }
  Mesh narrow = MeshOf(points, values);
  narrow.columns = width;
  const MeshSlopes closed = differentiate(narrow);
  forEachNode([&](Index node, Index id) {
    if (id % width != 2 && id % width != 3) {
      CopySlope(closed, id, *slopes, node);
    }
  });
}

} // namespace hillshade
