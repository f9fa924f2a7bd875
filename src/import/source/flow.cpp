#include "import/source/flow.h"

#include "import/source/intrinsics.h"
#include "ir/cfg.h"

namespace burin::source {
namespace {

class FlowChecker {
public:
  FlowChecker(Body& body, Flow& flow) : body_(body), flow_(flow) {}

  void run() {
    orderBlocks();
    addEdges();
    checkPhis();
    if (flow_.blocks.size() > 1) dominators_.emplace(flow_.blocks);
    for (const uint32_t block : flow_.order) checkUses(block);
  }

private:
  const Instruction& terminatorOf(uint32_t block) const { return body_.instructions[body_.blocks[block].end - 1]; }

  [[noreturn]] void fault(const Instruction& at, const llvm::Twine& cause) {
    body_.suspect = &at - body_.instructions.data();
    fail(Failure::Kind::Broken, cause);
  }

  /// The search takes the last successor first, so that the first comes first in the order.
  void orderBlocks() {
    struct Visit {
      uint32_t block;
      Refs left; // the operands of its terminator that are yet to be looked at
    };
    llvm::SmallVector<Visit, 32> stack;
    flow_.order.clear();
    flow_.ids.assign(body_.blocks.size(), kNoBlock);
    const auto enter = [&](uint32_t block) {
      if (flow_.ids[block] != kNoBlock) return;
      flow_.ids[block] = 0; // marks it as seen; its real id follows below
      stack.push_back({block, terminatorOf(block).operands});
    };
    enter(0);
    while (!stack.empty()) {
      Refs& left = stack.back().left;
      if (left.empty()) {
        flow_.order.push_back(stack.pop_back_val().block);
        continue;
      }
      const Ref operand = left.back();
      left = left.drop_back();
      if (operand.isBlock()) enter(operand.index());
    }
    std::ranges::reverse(flow_.order);
    for (BlockId id = 0; id < flow_.order.size(); ++id) flow_.ids[flow_.order[id]] = id;
  }

  /// burin has one edge between two blocks, however often a terminator names the second.
  void addEdges() {
    flow_.blocks.clear();
    flow_.blocks.resize(flow_.order.size());
    for (BlockId from = 0; from < flow_.order.size(); ++from) {
      for (const Ref operand : terminatorOf(flow_.order[from]).operands) {
        if (!operand.isBlock()) continue;
        const BlockId to = flow_.ids[operand.index()];
        if (auto& preds = flow_.blocks[to].preds; preds.empty() || preds.back() != from) {
          preds.push_back(from);
          flow_.blocks[from].succs.push_back(to);
        }
      }
    }
  }

  /// The edges into a block form a linked list.
  struct Edge {
    uint32_t from, next;
  };
  /// A block as a predecessor. `phi` and `target` say what the counts are for, so that they never need clearing.
  struct Source {
    const Instruction* phi = nullptr; // the last that listed this block
    uint32_t listed = 0;              // how often that phi has listed it
    Ref value;                        // and with which value
    uint32_t target = kNowhere;       // the last successor whose phis were checked
    uint32_t edges = 0;               // how many lead from this block to that one
  };

  /// A phi lists a block once for each edge from it, even if that block cannot be reached.
  void checkPhis() {
    std::vector<Edge> edges;
    std::vector<uint32_t> firstEdge(body_.blocks.size(), kNowhere);
    for (uint32_t block = 0; block < body_.blocks.size(); ++block) {
      for (const Ref operand : terminatorOf(block).operands) {
        if (!operand.isBlock()) continue;
        if (operand.index() == 0) fault(terminatorOf(block), "nothing may branch to the entry block");
        edges.push_back({.from = block, .next = firstEdge[operand.index()]});
        firstEdge[operand.index()] = edges.size() - 1;
      }
    }
    std::vector<Source> sources(body_.blocks.size());
    for (uint32_t block = 0; block < body_.blocks.size(); ++block) {
      uint32_t edgeCount = 0;
      for (uint32_t at = firstEdge[block]; at != kNowhere; at = edges[at].next, ++edgeCount) {
        Source& source = sources[edges[at].from];
        if (source.target != block) source.edges = 0;
        source.target = block;
        ++source.edges;
      }
      bool isAtTop = true;
      for (const Instruction& instruction : body_.instructionsOf(block)) {
        isAtTop &= instruction.op == Opcode::Phi;
        if (instruction.op != Opcode::Phi) continue;
        if (!isAtTop) fault(instruction, "a phi must stand at the top of its block");
        checkPhi(instruction, edgeCount, sources);
      }
    }
  }

  void checkPhi(const Instruction& phi, uint32_t edgeCount, std::vector<Source>& sources) {
    if (phi.operands.size() != 2 * size_t{edgeCount})
      fault(phi, "the phi has " + llvm::Twine(phi.operands.size() / 2) + " entries, but " + llvm::Twine(edgeCount) +
                     " edges lead to its block");
    for (size_t index = 0; index < phi.operands.size(); index += 2) {
      Source& source = sources[phi.operands[index + 1].index()];
      if (source.phi != &phi) {
        source.phi = &phi;
        source.listed = 0;
        source.value = phi.operands[index];
      }
      if (source.target != phi.block || ++source.listed > source.edges)
        fault(phi, "the phi's entries do not match the predecessors of its block");
      if (source.value != phi.operands[index]) fault(phi, "the phi has different values for one predecessor");
    }
  }

  /// `below` can be reached. A body with only one such block has no tree of dominators, and needs none.
  bool dominates(uint32_t above, uint32_t below) const {
    return above == below || above == 0 ||
           (flow_.ids[above] != kNoBlock && dominators_->dominates(flow_.ids[above], flow_.ids[below]));
  }

  void checkUses(uint32_t block) {
    for (const Instruction& user : body_.instructionsOf(block)) {
      for (size_t index = 0; index < user.operands.size(); ++index) {
        const Instruction* definition = body_.definitionOf(user.operands[index]);
        if (!definition) continue;
        bool isAvailable = false;
        if (user.op == Opcode::Phi) {
          const uint32_t pred = user.operands[index + 1].index();
          isAvailable = flow_.ids[pred] == kNoBlock || dominates(definition->block, pred);
        } else {
          isAvailable = definition->block == block ? definition < &user : dominates(definition->block, block);
        }
        if (isAvailable) continue;
        const std::string_view name = body_.locals[definition->result].name;
        fault(user, "the definition of " + (name.empty() ? "an operand" : '%' + std::string(name)) +
                        " does not dominate this use");
      }
      if (user.hasToken && !givesConvergenceToken(body_, body_.definitionOf(user.token())))
        fault(user, "a convergence token must come from one of the llvm.experimental.convergence intrinsics");
    }
  }

  Body& body_;
  Flow& flow_;
  std::optional<Dominators> dominators_;
};

} // namespace

void checkFlow(Body& body, Flow& flow) { FlowChecker(body, flow).run(); }

} // namespace burin::source
