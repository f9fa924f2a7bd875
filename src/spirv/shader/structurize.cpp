// Nests any reducible graph, with no code duplicated.
//
// A block's successors that only it reaches are the arms of its selection. Its other children in the region tree follow
// that selection, one after another. A jump to any of them, or beyond, just falls out of the constructs that it is in,
// or breaks out of its loop. Where jumps to other blocks fall past too, a block is guarded by a test of a label that
// those jumps have set. So each block costs at most one test and each edge one store, however far it leads.
//
// A value that no longer dominates its uses goes through a variable, and so does a phi whose edges pass a test: phis
// at every merge on the way would grow with values times depth.
#include "spirv/shader/passes.h"
#include "spirv/shader/regions.h"
#include "spirv/shader/target.h"

#include <llvm/ADT/DenseMap.h>

namespace burin::spirv::shader {
namespace {

/// Deeper than kMaxDepth, regions of more than kSmallRegion blocks follow each other under guards: drivers nest far
/// less than SPIR-V allows.
constexpr unsigned kMaxDepth = 24, kSmallRegion = 8;
/// Each costs two of SPIR-V's 1023 levels.
constexpr unsigned kMaxLoopDepth = 480;

/// An edge whose target is yet to come.
struct Tail {
  BlockId from;
  unsigned slot;  // among the successors of `from`
  BlockId origin; // the one block of the old graph whose edge it carries, or kNoBlock
};

/// The slots of a CondBr.
constexpr unsigned kIfTrue = 0, kIfFalse = 1;

/// An edge of the old graph, whose lanes fall through the new one until they come to its target.
struct Jump {
  BlockId from, target;
};

/// The lanes that reach some point.
struct Flow {
  llvm::SmallVector<Tail, 2> tails;
  llvm::SmallVector<Jump, 2> unlabelled; // the jumps that have met no test, and so have not had to set the label
  uint32_t jumps = 0;                    // that are on their way
  BlockId header = kNoBlock;             // of the construct that has just ended, and whose merge block comes next
};

/// The innermost loop that is being laid out. Outside all loops it has no header.
struct OpenLoop {
  BlockId header = kNoBlock;
  Flow breaks, continues;
  uint32_t waiting = 0; // blocks that are due to follow, in all its open constructs
};

using Queue = llvm::SmallVector<BlockId, 8>; // the next one last

class Structurizer {
public:
  Structurizer(Function& function, const Regions& regions)
      : f_(function), regions_(regions), loops_(regions.loops()), nodes_(function.blocks.size()) {
    for (BlockId block = 0; block < nodes_.size(); ++block) {
      nodes_[block].oldSuccs = f_.blocks[block].succs;
      nodes_[block].oldPreds = std::exchange(f_.blocks[block].preds, {});
    }
    for (const Annotation& hint : f_.annotations) {
      if (!is(f_.op(hint.value), trait::Terminator)) continue;
      auto& hints = hint.kind == Annotation::Kind::BranchHint ? selectionHints_ : loopHints_;
      hints[hint.value] = hint.words[0];
    }
  }

  void run() {
    OpenLoop none;
    loop_ = &none;
    Flow flow;
    placeRegion(flow, 0);
    if (!flow.tails.empty()) enter(flow, addBlock(Op::Ret));
    storeLabels();
    for (const BlockId block : order_) mendPhis(block);
    for (const BlockId block : order_)
      f_.blocks[block].insts.insert(f_.blocks[block].insts.begin(), nodes_[block].newPhis.begin(),
                                    nodes_[block].newPhis.end());
    markHeaders();
    reorderBlocks(f_, order_);
    if (label_) demoteValues(); // only a test makes paths that the old graph did not have
    for (const auto& [block, merge] : merges_) f_.blocks[block].insts.insert(f_.blocks[block].insts.end() - 1, merge);
    f_.blocks[0].insts.insert(f_.blocks[0].insts.begin(), variables_.begin(), variables_.end());
  }

private:
  struct Node {
    llvm::SmallVector<BlockId, 2> oldPreds, oldSuccs;
    llvm::SmallVector<BlockId, 2> origins; // Tail::origin, for each new predecessor
    uint32_t arrivals = 0;                 // jumps that are on their way to it
    bool isHeader = false, isPassage = false;
    llvm::SmallVector<Value, 0> newPhis;
    BlockId merge = kNoBlock, continueBlock = kNoBlock; // of the construct that it heads
    Word control = 0;                                   // likewise: its hint
    llvm::SmallVector<BlockId, 1> labels;               // that its edges must set
  };

  // Building blocks.

  BlockId addBlock(Op terminator, Values operands = {}) {
    const BlockId block = f_.addBlock();
    nodes_.emplace_back();
    f_.blocks[block].insts.push_back(f_.add(terminator, kVoid, operands));
    f_.blocks[block].succs.resize(terminator == Op::CondBr ? 2 : terminator == Op::Br ? 1 : 0);
    return block;
  }

  /// Before the terminator.
  Value append(BlockId block, Op op, Type type, Values operands) {
    std::vector<Value>& insts = f_.blocks[block].insts;
    return *insts.insert(insts.end() - 1, f_.add(op, type, operands));
  }

  Value addVariable(Type type) {
    return variables_.emplace_back(f_.add(Op::Alloca, Type::pointer(kStackSpace), {}, 0, StackSlot{type}.imm()));
  }

  void connect(const Tail& tail, BlockId to) {
    f_.blocks[tail.from].succs[tail.slot] = to;
    f_.blocks[to].preds.push_back(tail.from);
    nodes_[to].origins.push_back(tail.origin);
  }

  /// Lays the block out next, and leads the flow's open edges to it.
  void enter(Flow& flow, BlockId block) {
    order_.push_back(block);
    if (flow.header != kNoBlock) nodes_[std::exchange(flow.header, kNoBlock)].merge = block;
    for (const Tail& tail : flow.tails) connect(tail, block);
    flow.tails.clear();
  }

  /// The next block that the flow enters will be the merge block of `header`.
  void endConstruct(Flow& flow, BlockId header) {
    nodes_[header].isHeader = true;
    flow.header = header;
  }

  /// Leads the flow through a passage: a new, empty block.
  BlockId passThrough(Flow& flow) {
    const BlockId block = addBlock(Op::Br), origin = flow.tails.size() == 1 ? flow.tails[0].origin : kNoBlock;
    nodes_[block].isPassage = true;
    enter(flow, block);
    flow.tails.push_back({block, 0, origin});
    return block;
  }

  /// Adds the lanes that come out of an inner construct to those of the outer one.
  void join(Flow& outer, Flow& inner) {
    if (inner.header != kNoBlock && !inner.tails.empty()) passThrough(inner); // no two constructs share a merge block
    outer.tails.append(inner.tails);
    outer.unlabelled.append(inner.unlabelled);
    outer.jumps += inner.jumps;
  }

  /// Leads the flow to a block that branches on whether the jump is to `target`.
  BlockId test(Flow& flow, BlockId target) {
    for (const Jump& jump : flow.unlabelled) nodes_[jump.from].labels.push_back(jump.target);
    flow.unlabelled.clear();
    if (!label_) label_ = addVariable(kI32);
    const BlockId block = addBlock(Op::CondBr, {kNoValue});
    const Value condition =
        append(block, Op::Eq, kI1, {append(block, Op::Load, kI32, {label_}), f_.constant(kI32, target)});
    f_[f_.blocks[block].terminator()].in[0] = condition;
    enter(flow, block);
    return block;
  }

  // Laying out regions.

  /// Whether the block's region is too large to be nested any deeper.
  bool isCrowded(BlockId block) const { return depth_ >= kMaxDepth && regions_.size(block) > kSmallRegion; }

  void placeRegion(Flow& flow, BlockId root) {
    Queue queue;
    place(flow, root, queue);
    drain(flow, queue);
  }

  /// Places the queued blocks. One needs no guard if all the jumps that are on their way are to it.
  void drain(Flow& flow, Queue& queue) {
    while (!queue.empty()) {
      const BlockId block = queue.pop_back_val();
      --loop_->waiting;
      if (flow.jumps != nodes_[block].arrivals) {
        placeGuarded(flow, block, queue);
        continue;
      }
      flow.jumps = 0;
      flow.unlabelled.clear();
      place(flow, block, queue);
    }
  }

  void placeGuarded(Flow& flow, BlockId block, Queue& queue) {
    const BlockId guard = test(flow, block);
    flow.jumps -= nodes_[block].arrivals;
    Flow inner{{{guard, kIfTrue, kNoBlock}}};
    ++depth_;
    if (isCrowded(block))
      place(inner, block, queue); // its children follow the guard, each under one of its own
    else
      placeRegion(inner, block);
    --depth_;
    flow.tails.push_back({guard, kIfFalse, kNoBlock});
    join(flow, inner);
    endConstruct(flow, guard);
  }

  /// Queues those of the block's children that are to follow it.
  void place(Flow& flow, BlockId block, Queue& queue) {
    loops_.isHeader(block) ? placeLoop(flow, block) : placeBlock(flow, block, queue);
  }

  bool mayBeArm(BlockId block, BlockId succ) const {
    return regions_.parent(succ) == block && nodes_[succ].oldPreds.size() == 1 && !regions_.continuesLoop(succ) &&
           !regions_.isBareExit(succ) && !isCrowded(succ);
  }

  /// For each successor, whether its region is nested in the block's selection.
  llvm::SmallVector<bool, 2> chooseArms(BlockId block) const {
    const auto& succs = nodes_[block].oldSuccs;
    llvm::SmallVector<bool, 2> isArm;
    for (const BlockId succ : succs) isArm.push_back(succs.size() > 1 && mayBeArm(block, succ));
    const Inst& terminator = f_[f_.blocks[block].terminator()];
    if (terminator.op == Op::Switch) {
      // Lanes that reach one case by different values need not run it together, but they do meet at the merge block.
      const auto cases = countCases(f_, f_.blocks[block].terminator(), succs.size());
      for (size_t slot = 0; slot < succs.size(); ++slot) {
        const bool hasOneValue = slot != 0 && cases[slot] == 1; // slot 0 is the default
        isArm[slot] &= hasOneValue || !regions_.hasWaveOperation(succs[slot]);
      }
    } else if (terminator.op == Op::CondBr) {
      // After `if (c) break;` or `if (c) return;` the rest need not be nested.
      const auto leaves = [&](unsigned slot) {
        return isArm[slot] ? !regions_.rejoins(succs[slot])
                           : regions_.isBareExit(succs[slot]) || !loops_.contains(loop_->header, succs[slot]);
      };
      // If both ways leave, the smaller one is nested.
      const unsigned smaller = regions_.size(succs[kIfFalse]) < regions_.size(succs[kIfTrue]) ? kIfFalse : kIfTrue;
      const unsigned first = leaves(smaller) ? smaller : 1 - smaller;
      if (leaves(first)) isArm[1 - first] = false;
    }
    return isArm;
  }

  void placeBlock(Flow& flow, BlockId block, Queue& queue) {
    enter(flow, block);
    const auto succs = nodes_[block].oldSuccs;
    const auto isArm = chooseArms(block);
    llvm::SmallDenseMap<BlockId, bool, 4> arms;
    for (size_t slot = 0; slot < succs.size(); ++slot) arms[succs[slot]] = isArm[slot];
    for (const BlockId child : llvm::reverse(regions_.children(block))) {
      const bool isContinueBlock = regions_.continuesLoop(child) && !loops_.isHeader(child); // which its loop places
      if (arms.lookup(child) || isContinueBlock || regions_.isBareExit(child)) continue;
      queue.push_back(child);
      ++loop_->waiting;
    }

    const Value terminator = f_.blocks[block].terminator();
    const bool isSwitch = f_.op(terminator) == Op::Switch;
    const Flow* joined = nullptr; // the flow that an edge straight from the block has joined
    ++depth_;
    for (unsigned slot = 0; slot < succs.size(); ++slot) {
      Flow edge{{{block, slot, block}}};
      if (isArm[slot]) {
        placeRegion(edge, succs[slot]);
        join(flow, edge);
      } else if (const Op exit = exitInPlace(succs[slot]); exit != Op::None) {
        enter(edge, addBlock(exit));
      } else {
        // Successors must differ, and a switch may lead straight to its cases and its merge block alone.
        Flow& destination = destinationOf(flow, succs[slot]);
        if (joined == &destination || (isSwitch && &destination != &flow))
          passThrough(edge);
        else
          joined = &destination;
        jump(destination, edge.tails[0], succs[slot]);
      }
    }
    --depth_;
    if (succs.size() < 2 && !isSwitch) return;
    endConstruct(flow, block);
    nodes_[block].control = selectionHints_.lookup(terminator);
  }

  /// The terminator that can stand in place of a jump to `target`; None if there is none.
  /// In a loop a return is a break, after which the lanes fall to the end: that leaves the loop a plain one.
  Op exitInPlace(BlockId target) const {
    if (!regions_.isBareExit(target)) return Op::None;
    const Op exit = f_.op(f_.blocks[target].terminator());
    return exit == Op::Ret && loop_->header != kNoBlock ? Op::None : exit;
  }

  /// A jump to the next round just falls to the end of the body, unless blocks are due on the way.
  Flow& destinationOf(Flow& flow, BlockId target) {
    if (!loops_.contains(loop_->header, target)) return loop_->breaks;
    const bool continues = loop_->header != kNoBlock && target == regions_.continueTarget(loop_->header);
    return continues && loop_->waiting ? loop_->continues : flow;
  }

  void jump(Flow& destination, const Tail& tail, BlockId target) {
    destination.tails.push_back(tail);
    if (&destination == &loop_->continues) return; // it meets no test
    destination.unlabelled.push_back({tail.from, target});
    ++destination.jumps;
    ++nodes_[target].arrivals;
  }

  /// A new block heads the construct and takes the phis, since the old header may head a selection too.
  void placeLoop(Flow& flow, BlockId header) {
    const BlockId head = addBlock(Op::Br), target = regions_.continueTarget(header);
    std::vector<Value>& insts = f_.blocks[header].insts;
    const auto phisEnd = insts.begin() + f_.phis(header).size();
    f_.blocks[head].insts.insert(f_.blocks[head].insts.begin(), insts.begin(), phisEnd);
    insts.erase(insts.begin(), phisEnd);
    nodes_[head].oldPreds = nodes_[header].oldPreds;
    nodes_[header].arrivals = 0;
    enter(flow, head);

    OpenLoop loop{header};
    OpenLoop* const outer = std::exchange(loop_, &loop);
    Flow body{{{head, 0, kNoBlock}}};
    ++depth_;
    if (regions_.continuesLoop(header)) { // a loop of one block
      loop.continues = std::move(body);
    } else {
      Queue queue;
      placeBlock(body, header, queue);
      drain(body, queue);
      endBody(body, target);
    }
    --depth_;
    const BlockId continueBlock = placeContinueBlock(head, target);
    loop_ = outer;

    join(flow, loop.breaks);
    endConstruct(flow, head);
    Node& node = nodes_[head];
    node.continueBlock = continueBlock;
    const Word hint = loopHints_.lookup(f_.blocks[regions_.latch(header)].terminator());
    node.control = hint & (spv::LoopControl::Unroll | spv::LoopControl::DontUnroll);
  }

  /// What falls to the end of the body is bound for the next round, or comes from an inner loop and leaves this one
  /// too.
  void endBody(Flow& body, BlockId target) {
    const uint32_t staying = nodes_[target].arrivals;
    if (!staying || staying == body.jumps) return join(staying ? loop_->continues : loop_->breaks, body);
    const BlockId block = test(body, target);
    loop_->continues.tails.push_back({block, kIfTrue, kNoBlock});
    loop_->breaks.tails.push_back({block, kIfFalse, kNoBlock});
    loop_->breaks.jumps += body.jumps - staying;
  }

  BlockId placeContinueBlock(BlockId head, BlockId target) {
    if (!regions_.continuesLoop(target)) {
      const BlockId block = passThrough(loop_->continues);
      connect(loop_->continues.tails[0], head);
      return block;
    }
    enter(loop_->continues, target);
    const auto& succs = nodes_[target].oldSuccs;
    for (unsigned slot = 0; slot < succs.size(); ++slot) {
      const Tail tail{target, slot, target};
      if (succs[slot] == loop_->header)
        connect(tail, head);
      else
        jump(loop_->breaks, tail, succs[slot]);
    }
    return target;
  }

  // Mending the values.

  /// A label is set before the branch: whichever way that goes, no test sees a label that was not set for it.
  void storeLabels() {
    for (const BlockId block : order_) {
      const Node& node = nodes_[block];
      if (node.labels.empty()) continue;
      Value label = f_.constant(kI32, node.labels[0]);
      if (node.labels.size() > 1)
        label = append(block, Op::Select, kI32,
                       {f_[f_.blocks[block].terminator()].in[0], f_.constant(kI32, node.oldSuccs[0]),
                        f_.constant(kI32, node.oldSuccs[1])});
      append(block, Op::Store, kVoid, {label_, label});
    }
  }

  /// Whether each path to the block carries one old edge, with no test on the way.
  bool keepsEdges(BlockId block) const {
    return llvm::all_of(llvm::zip(nodes_[block].origins, f_.blocks[block].preds), [&](const auto& edge) {
      const auto [origin, pred] = edge;
      return origin != kNoBlock || (nodes_[pred].isPassage && keepsEdges(pred));
    });
  }

  /// What the predecessors of the block give to the old phi. Where edges meet in a passage, that gets a phi too.
  llvm::SmallVector<Value, 4> incoming(Value phi, BlockId block) {
    llvm::SmallVector<Value, 4> values;
    for (const auto [origin, pred] : llvm::zip(nodes_[block].origins, f_.blocks[block].preds)) {
      const auto further =
          origin == kNoBlock ? incoming(phi, pred) : llvm::SmallVector<Value, 4>{f_.operand(phi, places_[origin])};
      values.push_back(llvm::all_equal(further) ? further[0] : f_.add(Op::Phi, f_.type(phi), further));
      if (values.back() != further[0]) nodes_[pred].newPhis.push_back(values.back());
    }
    return values;
  }

  void mendPhis(BlockId block) {
    const auto phis = llvm::to_vector(f_.phis(block));
    if (phis.empty()) return;
    const Node& node = nodes_[block];
    places_.resize(nodes_.size());
    for (uint32_t place = 0; place < node.oldPreds.size(); ++place) places_[node.oldPreds[place]] = place;
    if (keepsEdges(block)) {
      for (const Value phi : phis) f_.setOperands(phi, incoming(phi, block));
      return;
    }
    for (const Value phi : phis) {
      const Value variable = addVariable(f_.type(phi));
      for (const BlockId pred : node.oldPreds)
        if (const Value input = f_.operand(phi, places_[pred]); f_.op(input) != Op::Undef)
          append(pred, Op::Store, kVoid, {variable, input});
      f_[phi].op = Op::Load;
      f_.setOperands(phi, {variable});
    }
  }

  void markHeaders() {
    places_.resize(nodes_.size());
    for (uint32_t place = 0; place < order_.size(); ++place) places_[order_[place]] = place;
    const auto number = [&](BlockId block) { return f_.constant(kI32, block == kNoBlock ? block : places_[block]); };
    for (const BlockId block : order_)
      if (const Node& node = nodes_[block]; node.isHeader)
        merges_.emplace_back(places_[block],
                             f_.add(Op::SpvMerge, kVoid,
                                    {number(node.merge), number(node.continueBlock), f_.constant(kI32, node.control)}));
  }

  /// Passes each value through a variable to the uses that it no longer dominates.
  void demoteValues() {
    const Dominators dominators(f_);
    const std::vector<BlockId> homes = f_.locateValues();
    std::vector<Value> variables(homes.size());
    const auto reload = [&](Value user, unsigned index, BlockId block, std::vector<Value>& into) {
      const Value value = f_.operand(user, index);
      if (value >= homes.size() || homes[value] == kNoBlock || dominators.dominates(homes[value], block)) return;
      if (!variables[value]) variables[value] = addVariable(f_.type(value));
      into.push_back(f_.add(Op::Load, f_.type(value), {variables[value]}));
      f_.operands(user)[index] = into.back();
    };
    std::vector<std::vector<Value>> forPhis(f_.blocks.size()); // by predecessor: the loads that end it
    for (BlockId block = 0; block < f_.blocks.size(); ++block)
      for (const Value phi : f_.phis(block))
        for (unsigned edge = 0; edge < f_[phi].count; ++edge)
          reload(phi, edge, f_.blocks[block].preds[edge], forPhis[f_.blocks[block].preds[edge]]);
    for (BlockId block = 0; block < f_.blocks.size(); ++block) {
      std::vector<Value>& insts = f_.blocks[block].insts;
      for (const Value value : std::exchange(insts, {})) {
        for (unsigned index = 0; f_.op(value) != Op::Phi && index < f_[value].count; ++index)
          reload(value, index, block, insts);
        if (is(f_.op(value), trait::Terminator)) llvm::append_range(insts, forPhis[block]);
        insts.push_back(value);
      }
    }
    for (Block& block : f_.blocks) {
      const auto isDemoted = [&](Value value) { return value < variables.size() && variables[value]; };
      for (const Value value : llvm::to_vector(llvm::make_filter_range(block.insts, isDemoted)))
        block.insts.insert(block.insts.end() - 1, f_.add(Op::Store, kVoid, {variables[value], value}));
    }
  }

  Function& f_;
  const Regions& regions_;
  const Loops& loops_;
  std::vector<Node> nodes_;
  llvm::DenseMap<Value, Word> selectionHints_, loopHints_; // by terminator; a loop's stands on its latch
  std::vector<BlockId> order_;                             // the blocks that are laid out so far
  std::vector<uint32_t> places_;                           // by block: among a phi's old operands, and later in order_
  std::vector<std::pair<BlockId, Value>> merges_;          // each header, by its new number, and its Op::SpvMerge
  std::vector<Value> variables_;
  Value label_ = kNoValue; // the variable that holds the target of a jump
  OpenLoop* loop_ = nullptr;
  unsigned depth_ = 0; // of the constructs that are open
};

} // namespace

void structurize(Context& context, Function& function) {
  const Regions regions(function);
  for (BlockId block = 0; block < function.blocks.size(); ++block)
    if (regions.loops().depth(block) > kMaxLoopDepth)
      return context.refuse(function, kNoValue,
                            "loops nest deeper than the limit of " + std::to_string(kMaxLoopDepth) + " for a shader");
  Structurizer(function, regions).run();
}

} // namespace burin::spirv::shader
