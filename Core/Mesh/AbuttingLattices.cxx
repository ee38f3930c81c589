#include "Core/Mesh/AbuttingLattices.h"

#include "Core/Grid/Box.h"
#include "Core/Grid/Vector3.h"
#include "Core/Mesh/MeshSeams.h"
#include "Core/Mesh/MeshShape.h"

#include <boost/geometry/geometries/adapted/std_array.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

BOOST_GEOMETRY_REGISTER_STD_ARRAY_CS(boost::geometry::cs::cartesian)

namespace hillshade {
namespace {

/// How far, in steps, a node may lie from where a row would go on, and still continue it.
constexpr double Tolerance = 0.75;

/// A node that a lattice lacks, beside one that it has.
struct Vacancy {
  /// The rank, and the lattice's number there.
  std::array<Index, 2> owner;
  std::array<Index, 2> at;
  /// The node that it has: its point and value, its place without the height, and the step to the
  /// vacancy.
  Point3 point;
  double value;
  Vector3 place;
  Vector3 step;
};

using Cuboid = boost::geometry::model::box<Point3>;

Cuboid CuboidAround(const Point3& middle, double reach) {
  return {{middle[0] - reach, middle[1] - reach, middle[2] - reach},
          {middle[0] + reach, middle[1] + reach, middle[2] + reach}};
}

Box NodesOfLattice(const Mesh& mesh) {
  return {{0, mesh.columns}, {0, mesh.columns > 0 ? mesh.size / mesh.columns : 0}};
}

void AddVacancies(const Mesh& mesh, const std::array<Index, 2>& owner, const MeshFrame& frame,
                  std::vector<Vacancy>& vacancies) {
  const Box nodes = NodesOfLattice(mesh);
  const auto has = [&](Index i, Index j) {
    return nodes.Holds(i, j) && !mesh.points.IsHidden(nodes.At(i, j));
  };
  constexpr Index directions[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                      {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
  for (Index j = -1; j <= nodes.rows.end; ++j) {
    for (Index i = -1; i <= nodes.columns.end; ++i) {
      const auto* way = std::find_if(directions, directions + (has(i, j) ? 0 : 8), [&](auto* d) {
        return has(i + d[0], j + d[1]) && nodes.Holds(i + 2 * d[0], j + 2 * d[1]);
      });
      if (has(i, j) || way == directions + 8) {
        continue;
      }
      const Index own = nodes.At(i + (*way)[0], j + (*way)[1]);
      const Vector3 place = frame.OnDatum(mesh.Point(own));
      const Point3 inner =
          frame.OnDatum(mesh.Point(nodes.At(i + 2 * (*way)[0], j + 2 * (*way)[1])));
      const Vacancy vacancy = {owner,           {i, j}, mesh.Point(own),
                               mesh.Value(own), place,  place - inner};
      if (vacancy.step.Length() > 0) {
        vacancies.push_back(vacancy);
      }
    }
  }
}

/// The nodes on the rims of all lattices, which are those beside vacancies.
class RimIndex {
public:
  explicit RimIndex(std::vector<Vacancy> vacancies) : all(std::move(vacancies)) {
    std::vector<Entry> entries;
    entries.reserve(all.size());
    for (const Vacancy& rim : all) {
      entries.emplace_back(CuboidAround(rim.place, Tolerance * rim.step.Length()), &rim);
    }
    tree = Tree(entries);
  }

  /// The node of another lattice that best fills `vacancy`, if any. A `ring` may fill its own.
  const Vacancy* Filler(const Vacancy& vacancy, bool ring) const {
    const Point3 expected = vacancy.place + vacancy.step;
    const double length = vacancy.step.Length();
    std::pair<double, const Vacancy*> best = {Infinity, nullptr};
    const auto consider = [&](const Entry& entry) {
      const Vacancy& rim = *entry.second;
      const double ahead = (rim.place - vacancy.place).Dot(vacancy.step);
      const double miss = (rim.place - expected).Length();
      if ((ring || rim.owner != vacancy.owner) && ahead > 0.3 * length * length &&
          miss < Tolerance * std::max(length, rim.step.Length()) &&
          (miss < best.first || (miss == best.first && rim.place < best.second->place))) {
        best = {miss, &rim};
      }
    };
    tree.query(boost::geometry::index::intersects(CuboidAround(expected, Tolerance * length)),
               boost::make_function_output_iterator(consider));
    return best.second;
  }

private:
  using Entry = std::pair<Cuboid, const Vacancy*>;
  using Tree = boost::geometry::index::rtree<Entry, boost::geometry::index::linear<16>>;

  std::vector<Vacancy> all;
  Tree tree;
};

void MendRim(const Mesh& mesh, const std::vector<Vacancy>& vacancies, const RimIndex& rims,
             const MeshSlopes& slopes, const Differentiate& differentiate) {
  std::vector<std::pair<std::array<Index, 2>, const Vacancy*>> filled;
  for (const Vacancy& vacancy : vacancies) {
    if (const Vacancy* filler = rims.Filler(vacancy, slopes.isOpenRing)) {
      filled.emplace_back(vacancy.at, filler);
    }
  }
  if (filled.empty()) {
    return;
  }
  const Box nodes = NodesOfLattice(mesh);
  const Box grown = {nodes.columns.Grown(1), nodes.rows.Grown(1)};
  std::vector<Point3> points(grown.Size(), {Missing, 0, 0});
  std::vector<double> values(grown.Size());
  for (Index node = 0; node < mesh.size; ++node) {
    const Index twin = grown.At(node % mesh.columns, node / mesh.columns);
    points[twin] = mesh.Point(node);
    values[twin] = mesh.Value(node);
  }
  for (const auto& [at, filler] : filled) {
    points[grown.At(at[0], at[1])] = filler->point;
    values[grown.At(at[0], at[1])] = filler->value;
  }
  Mesh padded = MeshOf(points, values);
  padded.columns = grown.columns.Size();
  const MeshSlopes whole = differentiate(padded);
  for (const auto& [at, filler] : filled) {
    const Box around = Box{{at[0] - 1, at[0] + 2}, {at[1] - 1, at[1] + 2}} & nodes;
    for (Index j = around.rows.begin; j < around.rows.end; ++j) {
      for (Index i = around.columns.begin; i < around.columns.end; ++i) {
        if (!std::isnan(slopes.east[nodes.At(i, j)])) {
          slopes.east[nodes.At(i, j)] = whole.east[grown.At(i, j)];
          slopes.north[nodes.At(i, j)] = whole.north[grown.At(i, j)];
        }
      }
    }
  }
}

} // namespace

void MendAbuttingLattices(const std::vector<const Mesh*>& mine,
                          const std::vector<MeshSlopes>& slopes, const Differentiate& differentiate,
                          const Communicator& communicator) {
  const auto isLattice = [](const Mesh* mesh) { return mesh->columns > 0; };
  if (Total(std::count_if(mine.begin(), mine.end(), isLattice), communicator.gather) < 2) {
    return;
  }
  MeshShape own;
  for (const Mesh* mesh : mine) {
    own.Include(MeshShape(*mesh, {}));
  }
  MeshShape shape;
  for (const MeshShape& share : GatherRecords<MeshShape>({own}, communicator.gather)) {
    shape.Include(share);
  }
  shape.hasValues = true; // only the way up is wanted
  const MeshFrame frame = shape.ChooseFrame({}, {});

  std::vector<std::vector<Vacancy>> vacancies(mine.size());
  std::vector<Vacancy> joined;
  for (std::size_t index = 0; index < mine.size(); ++index) {
    AddVacancies(*mine[index], {communicator.rank, static_cast<Index>(index)}, frame,
                 vacancies[index]);
    joined.insert(joined.end(), vacancies[index].begin(), vacancies[index].end());
  }
  const RimIndex rims(GatherRecords(joined, communicator.gather));
  communicator.together([&] {
    for (std::size_t index = 0; index < mine.size(); ++index) {
      MendRim(*mine[index], vacancies[index], rims, slopes[index], differentiate);
    }
  });
}

} // namespace hillshade
