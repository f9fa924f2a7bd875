// Moves the test at the start of a loop to its end.
// A loop that tests at its end takes one branch a round, and its body is sure to run once it is entered, so that what
// the body loads can be loaded before it.
#include "passes/optimiser/duplicate.h"
#include "passes/optimiser/passes.h"
#include "passes/optimiser/simplify.h"
#include "passes/prepare.h"

#include <llvm/ADT/STLExtras.h>

namespace burin {
namespace {

/// Instructions of a header.
constexpr unsigned kMaxCopied = 16;

bool testsAtStart(const Function& function, const Loops& loops, BlockId header) {
  const auto leaves = [&](BlockId block) {
    return llvm::any_of(function.blocks[block].succs, [&](BlockId succ) { return !loops.contains(header, succ); });
  };
  const Block& block = function.blocks[header];
  return function.op(block.terminator()) == Op::CondBr && leaves(header) &&
         llvm::none_of(block.preds, [&](BlockId pred) { return pred >= header && leaves(pred); });
}

/// For each block, itself if it heads a loop that is to be rotated; otherwise kNoBlock.
std::vector<BlockId> chooseHeaders(const Module& module, const Function& function, const Loops& loops) {
  std::vector<BlockId> headers(function.blocks.size(), kNoBlock);
  for (BlockId block = 0; block < headers.size() && loops.isReducible(); ++block)
    if (loops.isHeader(block) && isShortToCopy(module, function, block, kMaxCopied) &&
        testsAtStart(function, loops, block))
      headers[block] = block;
  return headers;
}

/// The two copies of a test must meet in blocks of their own, or another loop would get a second entry or latch.
/// Gives whether any edge was split.
bool splitEdgesToHeaders(Function& function, const Loops& loops, std::span<const BlockId> headers) {
  for (const BlockId header : headers)
    for (unsigned side = 0; header != kNoBlock && side < 2; ++side)
      if (const BlockId succ = function.blocks[header].succs[side]; loops.isHeader(succ))
        splitEdge(function, header, succ);
  return function.blocks.size() > headers.size();
}

} // namespace

void rotateLoops(Context& context, Function& function) {
  if (!hasCycle(function)) return;
  joinLoopTests(function);
  Dominators dominators(function);
  const Loops loops(function, dominators);
  std::vector<BlockId> headers = chooseHeaders(context.module, function, loops);
  if (llvm::all_equal(headers)) return; // all are kNoBlock, as the entry's is
  if (splitEdgesToHeaders(function, loops, headers)) {
    sortBlocks(function);
    dominators = Dominators(function);
    headers = chooseHeaders(context.module, function, Loops(function, dominators));
  }

  Demotion demotion(function, dominators, headers);
  for (const BlockId header : headers) {
    if (header == kNoBlock) continue;
    llvm::SmallVector<BlockId, 2> entries;
    llvm::copy_if(function.blocks[header].preds, std::back_inserter(entries),
                  [&](BlockId pred) { return pred < header; });
    copyBlockFor(function, header, entries);
  }
  demotion.finish();
  simplifySweep(context.module, function, Hints::kUsedUp);
  simplifyCfg(context, function);
}

} // namespace burin
