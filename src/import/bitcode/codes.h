// The numbers of LLVM's blocks and records, up to release 23. They never change. LLVM's own header is not used, since
// burin builds with releases that lack the later ones.
#pragma once

#include "import/source/symbol.h"

namespace burin::source::bitcode {

namespace block {
enum : uint64_t {
  kModule = 8,
  kAttributeLists = 9,
  kAttributeGroups = 10,
  kConstants = 11,
  kFunction = 12,
  kIdentification = 13,
  kNames = 14,
  kMetadata = 15,
  kAttachments = 16,
  kTypes = 17,
  kBundleTags = 21,
  kMetadataKinds = 22,
  kStrings = 23,
  kScopeNames = 26,
};
}

namespace identification {
enum : uint64_t { kProducer = 1, kEpoch = 2 };
}

namespace module_code {
enum : uint64_t {
  kVersion = 1,
  kTriple = 2,
  kLayout = 3,
  kAssembly = 4,
  kSection = 5,
  kLibrary = 6,
  kVariable = 7,
  kFunction = 8,
  kOldAlias = 9,
  kPurge = 10,
  kCollector = 11,
  kComdat = 12,
  kNamesOffset = 13,
  kAlias = 14,
  kMetadataCount = 15,
  kSourceName = 16,
  kHash = 17,
  kIFunc = 18,
  kAssemblyProperty = 19,
  kGuids = 20,
};
}

namespace attribute_code {
enum : uint64_t { kOldList = 1, kList = 2, kGroup = 3 };
/// How an attribute is written in a group.
enum Form : uint64_t { kFlag, kNumber, kKey = 3, kKeyAndValue, kUntyped, kTyped, kRange, kRanges };
} // namespace attribute_code

/// Those of the simple types are in kSimpleTypes.
namespace type_code {
enum : uint64_t {
  kCount = 1,
  kOpaque = 6,
  kInteger = 7,
  kTypedPointer = 8,
  kOldFunction = 9,
  kArray = 11,
  kVector = 12,
  kMmx = 17,
  kLiteralStruct = 18,
  kName = 19,
  kNamedStruct = 20,
  kFunction = 21,
  kPointer = 25,
  kTarget = 26,
  kByte = 27,
};
}

namespace name_code {
enum : uint64_t { kValue = 1, kBlock = 2, kFunction = 3 };
}

namespace metadata_code {
enum : uint64_t {
  kOldString = 1,
  kValue = 2,
  kTuple = 3,
  kName = 4,
  kDistinctTuple = 5,
  kKind = 6,
  kLocation = 7,
  kOldTuple = 8,
  kNamed = 10,
  kAttachment = 11,
  kGenericDebug = 12,
  kSubrange = 13,
  kEnumerator = 14,
  kBasicType = 15,
  kFile = 16,
  kDerivedType = 17,
  kCompositeType = 18,
  kSubroutineType = 19,
  kCompileUnit = 20,
  kSubprogram = 21,
  kLexicalBlock = 22,
  kLexicalBlockFile = 23,
  kNamespace = 24,
  kTemplateType = 25,
  kTemplateValue = 26,
  kGlobalVariable = 27,
  kLocalVariable = 28,
  kExpression = 29,
  kObjcProperty = 30,
  kImportedEntity = 31,
  kModule = 32,
  kMacro = 33,
  kMacroFile = 34,
  kStrings = 35,
  kSymbolAttachment = 36,
  kIndexOffset = 38,
  kIndex = 39,
};
}

namespace constant_code {
enum : uint64_t {
  kSetType = 1,
  kNull = 2,
  kUndef = 3,
  kInteger = 4,
  kWideInteger = 5,
  kFloat = 6,
  kAggregate = 7,
  kString = 8,
  kZeroEndedString = 9,
  kBinary = 10,
  kCast = 11,
  kOldGep = 12,
  kSelect = 13,
  kExtractElement = 14,
  kInsertElement = 15,
  kShuffle = 16,
  kCompare = 17,
  kOldAssembly = 18,
  kResizingShuffle = 19,
  kOldInBoundsGep = 20,
  kBlockAddress = 21,
  kData = 22,
  kOldAssembly2 = 23,
  kOldRangedGep = 24,
  kUnary = 25,
  kPoison = 26,
  kLocalEquivalent = 27,
  kOldAssembly3 = 28,
  kNoCfi = 29,
  kAssembly = 30,
  kRangedGep = 31,
  kGep = 32,
  kPointerAuthentication = 33,
  kPointerAuthentication2 = 34,
  kByte = 35,
  kWideByte = 36,
};
}

namespace function_code {
enum : uint64_t {
  kBlockCount = 1,
  kBinary = 2,
  kCast = 3,
  kOldGep = 4,
  kOldSelect = 5,
  kExtractElement = 6,
  kInsertElement = 7,
  kShuffle = 8,
  kOldCompare = 9,
  kRet = 10,
  kBr = 11,
  kSwitch = 12,
  kUnreachable = 15,
  kPhi = 16,
  kAlloca = 19,
  kLoad = 20,
  kVaArg = 23,
  kOldStore = 24,
  kExtractValue = 26,
  kInsertValue = 27,
  kCompare = 28,
  kSelect = 29,
  kOldInBoundsGep = 30,
  kLocationAgain = 33,
  kCall = 34,
  kLocation = 35,
  kFence = 36,
  kOldCmpXchg = 37,
  kOldAtomicRmw = 38,
  kAtomicLoad = 41,
  kOldAtomicStore = 42,
  kGep = 43,
  kStore = 44,
  kAtomicStore = 45,
  kCmpXchg = 46,
  kBundle = 55,
  kUnary = 56,
  kFreeze = 58,
  kAtomicRmw = 59,
  kBlockAddressUsers = 60,
  kFirstDebugRecord = 61,
  kLastDebugRecord = 66,
};

inline constexpr std::pair<uint64_t, Opcode> kRefused[] = {
    {13, Opcode::Invoke},     {31, Opcode::IndirectBr},  {39, Opcode::Resume},   {40, Opcode::LandingPad},
    {47, Opcode::LandingPad}, {48, Opcode::CleanupRet},  {49, Opcode::CatchRet}, {50, Opcode::CatchPad},
    {51, Opcode::CleanupPad}, {52, Opcode::CatchSwitch}, {57, Opcode::CallBr}};
} // namespace function_code

// These three tables are indexed by the number in a record.
inline constexpr Opcode kCasts[] = {Opcode::Trunc,     Opcode::ZExt,     Opcode::SExt,     Opcode::FpToUi,
                                    Opcode::FpToSi,    Opcode::UiToFp,   Opcode::SiToFp,   Opcode::FpTrunc,
                                    Opcode::FpExt,     Opcode::PtrToInt, Opcode::IntToPtr, Opcode::Bitcast,
                                    Opcode::SpaceCast, Opcode::PtrToAddr};

struct BinaryCode {
  Opcode forIntegers;
  std::optional<Opcode> forFloats;
};
inline constexpr BinaryCode kBinaries[] = {{Opcode::Add, Opcode::FAdd},
                                           {Opcode::Sub, Opcode::FSub},
                                           {Opcode::Mul, Opcode::FMul},
                                           {Opcode::UDiv},
                                           {Opcode::SDiv, Opcode::FDiv},
                                           {Opcode::URem},
                                           {Opcode::SRem, Opcode::FRem},
                                           {Opcode::Shl},
                                           {Opcode::LShr},
                                           {Opcode::AShr},
                                           {Opcode::And},
                                           {Opcode::Or},
                                           {Opcode::Xor}};

/// Several numbers are those of linkages that LLVM has dropped or renumbered, and give what it reads them as today.
inline constexpr Linkage kLinkageCodes[] = {Linkage::External,
                                            Linkage::Weak,
                                            Linkage::Appending,
                                            Linkage::Internal,
                                            Linkage::LinkOnce,
                                            Linkage::External,
                                            Linkage::External,
                                            Linkage::ExternWeak,
                                            Linkage::Common,
                                            Linkage::Private,
                                            Linkage::WeakOdr,
                                            Linkage::LinkOnceOdr,
                                            Linkage::AvailableExternally,
                                            Linkage::Private,
                                            Linkage::Private,
                                            Linkage::External,
                                            Linkage::Weak,
                                            Linkage::WeakOdr,
                                            Linkage::LinkOnce,
                                            Linkage::LinkOnceOdr};

// These give the flags for each bit of a field, from the lowest.
inline constexpr Flags kFastMathBits[] = {flag::FastMath,   flag::NoNaN,    flag::NoInf,       flag::NoSignedZero,
                                          flag::Reciprocal, flag::Contract, flag::Approximate, flag::Reassociate};
inline constexpr Flags kWrapBits[] = {flag::NoUnsignedWrap, flag::NoSignedWrap};
inline constexpr Flags kGepBits[] = {flag::InBounds | flag::NoSignedWrap, flag::NoSignedWrap, flag::NoUnsignedWrap};
inline constexpr uint64_t kInBoundsBit = 1; // of kGepBits

/// Rejects a code that the table has no row for.
template <typename Row, size_t kCount>
uint64_t checkedCode(const Row (&)[kCount], uint64_t code, const char* what) {
  if (code >= kCount) reject(llvm::Twine(what) + " " + llvm::Twine(code) + " is not known");
  return code;
}

template <typename Row, size_t kCount>
const Row& decode(const Row (&rows)[kCount], uint64_t code, const char* what) {
  return rows[checkedCode(rows, code, what)];
}

/// Every flag is a licence, so one that is not known can be dropped.
inline Flags decodeFlags(llvm::ArrayRef<Flags> rows, uint64_t bits) {
  Flags flags = 0;
  for (size_t bit = 0; bits && bit < rows.size(); ++bit, bits >>= 1) flags |= bits & 1 ? rows[bit] : 0;
  return flags;
}

inline Opcode decodeBinary(uint64_t code, const Type* type) {
  const BinaryCode& row = decode(kBinaries, code, "the binary operation");
  return type->scalar->isFloat() && row.forFloats ? *row.forFloats : row.forIntegers;
}

inline Opcode decodeUnary(uint64_t code) {
  require(code == 0, "a unary operation is not known");
  return Opcode::FNeg;
}

inline void decodePredicate(uint64_t code, Instruction& comparison) {
  if (code >= kFirstIntegerPredicate) {
    comparison.op = Opcode::ICmp;
    comparison.variant = checkedCode(kIntegerPredicates, code - kFirstIntegerPredicate, "the predicate of icmp");
  } else {
    comparison.op = Opcode::FCmp;
    comparison.variant = checkedCode(kFloatPredicates, code, "the predicate of fcmp");
  }
}

/// In bytes; 0 if none is stated. The code is one more than the logarithm.
inline uint64_t decodeAlignment(uint64_t code) {
  return code ? checkedAlignment(uint64_t{1} << std::min<uint64_t>(code - 1, 63)) : 0;
}

} // namespace burin::source::bitcode
