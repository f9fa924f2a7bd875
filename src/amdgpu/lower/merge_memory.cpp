// Joins neighbouring loads and stores, and brings all to whole dwords, shorts or bytes.
//
// Within a block, plain accesses at constant distances from one base form a group until something that may alias them
// comes between. A group is cut into runs of neighbours. A run is loaded at its first member, or stored at its last.
#include "amdgpu/abi.h"
#include "amdgpu/lower/demand.h"
#include "amdgpu/lower/words.h"
#include "amdgpu/memory_ops.h"
#include "amdgpu/passes.h"
#include "amdgpu/spaces.h"
#include "passes/rule_sets.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

constexpr size_t kMaxOpenGroups = 16;
/// In one group. Each store is compared with the others.
constexpr size_t kMaxLoads = 1024, kMaxStores = 64;
/// That one instruction of each unit moves.
constexpr int64_t kMaxVectorBytes = kWidestTransfer, kMaxScalarBytes = 64;
constexpr uint8_t kDwordAlignLog2 = 2;
/// Reading unused arguments is cheaper than another instruction.
constexpr int64_t kMaxArgumentGap = 8;

struct Member {
  Value value;
  int64_t offset, bytes;
};

struct Group {
  Value base;
  Access access; // of the first member
  bool stores;
  llvm::SmallVector<Member, 4> members;
};

struct Run {
  int64_t start, bytes;
  uint8_t alignLog2;
  unsigned firstMember, memberCount;
  unsigned seen = 0; // the stores that the sweep has passed
  Words words;       // once they are loaded
};

class Merger {
public:
  Merger(Context& context, Function& function)
      : module_(context.module), f_(function), merges_(context.settings.optimization > 0), places_(function.size()) {}

  void run() {
    for (const Block& block : f_.blocks) {
      for (const Value value : block.insts) scan(value);
      closeGroups([](const Group&) { return true; });
    }
    rewrite(module_, f_, simplifyAmdgpuRules,
            [this](Builder& b, Value old, const Inst& inst) { return visit(b, old, inst); });
  }

private:
  struct Place {
    uint32_t run = 0;             // from 1
    uint32_t offset : 31 = 0;     // within the run
    bool signExtends : 1 = false; // a sext takes the value, so a narrow load may as well do that
  };

  template <class Predicate>
  void closeGroups(Predicate shouldClose) {
    std::erase_if(open_, [&](Group& group) {
      if (!shouldClose(group)) return false;
      cutIntoRuns(group);
      return true;
    });
  }

  /// A vector of three is stored as one of four. Undefined lanes at the end need no register, and leave memory alone.
  Type definedPart(Value stored) const {
    if (f_.op(stored) != Op::Construct) return f_.type(stored);
    const auto laneAt = [&](unsigned index) { return f_.operand(stored, index); };
    return f_.type(stored).withLanes(lanesWorthStoring(f_, f_[stored].count, laneAt));
  }

  void scan(Value value) {
    const Inst& inst = f_[value];
    if (inst.op == Op::SExt) places_[inst.in[0]].signExtends = true;
    if (!is(inst.op, trait::Reads) && !is(inst.op, trait::Writes)) return;
    const bool stores = inst.op == Op::Store;
    if ((inst.op != Op::Load && !stores) || !inst.access().isPlain() || !merges_) {
      const bool writes = inst.op != Op::AmdImageRead;
      closeGroups(
          [&](const Group& group) { return group.stores || (writes && group.access.space != space::kConstant); });
      return;
    }

    const Access access = inst.access();
    const auto [base, offset] = splitAddress(f_, inst.in[0]);
    const Member member{value, offset,
                        static_cast<int64_t>(module_.types.storeSize(stores ? definedPart(inst.in[1]) : inst.type))};
    const auto isHome = [&, base = base](const Group& group) {
      return group.base == base && group.stores == stores && group.access.space == access.space &&
             group.access.invariant == access.invariant && group.access.nontemporal == access.nontemporal &&
             f_.location(group.members[0].value).ldsFills == f_.location(value).ldsFills;
    };
    const auto overlaps = [&](const Member& other) {
      return other.offset < member.offset + member.bytes && member.offset < other.offset + other.bytes;
    };
    closeGroups([&](const Group& group) {
      if (isHome(group))
        return group.members.size() == (stores ? kMaxStores : kMaxLoads) ||
               (stores && std::ranges::any_of(group.members, overlaps));
      const bool conflicts = (stores && !group.access.invariant) || (group.stores && !access.invariant);
      const bool isApart = access.object && group.access.object && access.object != group.access.object;
      return conflicts && !isApart && space::mayAlias(access.space, group.access.space);
    });
    // An offset past 32 bits joins no group, so sums of offsets cannot overflow.
    if (offset != static_cast<int32_t>(offset)) return closeGroups(isHome);
    if (const auto home = std::ranges::find_if(open_, isHome); home != open_.end())
      return home->members.push_back(member);
    if (open_.size() == kMaxOpenGroups) {
      cutIntoRuns(open_.front());
      open_.erase(open_.begin());
    }
    open_.push_back({base, access, stores, {member}});
  }

  void cutIntoRuns(Group& group) {
    std::ranges::sort(group.members, {}, [](const Member& member) { return std::pair(member.offset, member.value); });
    const bool areKernargs = f_.op(group.base) == Op::AmdKernargPtr;
    const bool areArguments = !group.stores && (areKernargs || f_.op(group.base) == Op::AmdDispatchPtr);
    const bool isConstant = !group.stores && group.access.space == space::kConstant;
    const int64_t limit = isConstant ? kMaxScalarBytes : kMaxVectorBytes, gap = areArguments ? kMaxArgumentGap : 0;
    for (size_t first = 0, next = 0; first < group.members.size(); first = next) {
      int64_t start = group.members[first].offset, end = start + group.members[first].bytes;
      uint8_t alignLog2 = f_[group.members[first].value].access().alignLog2;
      if (areArguments) { // the base is aligned, so the run can start at a whole dword
        start &= ~int64_t{3};
        alignLog2 = Access{.alignLog2 = areKernargs ? kKernargAlignLog2 : kDwordAlignLog2}.at(start).alignLog2;
      }
      const bool isDwordAligned = alignLog2 >= kDwordAlignLog2;
      const bool mayGrow = isDwordAligned || group.access.space == space::kGlobal;
      for (next = first + 1; mayGrow && next < group.members.size(); ++next) {
        const Member& member = group.members[next];
        if (member.offset > end + gap || member.offset + member.bytes - start > limit) break;
        end = std::max(end, member.offset + member.bytes);
      }
      // The scalar unit loads whole dwords only.
      const int64_t bytes = isConstant && isDwordAligned ? (end - start + 3) & ~3 : end - start;
      runs_.push_back(
          {start, bytes, alignLog2, static_cast<unsigned>(members_.size()), static_cast<unsigned>(next - first)});
      for (size_t i = first; i < next; ++i) {
        Place& place = places_[members_.emplace_back(group.members[i]).value];
        place.run = runs_.size();
        place.offset = group.members[i].offset - start;
      }
    }
  }

  Value visit(Builder& b, Value old, const Inst& inst) {
    if (inst.op == Op::Load) return load(b, old, inst);
    if (inst.op == Op::Store) return store(b, old, inst);
    if (inst.op == Op::Bitcast && (inst.type.isVector() || b.type(inst.in[0]).isVector()))
      return unpack(b, inst.type, wordsOf(b, inst.in[0]), 0);
    if ((inst.op == Op::AmdReadFirstLane || inst.op == Op::AmdReadLane) && inst.type != kI32) return readLane(b, inst);
    return kNoValue;
  }

  static Words wordsOf(Builder& b, Value value) {
    WordPacker packer;
    packer.append(b, value);
    return packer.finish(b);
  }

  static Value readLane(Builder& b, const Inst& inst) {
    const Type wide = inst.type.isBool() ? inst.type.withElement(kI32) : inst.type;
    Words words = wordsOf(b, b.cast(Op::ZExt, inst.in[0], wide));
    for (Value& word : words) word = b.make(inst.op, kI32, Values{word, inst.in[1]}.first(inst.count));
    return b.cast(Op::Trunc, unpack(b, wide, words, 0), inst.type);
  }

  static Access realigned(const Builder& b, Value address, Access access) {
    constexpr unsigned kMostUseful = std::countr_zero(uint64_t{kMaxScalarBytes});
    access.alignLog2 = std::max<unsigned>(access.alignLog2, std::min(b.known(address).trailingZeros(), kMostUseful));
    return access;
  }

  static Words loadWords(Builder& b, Value address, int64_t bytes, Access access, bool signExtends) {
    access = realigned(b, address, access);
    Words words;
    const int64_t limit = access.invariant ? kMaxScalarBytes : kMaxVectorBytes;
    for (int64_t done = 0; done < bytes;) {
      const int64_t piece = std::min<int64_t>(firstPieceBytes(bytes - done), limit);
      Access part = access.at(done);
      part.narrowBytes = piece % 4;
      part.signExtends = signExtends && piece == bytes && piece < 4;
      const Value loaded = b.load(kI32.withLanes((piece + 3) / 4), b.offsetBy(address, done), part);
      if (done % 4) // the last of three bytes, which goes above the first two
        words.back() = b.binary(Op::Or, b.withConstant(Op::Shl, loaded, 16), words.back());
      else
        for (unsigned i = 0; i < (piece + 3) / 4; ++i) words.push_back(b.extract(loaded, i));
      done += piece;
    }
    return words;
  }

  static void storeWords(Builder& b, Value address, int64_t bytes, Access access, Values words) {
    access = realigned(b, address, access);
    for (int64_t done = 0; done < bytes;) {
      const int64_t piece = std::min<int64_t>(firstPieceBytes(bytes - done), kMaxVectorBytes);
      const Value data =
          piece >= 4 ? b.construct(kI32.withLanes(piece / 4), words.subspan(done / 4, piece / 4))
                     : b.resize(b.withConstant(Op::LShr, words[done / 4], done % 4 * 8), Type::integer(piece * 8));
      b.store(b.offsetBy(address, done), data, access.at(done));
      done += piece;
    }
  }

  Value load(Builder& b, Value old, const Inst& inst) {
    const Place place = places_[old];
    Access access = inst.access();
    if (!place.run)
      return unpack(b, inst.type, loadWords(b, inst.in[0], b.types.storeSize(inst.type), access, place.signExtends), 0);
    Run& run = runs_[place.run - 1];
    access.alignLog2 = run.alignLog2;
    if (run.words.empty())
      run.words = loadWords(b, b.offsetBy(inst.in[0], -int64_t{place.offset}), run.bytes, access, place.signExtends);
    return unpack(b, inst.type, run.words, place.offset);
  }

  Value store(Builder& b, Value old, const Inst& inst) {
    const Place place = places_[old];
    Access access = inst.access();
    if (!place.run) {
      storeWords(b, inst.in[0], b.types.storeSize(b.type(inst.in[1])), access, wordsOf(b, inst.in[1]));
    } else if (Run& run = runs_[place.run - 1]; ++run.seen == run.memberCount) {
      WordPacker packer;
      for (const Member& member : std::span(members_).subspan(run.firstMember, run.memberCount)) {
        packer.append(b, f_[member.value].in[1]);
        packer.truncate(member.offset + member.bytes - run.start);
      }
      access.alignLog2 = run.alignLog2;
      storeWords(b, b.offsetBy(inst.in[0], -int64_t{place.offset}), run.bytes, access, packer.finish(b));
    }
    return Builder::kErased;
  }

  const Module& module_;
  Function& f_;
  bool merges_;
  std::vector<Group> open_;
  std::vector<Run> runs_;
  std::vector<Member> members_; // of each run in turn, by offset
  std::vector<Place> places_;
};

} // namespace

void mergeMemory(Context& context, Function& function) { Merger(context, function).run(); }

} // namespace burin::amdgpu
