// The rules for declarations, and for the constraints of inline assembly.
#include "import/source/typing.h"
#include "ir/spaces.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::source {
namespace {

void checkLinkage(const Symbol& symbol) {
  const Linkage linkage = symbol.linkage;
  const llvm::Twine name(kLinkages[static_cast<unsigned>(linkage)]);
  if (!symbol.isDefined() && linkage != Linkage::External && linkage != Linkage::ExternWeak)
    reject("a declaration cannot be " + name);
  const bool isForVariables = linkage == Linkage::Appending || linkage == Linkage::Common;
  if (symbol.isDefined() && (linkage == Linkage::ExternWeak || (isForVariables && !symbol.isVariable())))
    reject("this definition cannot be " + name);
  require(!symbol.isLocal() || symbol.visibility == Visibility::Default,
          "a local symbol cannot be hidden or protected");
}

void checkVariable(const Module& module, const Symbol& variable) {
  if (!variable.type->isData()) reject("a variable cannot hold " + spell(variable.type));
  require(variable.linkage != Linkage::Appending || variable.type->is(Type::Kind::Array),
          "only arrays can be appending");
  if (!variable.initializer) return;
  require(!variable.listsUsedSymbols() || variable.linkage == Linkage::Appending,
          "a list of used symbols must be appending");
  const Constant& contents = module[variable.initializer];
  if (contents.type != variable.type) reject(spell(variable.type) + " cannot start as " + spell(contents.type));
  require(isSized(variable.type), "a variable that is defined needs a size");
  require(variable.linkage != Linkage::Common || (contents.isZero() && !variable.isConstant),
          "a common variable must start as zero, and cannot be constant");
}

/// Goes through offsets and other aliases, which must end.
void checkAlias(const Module& module, const Symbol& alias) {
  require(module[alias.initializer].type == module[alias.address].type, "an alias needs a pointer into its own space");
  Ref target = alias.initializer;
  for (unsigned step = 0; step < kMaxNesting; ++step) {
    const Constant& constant = module[target];
    if (constant.expression) {
      target = constant.expression->operands[0];
    } else if (constant.symbol && constant.symbol->kind == Symbol::Kind::Alias) {
      target = constant.symbol->initializer;
    } else {
      const bool isWithinExpression = step > 0; // where a plain number may stand, as in an inttoptr
      return require(constant.symbol ? constant.symbol->isDefined() : isWithinExpression,
                     "an alias must stand for a definition");
    }
  }
  reject("an alias stands for itself, or through more than " + llvm::Twine(kMaxNesting) + " others");
}

void checkDenormalModes(const Attributes& attributes) {
  const auto isKind = [](std::string_view text) {
    return text.empty() || std::ranges::count(kDenormalKinds, text, &DenormalKind::oldText);
  };
  for (const std::string_view key : {kDenormalsKey, kFloatDenormalsKey}) {
    const auto [results, inputs] = llvm::StringRef(attributes.find(key).value_or("")).split(',');
    if (!isKind(results) || !isKind(inputs))
      reject("the attribute " + llvm::Twine(key) + " names a mode that is not known");
  }
}

void checkFunction(Module& module, const Symbol& function) {
  const Type* type = function.type;
  module.budget.charge(type->members.size());
  if (function.hasReservedName()) return require(!function.hasBody, "an intrinsic cannot be defined");
  require(llvm::all_of(type->members, [](const Type* each) { return each->isData() || each->isVoid(); }),
          "only intrinsics take or give tokens and metadata");
  require(llvm::none_of(type->parameters(), std::mem_fn(&Type::isOpaque)), "a function cannot take an opaque struct");
  require(!function.attributes.has(Attribute::NoInline) || !function.attributes.has(Attribute::AlwaysInline),
          "noinline and alwaysinline exclude each other");
  checkDenormalModes(function.attributes);
  require(!function.isKernel() || (type->result()->isVoid() && !type->isVariadic),
          "a kernel must return void, and cannot be variadic");
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const Attributes& attributes = function.parameters[index].attributes;
    if (!attributes.passesInMemory()) continue;
    const Type* parameter = type->parameters()[index];
    attributes.checkPointee(parameter);
    require(!attributes.has(Attribute::StructRet) || (index < 2 && type->result()->isVoid()),
            "sret is for the first or second parameter of a function that returns void");
    require(function.convention != kAmdgpuKernel ||
                (attributes.has(Attribute::ByRef) && parameter->number != kAmdgpuSpaces.stack),
            "an amdgpu_kernel cannot take byval or sret, or byref on the stack");
  }
}

} // namespace

void checkSymbol(Module& module, const Symbol& symbol) {
  module.budget.charge(symbol.name.size() + symbol.section.size());
  require(symbol.name.find('\0') == symbol.name.npos, "a name cannot hold a zero byte");
  checkLinkage(symbol);
  if (symbol.isVariable()) checkVariable(module, symbol);
  if (symbol.isFunction()) checkFunction(module, symbol);
  if (symbol.kind == Symbol::Kind::Alias) checkAlias(module, symbol);
}

void checkAssembly(std::string_view constraints, const Type* function) {
  enum Stage { kOutputs, kInputs, kClobbers } stage = kOutputs;
  size_t outputs = 0, inputs = 0;
  llvm::SmallVector<llvm::StringRef, 8> list;
  if (!constraints.empty()) llvm::StringRef(constraints).split(list, ',');
  llvm::SmallVector<bool, 8> isFreeOutput; // by constraint: an output that no input is tied to so far
  for (llvm::StringRef rest : list) {
    const Stage own = rest.consume_front("~") ? kClobbers : rest.consume_front("=") ? kOutputs : kInputs;
    const bool isIndirect = rest.consume_front("*"); // the call passes its address, even if it is an output
    if (own == kOutputs) rest.consume_front("&");    // an early clobber
    rest.consume_front("%");                         // commutative
    require(own >= stage, "the constraints must list outputs, inputs and clobbers in that order");
    stage = own;
    constexpr llvm::StringRef kModifiers = "&%#*!";
    const bool hasCode = !rest.empty() && !kModifiers.contains(rest[0]);
    const bool closesBraces = rest.count('{') <= rest.count('}');
    require(hasCode && closesBraces && (own != kClobbers || rest[0] == '{'),
            "a constraint of the assembly is malformed");
    if (llvm::isDigit(rest[0])) {
      size_t tied = 0;
      const bool namesFreeOutput = !rest.consumeInteger(10, tied) && tied < isFreeOutput.size() && isFreeOutput[tied];
      require(own == kInputs && namesFreeOutput, "a number in the constraints must tie one input to an output");
      isFreeOutput[tied] = false;
    }
    isFreeOutput.push_back(own == kOutputs);
    outputs += own == kOutputs && !isIndirect;
    inputs += own == kInputs || (own == kOutputs && isIndirect);
  }
  const Type* result = function->result();
  const bool isStruct = result->is(Type::Kind::Struct);
  const size_t results = isStruct ? result->members.size() : result->isVoid() ? 0 : 1;
  require(outputs == results && (!isStruct || outputs > 1), "the outputs of the assembly do not match its result");
  require(!function->isVariadic && inputs == function->parameters().size(),
          "the inputs of the assembly do not match its arguments");
}

} // namespace burin::source
