// Indirect jumps and jump tables. With Zicfilp, a jump has to land on an `lpad` unless it goes through x7.

def HasLandingPads : Where<(all_of FeatureZicfilp)>;

// A table's targets get no landing pads, as its index has been checked.
def FeatureGuardsTables : SubtargetFeature<"guards-jump-tables">;
def : Implements<ModuleFlag, ["cf-protection-branch"], [FeatureGuardsTables]>;

// llc labels the landing pads after selection.
def : Ignores<ModuleFlag, ["cf-protection-branch=0", "cf-branch-label-scheme"]>;

multiclass TableJumps<Instruction jump> {
  foreach row = [(ops "custom32", (LW (ADD $table, (SLLI $index, 2)), 0)),
                 (ops "label-difference32", (ADD $table, (LW (ADD $table, (SLLI $index, 2)), 0))),
                 (ops "block-address", (LD (ADD $table, (SLLI $index, 3)), 0))] in
    def : Pat<(G_BRJT i64:$table, $symbol, i64:$index), (jump !getdagarg<dag>(row, 1), 0)>,
          Provided<(isText jumpTableKind, !getdagarg<string>(row, 0))>;
}

let Predicates = [HasLandingPads] in {
  let Predicates = [HasLandingPads, Where<(all_of FeatureGuardsTables)>] in defm : TableJumps<PseudoBRINDX7>;
  defm : TableJumps<PseudoBRINDNonX7>;
  def : Pat<(brind i64:$target), (PseudoBRINDNonX7 $target, 0)>;
}
defm : TableJumps<PseudoBRIND>;
def : Pat<(brind i64:$target), (PseudoBRIND $target, 0)>;

def : TargetPass<"riscv-checked-calls", "checkIndirectCalls", before = "instruction-select">;
