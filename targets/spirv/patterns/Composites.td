// Vectors, structs and arrays.

foreach build = [G_BUILD_VECTOR, G_SPV_COMPOSITE] in {
  def : Pat<(build:$dst variable_ops), (OpConstantComposite variable_ops)>,
        Provided<(all_of (isGt (operandCountOf thisInstr), 1), (hasConstantParts $dst))> { let AddedComplexity = 1; }
  def : Pat<(build variable_ops), (OpCompositeConstruct variable_ops)>;
}
def : Pat<(G_SPV_COMPOSITE), (OpConstantNull)> { let AddedComplexity = 2; }

def : Pat<(G_SPV_EXTRACT node:$whole, $index, variable_ops), (OpCompositeExtract $whole, $index, variable_ops)>;
def : Pat<(G_SPV_INSERT node:$whole, node:$part, $index, variable_ops),
          (OpCompositeInsert $part, $whole, $index, variable_ops)>;

// A constant lane that the vector lacks gives poison, but would make the module invalid.
def isLaneOf : Formula<(ops node:$lane, node:$vector), (inRange $lane, 0, (sub (lanesOf $vector), 1))>;

def : Pat<(G_EXTRACT_VECTOR_ELT node:$vector, imm:$lane), (OpCompositeExtract $vector, $lane)>,
      Provided<(isLaneOf $lane, $vector)>;
def : Pat<(G_INSERT_VECTOR_ELT node:$vector, node:$element, imm:$lane), (OpCompositeInsert $element, $vector, $lane)>,
      Provided<(isLaneOf $lane, $vector)>;
def : Pat<(G_EXTRACT_VECTOR_ELT node:$vector, node:$lane), (OpVectorExtractDynamic $vector, $lane)>;
def : Pat<(G_INSERT_VECTOR_ELT node:$vector, node:$element, node:$lane), (OpVectorInsertDynamic $vector, $element, $lane)>;
def : Pat<(G_SHUFFLE_VECTOR node:$a, node:$b, $mask), (OpVectorShuffle $a, $b, $mask)>;
