// Frame objects and symbols. llc later folds the low part of a symbol into a load or a store.

def : Pat<(i64 frameindex:$object), (ADDI $object, 0)>;
def : Pat<(i64 (G_PTR_ADD frameindex:$object, simm12:$offset)), (ADDI $object, $offset)>;

def IsAbsolute : Where<(all_of (not isPositionIndependent), (isText codeModel, "small"))>;
def IsRelative : Where<(all_of (not IsAbsolute), (isText codeModel, "small", "medium"))>;

def absolute : OutPatFrag<(ops node:$symbol), (ADDI (LUI (symbolRef $symbol, "riscv-hi")), (symbolRef $symbol, "riscv-lo"))>;

foreach kind = [jumptable, constpool, blockaddress] in {
  def : Pat<(i64 kind:$symbol), (absolute $symbol)>, Requires<[IsAbsolute]>;
  def : Pat<(i64 kind:$symbol), (PseudoLLA $symbol)>, Requires<[IsRelative]>;
}

class Global<dag condition, dag result, Predicate model> : Pat<(i64 globaladdr:$g), result>, Provided<condition> {
  let Predicates = [model];
}

def isShared : Formula<(ops node:$g), (not (isThreadLocalSymbol $g))>;
def isNearby : Formula<(ops node:$g), (all_of (any_of (isLocalSymbol $g), (not isPositionIndependent)), (not (isWeakSymbol $g)))>;

// Only the global offset table holds the tags of addresses.
let AddedComplexity = 1 in def : Global<(isShared $g), (PseudoLGA $g), Where<(all_of FeatureTaggedGlobals)>>;
def : Global<(isShared $g), (absolute $g), IsAbsolute>;
def : Global<(all_of (isShared $g), (isNearby $g)), (PseudoLLA $g), IsRelative>;
def : Global<(all_of (isShared $g), (not (isNearby $g))), (PseudoLGA $g), IsRelative>;
