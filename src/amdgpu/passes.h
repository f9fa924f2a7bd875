// The AMDGPU passes from IR to allocated machine code, in the order in which they run.
#pragma once

#include "amdgpu/machine.h"
#include "passes/context.h"

namespace burin::amdgpu {

/// Takes from calls of intrinsics the operands that their other operands leave unused.
void dropUnusedOperands(Context& context);

/// Makes the functions and calls that inlining left follow convention.h.
void lowerCalls(Context& context);

/// Finds the kernel's target, and turns its parameters into loads from the kernarg segment.
void lowerArguments(Context& context, Function& function, MachineFunction& machine);

/// Keeps vectors of 8- and 16-bit elements in whole dwords, through phis and the operations that have a packed form.
void packNarrowVectors(Context& context, Function& function);

/// Leaves scalars of the widths that the rules know, and atomics that have an instruction.
void legalizeTypes(Context& context, Function& function);

/// Lays out LDS and the stack frame, turns pointers into integers, and lowers or refuses the calls that are left.
void lowerAddresses(Context& context, Function& function, MachineFunction& machine);

/// Joins neighbouring accesses, and brings all to whole dwords, shorts or bytes. The vectors that are left have 32-bit
/// elements, and only memory and image instructions make or take them.
void mergeMemory(Context& context, Function& function);

/// Lets a phi of narrow loaded values carry the word that they came in.
void widenPhis(Context& context, Function& function);

/// Where all lanes update one address atomically, combines their values and lets one lane do it.
void combineAtomics(Context& context, Function& function, MachineFunction& machine);

/// Applies the `lower` rules.
void lowerOperations(Context& context, Function& function);

/// Needs structured control flow. Decides what is uniform, and selects instructions and exec masks.
void select(Context& context, Function& function, MachineFunction& machine);

/// Folds moves between lanes, and between the halves of a register, into their neighbours.
void fuse(Context& context, Function& function, MachineFunction& machine);

/// Orders instructions to hide latency, within the registers of the occupancy that a model finds quickest.
void schedule(Context& context, Function& function, MachineFunction& machine);

/// Lets instructions read bytes and halves where they lie, by SDWA. Optional.
void foldSubDwords(Context& context, Function& function, MachineFunction& machine);

/// Joins operations on floats in twos, as packed instructions. Optional.
void pairFloats(Context& context, Function& function, MachineFunction& machine);

/// After allocation, names the whole aligned pair where a packed instruction reads one float twice.
void widenBroadcasts(Context& context, Function& function, MachineFunction& machine);

/// Moves to SGPRs the literals that no encoding holds.
void moveLiterals(Context& context, Function& function, MachineFunction& machine);

/// Gives the vector temporaries of whole-wave code registers that nothing else uses. See select/whole_wave.h.
void placeWholeWaveTemps(Context& context, Function& function, MachineFunction& machine);

/// Gives each temporary a register, spilling where they run out. No copy is left.
void allocateRegisters(Context& context, Function& function, MachineFunction& machine);

/// Sets up the stack of a function that has one, and saves the registers that it must preserve.
void buildFrame(Context& context, Function& function, MachineFunction& machine);

/// Drops the branches that do not pay, and leaves the others at the ends of blocks.
void finishBranches(Context& context, Function& function, MachineFunction& machine);

} // namespace burin::amdgpu
