// The image instructions that take a sampler. Filtering is exact, isotropic, and stops at the edges of a cube's faces.
#include "isa/texels.h"

#include <algorithm>
#include <cmath>

namespace burin::emulator {
namespace {

using In = const Instruction&;
using Point = std::array<double, 3>;

/// What the parts of an instruction's name say.
struct Variant {
  enum class Result : u8 { Filtered, Square, Row, LevelOfDetail };
  enum class Lod : u8 { FromQuad, Biased, FromSlopes, Given, Zero };
  Result result;
  Lod lod = Lod::FromQuad;
  bool compares = false, clamps = false, hasOffsets = false, narrowSlopes = false;
};
using enum Variant::Result;
using enum Variant::Lod;

/// One lane's addresses.
struct Query {
  std::array<i64, 3> offsets{};
  double bias = 0, reference = 0;
  std::array<Point, 2> slopes{}; ///< Across the screen, then down it.
  Point point{};
  double last = 0; ///< The level of detail, or the least one.
};

i64 wrap(i64 index, i64 size, Sampler::Edge edge) {
  using enum Sampler::Edge;
  i64 inTwoPeriods = (index % (2 * size) + 2 * size) % (2 * size);
  if (index < 0 && (edge == MirrorThenClamp || edge == MirrorThenBorder)) index = -1 - index;
  switch (edge) {
  case Repeat: return inTwoPeriods % size;
  case Mirror: return inTwoPeriods < size ? inTwoPeriods : 2 * size - 1 - inTwoPeriods;
  case Clamp:
  case MirrorThenClamp: return std::clamp<i64>(index, 0, size - 1);
  default: return index;
  }
}

/// The hardware keeps 8 fraction bits, which the device libraries count on.
double toFixedPoint(double value) {
  return std::isnan(value) ? 0 : std::round(std::clamp(value, -0x1p31, 0x1p31) * 256) / 256;
}

class Sampling {
public:
  Sampling(Wave& wave, In in, Variant variant)
      : access_(wave, in), image_(access_.image), variant_(variant),
        sampler_(Sampler::decode(&wave.scalars[in.sources.back().first])),
        normalized_(sampler_.normalized && !in.modifiers.unorm) {
    Shape shape = access_.shape;
    if (shape >= Shape::Multisampled) fault("a multisampled image cannot be sampled");
    dimensions_ = shape == Shape::Volume ? 3 : shape == Shape::Line || shape == Shape::Lines ? 1 : 2;
  }

  void run() {
    std::array<Query, kMaxLanes> queries;
    for (unsigned lane : access_.wave.activeLanes()) queries[lane] = readQuery(lane);
    for (unsigned lane : access_.wave.activeLanes()) {
      if (variant_.lod <= Biased) takeSlopesFromQuad(queries, lane);
      bool gathers = variant_.result == Square || variant_.result == Row;
      access_.deliver(lane, answer(queries[lane]), gathers ? 15 : access_.modifiers.dmask);
    }
  }

private:
  Query readQuery(unsigned lane) const {
    ImageAccess::Addresses addresses(access_, lane);
    bool narrow = access_.modifiers.a16;
    Query query;
    if (variant_.hasOffsets) {
      u32 offsets = addresses.next(false);
      for (unsigned axis = 0; axis < 3; ++axis) query.offsets[axis] = signExtend(offsets >> 8 * axis, 6);
    }
    if (variant_.lod == Biased) query.bias = addresses.nextReal(narrow);
    addresses.endGroup();
    if (variant_.compares) query.reference = addresses.nextReal(false);
    for (Point& slope : std::span(query.slopes).first(variant_.lod == FromSlopes ? 2 : 0)) {
      for (unsigned axis = 0; axis < dimensions_; ++axis) slope[axis] = addresses.nextReal(variant_.narrowSlopes);
      addresses.endGroup();
    }
    for (unsigned axis : access_.axes()) query.point[axis] = addresses.nextReal(narrow);
    if (variant_.lod == Given || variant_.clamps) query.last = addresses.nextReal(narrow);
    return query;
  }

  /// Four lanes make a square of pixels. An inactive one holds anything on a card; here it gives no slope.
  void takeSlopesFromQuad(std::span<Query> queries, unsigned lane) const {
    u64 exec = access_.wave.exec();
    for (unsigned direction = 0; direction < 2; ++direction) {
      unsigned corner = lane & ~3U, neighbour = corner + 1 + direction;
      for (unsigned axis = 0; axis < dimensions_ && bit(exec, corner) && bit(exec, neighbour); ++axis)
        queries[lane].slopes[direction][axis] = queries[neighbour].point[axis] - queries[corner].point[axis];
    }
  }

  double unclampedLod(const Query& query) const {
    if (variant_.lod >= Given) return toFixedPoint((variant_.lod == Given ? query.last : 0) + sampler_.bias);
    std::array<u32, 3> size = image_.sizeAt(image_.firstLevel);
    double steepest = 0;
    for (Point slope : query.slopes) {
      for (unsigned axis = 0; axis < 3 && normalized_; ++axis) slope[axis] *= size[axis];
      steepest = std::fmax(steepest, std::hypot(slope[0], slope[1], slope[2]));
    }
    return toFixedPoint(std::max(std::log2(steepest), -128.0) + query.bias + sampler_.bias);
  }

  Texel answer(const Query& query) const {
    double unclamped = unclampedLod(query), lod = std::min(std::max(unclamped, sampler_.leastLod), sampler_.mostLod);
    if (variant_.clamps) lod = std::max(lod, toFixedPoint(query.last));
    bool linear = (lod > 0 ? sampler_.linearWhenMinifying : sampler_.linear) && !image_.format->isInteger();
    bool hasLevels = sampler_.levels != Sampler::Levels::First;
    lod = std::clamp<double>(lod, 0, hasLevels ? image_.levels - 1 - image_.firstLevel : 0);
    if (variant_.result == LevelOfDetail) return {u32(toBits(float(lod))), u32(toBits(float(unclamped)))};
    auto nearest = unsigned(std::floor(lod + 0.5)), finer = unsigned(lod);
    if (variant_.result != Filtered) return gather(query, nearest);
    if (sampler_.levels != Sampler::Levels::Blended || lod == finer || image_.format->isInteger())
      return filter(query, nearest, linear);
    return blend(std::array{filter(query, finer, linear), filter(query, finer + 1, linear)},
                 std::array{finer + 1 - lod, lod - finer});
  }

  static Texel blend(std::span<const Texel> texels, std::span<const double> weights) {
    Texel blended;
    for (unsigned channel = 0; channel < 4; ++channel) {
      double sum = 0;
      for (size_t i = 0; i < texels.size(); ++i) sum += weights[i] * fromBits<float>(texels[i][channel]);
      blended[channel] = toBits(float(sum));
    }
    return blended;
  }

  /// In texels of that level.
  Point place(const Query& query, unsigned level) const {
    std::array<u32, 3> size = image_.sizeAt(image_.firstLevel + level);
    Point point{};
    for (unsigned axis = 0; axis < dimensions_; ++axis) {
      // A cube's face spans 1 to 2.
      double coordinate = query.point[axis] - (access_.shape == Shape::Cube);
      point[axis] = toFixedPoint(coordinate * (normalized_ ? size[axis] : 1)) + double(query.offsets[axis]);
    }
    return point;
  }

  i64 layerOf(const Query& query) const {
    auto layer = i64(std::nearbyint(toFixedPoint(query.point[2])));
    // Each cube of an array takes eight numbers, and six layers.
    if (access_.shape == Shape::Cube) layer = layer / 8 * 6 + layer % 8;
    return std::clamp<i64>(layer, 0, image_.size[2] - 1);
  }

  Texel fetch(const Query& query, unsigned level, Point point, std::array<int, 3> step) const {
    std::array<u32, 3> size = image_.sizeAt(image_.firstLevel + level);
    Position position{0, 0, layerOf(query)};
    for (unsigned axis = 0; axis < dimensions_; ++axis)
      position[axis] = wrap(i64(std::floor(point[axis])) + step[axis], size[axis], sampler_.edges[axis]);
    const TexelFormat& format = *image_.format;
    const u8* from = access_.locate(position, level, Access::Load);
    Texel texel = format.read(from);
    if (!from && sampler_.border == Sampler::Colour::White) texel.fill(format.one());
    if (!from && sampler_.border == Sampler::Colour::Black) texel[3] = format.one();
    if (variant_.compares) {
      double depth = fromBits<float>(texel[0]);
      unsigned outcome = query.reference < depth ? 0 : query.reference == depth ? 1 : 2;
      texel.fill(toBits(float(bit(sampler_.comparison, outcome))));
    }
    return format.select(texel, image_.selectors);
  }

  Texel filter(const Query& query, unsigned level, bool linear) const {
    Point point = place(query, level);
    if (!linear) return fetch(query, level, point, {});
    for (double& coordinate : point) coordinate -= 0.5;
    std::array<Texel, 8> corners;
    std::array<double, 8> weights;
    for (unsigned which = 0; which < 1U << dimensions_; ++which) {
      corners[which] = fetch(query, level, point, {bit(which, 0), bit(which, 1), bit(which, 2)});
      weights[which] = 1;
      for (unsigned axis = 0; axis < dimensions_; ++axis) {
        double beyond = point[axis] - std::floor(point[axis]);
        weights[which] *= bit(which, axis) ? beyond : 1 - beyond;
      }
    }
    return blend(std::span(corners).first(1U << dimensions_), weights);
  }

  /// The one channel that dmask names, of the four texels that a linear filter would blend, or of four in a row.
  Texel gather(const Query& query, unsigned level) const {
    constexpr std::array<int, 3> kSquare[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}, kRow[] = {{-1}, {0}, {1}, {2}};
    Point point = place(query, level);
    point[0] -= 0.5;
    if (variant_.result == Square) point[1] -= 0.5;
    unsigned channel = std::countr_zero(unsigned(access_.modifiers.dmask)) % 4;
    Texel gathered;
    for (unsigned i = 0; i < 4; ++i)
      gathered[i] = fetch(query, level, point, variant_.result == Square ? kSquare[i] : kRow[i])[channel];
    return gathered;
  }

  ImageAccess access_;
  const Image& image_;
  Variant variant_;
  Sampler sampler_;
  bool normalized_;
  unsigned dimensions_; ///< The axes that are filtered.
};

void add(Table& t, const std::string& name, Variant variant) {
  auto execute = [=](Wave& wave, In in) {
    if (wave.exec()) Sampling(wave, in, variant).run();
  };
  t.add(name, {Unit::Sampler, 1, execute});
}

/// Every combination of the name's parts, though no chip has them all.
void addVariants(Table& t, const std::string& stem, Variant::Result result) {
  for (auto [lodName, lod] :
       {std::pair{"", FromQuad}, {"_b", Biased}, {"_d", FromSlopes}, {"_cd", FromSlopes}, {"_l", Given}, {"_lz", Zero}})
    for (unsigned parts = 0; parts < 16; ++parts) {
      auto part = [&](unsigned index, const char* text) { return bit(parts, index) ? text : ""; };
      add(t, stem + part(0, "_c") + lodName + part(1, "_cl") + part(2, "_o") + part(3, "_g16"),
          {result, lod, bit(parts, 0), bit(parts, 1), bit(parts, 2), bit(parts, 3)});
    }
}

} // namespace

void addSampling(Table& t) {
  addVariants(t, "image_sample", Filtered);
  addVariants(t, "image_gather4", Square);
  add(t, "image_gather4h", {Row});
  add(t, "image_get_lod", {LevelOfDetail});
}

} // namespace burin::emulator
