// Frame objects, symbols and jump tables. llc later folds the low part of a symbol into a load or a store.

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

def : Global<(isShared $g), (absolute $g), IsAbsolute>;
def : Global<(all_of (isShared $g), (isNearby $g)), (PseudoLLA $g), IsRelative>;
def : Global<(all_of (isShared $g), (not (isNearby $g))), (PseudoLGA $g), IsRelative>;

// Thread-local variables: local-exec where the linker knows the offset, and otherwise initial-exec.
def hasFixedOffset : Formula<(ops node:$g), (all_of (isLocalSymbol $g), IsAbsolute)>;

def : Global<(all_of (isThreadLocalSymbol $g), (hasFixedOffset $g)),
             (ADDI (PseudoAddTPRel (LUI (symbolRef $g, "riscv-tprel-hi")), X4, (symbolRef $g, "riscv-tprel-add")),
                   (symbolRef $g, "riscv-tprel-lo")), IsAbsolute>;
def : Pat<(i64 globaladdr:$g), (ADD (PseudoLA_TLS_IE $g), X4)>,
      Provided<(all_of (isThreadLocalSymbol $g), (not (hasFixedOffset $g)))>;

class TableJump<string entries, dag target>
    : Pat<(G_BRJT i64:$table, $symbol, i64:$index), (PseudoBRIND target, 0)>, Provided<(isText jumpTableKind, entries)>;

def : TableJump<"custom32", (LW (ADD $table, (SLLI $index, 2)), 0)>;
def : TableJump<"label-difference32", (ADD $table, (LW (ADD $table, (SLLI $index, 2)), 0))>;
def : TableJump<"block-address", (LD (ADD $table, (SLLI $index, 3)), 0)>;
