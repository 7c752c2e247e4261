// Lowerings of integer arithmetic, for any width and any number of lanes.

defvar signFill = OutPatFrag<(ops node:$x), (G_ASHR $x, (topBitOf $x))>;
defvar doubleOf = Formula<(ops node:$x), (withBits $x, (mul (bitsOf $x), 2))>;
defvar halfBitsOf = Formula<(ops node:$x), (quotientOf (bitsOf $x), 2)>;

// Hints
def : Lowering<(G_FREEZE (G_IMPLICIT_DEF)), (G_CONSTANT 0)>;

def : Lowering<(G_CONSTANT_FOLD_BARRIER $x), (results $x)>;
foreach hint = [G_ASSERT_SEXT, G_ASSERT_ZEXT, G_ASSERT_ALIGN] in def : Lowering<(hint $x, $amount), (results $x)>;
def : Lowering<(G_PREFETCH $address, $isWrite, $locality, $isData), (results)>;
def : Lowering<(G_INVOKE_REGION_START), (results)>;
def : Lowering<(G_UBSANTRAP $kind), (G_TRAP)>;
def : Lowering<(int_threadlocal_address $variable), (results $variable)>;
def : Lowering<(G_DEBUGTRAP), (G_TRAP)>;
def : Lowering<(G_BZERO $to, $size, $isTail), (G_MEMSET $to, (i8 0), $size, $isTail)>;

// Constants
def : Lowering<(G_IMPLICIT_DEF), (G_CONSTANT 0)>;
def : Lowering<(G_FCONSTANT timm:$bits), (G_CONSTANT $bits)>;
def : Lowering<(G_CONSTANT timm:$bits), (G_INTTOPTR (ofType (scalarOf (bitsOf (typeAt 0))), (G_CONSTANT $bits))),
               [Where<(isPointerType (typeAt 0))>]>;

def : Lowering<(G_ATOMIC_CMPXCHG_WITH_SUCCESS $address, $expected, $value),
               (results (G_ATOMIC_CMPXCHG:$old $address, $expected, $value), (seteq $old, $expected)),
               [Where<(isEq (accessBits), (bitsOf $expected))>]>;

// Pointers
def : Lowering<(G_PTR_ADD $p, $n), (G_INTTOPTR (G_ADD (integerOf $p), $n)), [Where<(isEq (bitsOf $p), (bitsOf $n))>]>;
def : Lowering<(G_PTRMASK $p, $n), (G_INTTOPTR (G_AND (integerOf $p), $n)), [Where<(isEq (bitsOf $p), (bitsOf $n))>]>;
def : Lowering<(G_ICMP $predicate, $p, $q), (G_ICMP $predicate, (integerOf $p), (integerOf $q)), [Where<(isPointerType $p)>]>;

// Extensions
def : Lowering<(G_ANYEXT $x), (G_ZEXT $x), [Where<(isLegalOp G_ZEXT, (typeAt 0), $x)>]>;
def : Lowering<(G_ANYEXT $x), (G_MERGE_VALUES $x, (ofType $x, (G_IMPLICIT_DEF))), [
  Where<(all_of (isScalarType $x), (isSameType (typeAt 0), (doubleOf $x)), (isLegalOp G_MERGE_VALUES, (typeAt 0), $x))>]>;
def : Lowering<(G_ZEXT $x), (G_AND (G_ANYEXT $x), (lowMask (bitsOf $x)))>;
def : Lowering<(G_SEXT $x), (G_SEXT_INREG (G_ANYEXT $x), (bitsOf $x))>;
def : Lowering<(G_SEXT_INREG $x, $n), (G_ASHR (G_SHL $x, (sub (bitsOf $x), $n)), (sub (bitsOf $x), $n))>;
def : Lowering<(G_TRUNC_USAT_U $x), (G_TRUNC (G_UMIN $x, (lowMask (bitsOf (typeAt 0)))))>;
def : Lowering<(G_TRUNC_SSAT_U $x), (G_TRUNC (G_SMIN (G_SMAX $x, 0), (lowMask (bitsOf (typeAt 0)))))>;
def : Lowering<(G_TRUNC_SSAT_S $x),
               (G_TRUNC (G_SMIN (G_SMAX $x, (sub 0, (signBitOf (typeAt 0)))), (sub (signBitOf (typeAt 0)), 1)))>;

// Selects, as a blend under a mask. Freezing keeps poison in the arm that is not taken from spreading.
defvar blend = OutPatFrag<(ops node:$mask, node:$a, node:$b),
                          (G_XOR (G_AND (G_XOR (G_FREEZE $a), (G_FREEZE:$other $b)), $mask), $other)>;
defvar HoldsIntegers = Where<(isLt (addressSpaceOf (typeAt 0)), 0)>;
defvar FillsLane = Where<(any_of (isVectorType $c), (isEq (bitsOf $c), 1))>;

def : Lowering<(G_SELECT $c, $a, $b), (blend $c, $a, $b), [RewriteConditionIs<isEq>, FillsLane]>;
def : Lowering<(G_SELECT $c, $a, $b), (blend (G_SEXT $c), $a, $b), [RewriteConditionIs<isLt>, FillsLane]>;
def : Lowering<(G_SELECT $c, $a, $b), (blend (G_TRUNC $c), $a, $b), [RewriteConditionIs<isGt>, FillsLane]>;
def : Lowering<(G_SELECT $c, $a, $b), (blend (G_SUB 0, $c), $a, $b), [RewriteConditionIs<isEq>, Where<(not FillsLane)>]>;
def : Lowering<(G_SELECT $c, $a, $b), (blend (G_SUB 0, (G_ZEXT $c)), $a, $b), [RewriteConditionIs<isLt>, Where<(not FillsLane)>]>;
def : Lowering<(G_SELECT $c, $a, $b), (blend (G_SUB 0, (G_TRUNC $c)), $a, $b),
               [RewriteConditionIs<isGt>, Where<(not FillsLane)>]>;
def : Lowering<(G_SELECT $c, $a, $b), (blend (G_SPLAT_VECTOR (ofType (elementOf $a), (G_SELECT $c, -1, 0))), $a, $b),
               [HoldsIntegers, Where<(all_of (isVectorType $a), (isScalarType $c))>]>;

// Order
def : Lowering<(G_SMIN $a, $b), (G_SELECT (setlt $a, $b), $a, $b)>;
def : Lowering<(G_SMAX $a, $b), (G_SELECT (setgt $a, $b), $a, $b)>;
def : Lowering<(G_UMIN $a, $b), (G_SELECT (setult $a, $b), $a, $b)>;
def : Lowering<(G_UMAX $a, $b), (G_SELECT (setugt $a, $b), $a, $b)>;
def : Lowering<(G_SMIN $a, 0), (G_AND (signFill $a), $a)>;
def : Lowering<(G_ABS $x), (G_SMAX $x, (G_SUB 0, $x)), [Where<(isLegalOp G_SMAX, $x)>]>;
def : Lowering<(G_ABS $x), (G_XOR (G_ADD $x, (G_ASHR:$sign $x, (topBitOf $x))), $sign)>;
def : Lowering<(G_ABDS $a, $b), (G_SUB (G_SMAX $a, $b), (G_SMIN $a, $b))>;
def : Lowering<(G_ABDU $a, $b), (G_SUB (G_UMAX $a, $b), (G_UMIN $a, $b))>;
def : Lowering<(G_SCMP $a, $b), (G_SUB (G_ZEXT (setgt $a, $b)), (G_ZEXT (setlt $a, $b)))>;
def : Lowering<(G_UCMP $a, $b), (G_SUB (G_ZEXT (setugt $a, $b)), (G_ZEXT (setult $a, $b)))>;

// Averages
defvar SeveralBits = Where<(isGt (bitsOf (typeAt 0)), 1)>;
def : Lowering<(G_UAVGFLOOR $a, $b), (G_ADD (G_AND $a, $b), (G_LSHR (G_XOR $a, $b), 1)), [SeveralBits]>;
def : Lowering<(G_SAVGFLOOR $a, $b), (G_ADD (G_AND $a, $b), (G_ASHR (G_XOR $a, $b), 1)), [SeveralBits]>;
def : Lowering<(G_UAVGCEIL $a, $b), (G_SUB (G_OR $a, $b), (G_LSHR (G_XOR $a, $b), 1)), [SeveralBits]>;
def : Lowering<(G_SAVGCEIL $a, $b), (G_SUB (G_OR $a, $b), (G_ASHR (G_XOR $a, $b), 1)), [SeveralBits]>;
// One bit cannot be shifted. It is 0 or 1 without a sign, and 0 or -1 with one.
foreach opcode = [G_UAVGFLOOR, G_SAVGCEIL] in def : Lowering<(opcode $a, $b), (G_AND $a, $b), [Where<(isEq (bitsOf $a), 1)>]>;
foreach opcode = [G_UAVGCEIL, G_SAVGFLOOR] in def : Lowering<(opcode $a, $b), (G_OR $a, $b), [Where<(isEq (bitsOf $a), 1)>]>;

// Carries and overflow
def : Lowering<(G_UADDO $a, $b), (results (G_ADD:$sum $a, $b), (setult $sum, $a))>;
def : Lowering<(G_USUBO $a, $b), (results (G_SUB $a, $b), (setult $a, $b))>;
def : Lowering<(G_SADDO $a, $b), (results (G_ADD:$sum $a, $b), (G_XOR (setlt $sum, $a), (setlt $b, 0)))>;
def : Lowering<(G_SSUBO $a, $b), (results (G_SUB:$rest $a, $b), (G_XOR (setlt $rest, $a), (setgt $b, 0)))>;
multiclass WithCarry<OutPatFrag carryIn> {
  def : Lowering<(G_UADDE $a, $b, $carry),
                 (results (G_ADD:$sum (G_ADD:$part $a, $b), (carryIn $carry)), (G_OR (setult $part, $a), (setult $sum, $part)))>;
  def : Lowering<(G_USUBE $a, $b, $carry),
                 (results (G_SUB (G_SUB:$part $a, $b), (carryIn:$borrow $carry)),
                          (G_OR (setult $a, $b), (setult $part, $borrow)))>;
  def : Lowering<(G_SADDE $a, $b, $carry),
                 (results (G_ADD:$sum (G_ADD $a, $b), (carryIn $carry)), (setlt (G_AND (G_XOR $sum, $a), (G_XOR $sum, $b)), 0))>;
  def : Lowering<(G_SSUBE $a, $b, $carry),
                 (results (G_SUB:$rest (G_SUB $a, $b), (carryIn $carry)), (setlt (G_AND (G_XOR $a, $b), (G_XOR $rest, $a)), 0))>;
}
let Predicates = [SeveralBits] in defm : WithCarry<OutPatFrag<(ops node:$carry), (G_ZEXT (setne $carry, 0))>>;
let Predicates = [Where<(not SeveralBits.Test)>] in defm : WithCarry<OutPatFrag<(ops node:$carry), (setne $carry, 0)>>;
def : Lowering<(G_UMULO $a, $b), (results (G_MUL $a, $b), (setne (G_UMULH $a, $b), 0))>;
def : Lowering<(G_SMULO $a, $b), (results (G_MUL:$low $a, $b), (setne (G_SMULH $a, $b), (G_ASHR $low, (topBitOf $a))))>;

// Saturation
def : Lowering<(G_UADDSAT $a, $b), (G_ADD (G_UMIN $a, (G_XOR $b, -1)), $b), [Where<(isLegalOp G_UMIN, $a)>]>;
def : Lowering<(G_USUBSAT $a, $b), (G_SUB (G_UMAX $a, $b), $b), [Where<(isLegalOp G_UMAX, $a)>]>;
def : Lowering<(G_UADDSAT $a, $b), (G_SELECT (setult (G_ADD:$sum $a, $b), $a), -1, $sum)>;
def : Lowering<(G_USUBSAT $a, $b), (G_SELECT (setult $a, $b), 0, (G_SUB $a, $b))>;
foreach row = [[G_SADDSAT, G_SADDO], [G_SSUBSAT, G_SSUBO]] in {
  defvar saturating = row[0];
  defvar overflowing = row[1];
  def : Lowering<(saturating $a, $b),
                 (G_SELECT (ofType (withBits $a, 1), (resultAt 1, (overflowing:$wrapped $a, $b))),
                           (G_XOR (G_ASHR $wrapped, (topBitOf $a)), (signBitOf $a)), $wrapped)>;
}
def : Lowering<(G_USHLSAT $a, $n), (G_SELECT (seteq (G_LSHR (G_SHL:$moved $a, $n), $n), $a), $moved, -1)>;
def : Lowering<(G_SSHLSAT $a, $n),
               (G_SELECT (seteq (G_ASHR (G_SHL:$moved $a, $n), $n), $a), $moved, (G_XOR (signFill $a), (sub (signBitOf $a), 1)))>;

// High products
defvar wideProduct = OutPatFrag<(ops node:$a, node:$b), (G_MUL (ofType (doubleOf $a), (G_ZEXT $a)), (G_ZEXT $b))>;
defvar wideSignedProduct = OutPatFrag<(ops node:$a, node:$b), (G_MUL (ofType (doubleOf $a), (G_SEXT $a)), (G_SEXT $b))>;
defvar HasWideProduct = Where<(any_of (isLegalOp G_MUL, (doubleOf (typeAt 0))), (isLt (bitsOf (typeAt 0)), 32),
                                      (not (isPow2 (bitsOf (typeAt 0)))))>;

def : Lowering<(G_UMULH $a, $b), (G_TRUNC (G_LSHR (wideProduct $a, $b), (bitsOf $a))), [HasWideProduct]>;
def : Lowering<(G_SMULH $a, $b), (G_TRUNC (G_LSHR (wideSignedProduct $a, $b), (bitsOf $a))), [HasWideProduct]>;
def : Lowering<(G_SMULH $a, $b), (G_SUB (G_SUB (G_UMULH $a, $b), (G_AND (signFill $a), $b)), (G_AND (signFill $b), $a))>;
def : Lowering<(G_UMULH $a, $b),
               (sequence (G_AND:$a0 $a, (lowMask (halfBitsOf $a))), (G_LSHR:$a1 $a, (halfBitsOf $a)),
                         (G_AND:$b0 $b, (lowMask (halfBitsOf $a))), (G_LSHR:$b1 $b, (halfBitsOf $a)),
                         (G_ADD:$first (G_MUL $a1, $b0), (G_LSHR (G_MUL $a0, $b0), (halfBitsOf $a))),
                         (G_ADD:$second (G_MUL $a0, $b1), (G_AND $first, (lowMask (halfBitsOf $a)))),
                         (G_ADD (G_ADD (G_MUL $a1, $b1), (G_LSHR $first, (halfBitsOf $a))), (G_LSHR $second, (halfBitsOf $a)))),
               [Where<(isMultipleOf (bitsOf $a), 2)>]>;

// Fixed point
def : Lowering<(G_UMULFIX $a, $b, $scale), (G_TRUNC (G_LSHR (wideProduct $a, $b), (valueOf $scale)))>;
def : Lowering<(G_SMULFIX $a, $b, $scale), (G_TRUNC (G_ASHR (wideSignedProduct $a, $b), (valueOf $scale)))>;
def : Lowering<(G_UMULFIXSAT $a, $b, $scale), (G_TRUNC_USAT_U (G_LSHR (wideProduct $a, $b), (valueOf $scale)))>;
def : Lowering<(G_SMULFIXSAT $a, $b, $scale), (G_TRUNC_SSAT_S (G_ASHR (wideSignedProduct $a, $b), (valueOf $scale)))>;

// A quotient is rounded down, as a product is. With a bit to spare and no poison, the signed one cannot overflow.
defvar fixedQuotient = OutPatFrag<(ops node:$a, node:$b, node:$scale),
                                  (G_UDIV (G_SHL (ofType (withBits $a, (add (bitsOf $a), (maxOf $scale, 1))), (G_ZEXT $a)),
                                                 (valueOf $scale)), (G_ZEXT $b))>;
defvar signedFixedQuotient = OutPatFrag<
  (ops node:$a, node:$b, node:$scale),
  (sequence (G_SHL:$n (ofType (withBits $a, (add (bitsOf $a), $scale, 1)), (G_SEXT (G_FREEZE $a))), (valueOf $scale)),
            (G_SUB:$rest $n, (G_MUL (G_SDIV:$quotient $n, (G_SEXT:$d $b)), $d)),
            (G_SUB $quotient, (G_ZEXT (G_AND (setne $rest, 0), (setlt (G_XOR $n, $d), 0)))))>;

def : Lowering<(G_UDIVFIX $a, $b, $scale), (G_TRUNC (fixedQuotient $a, $b, $scale))>;
def : Lowering<(G_SDIVFIX $a, $b, $scale), (G_TRUNC (signedFixedQuotient $a, $b, $scale))>;
def : Lowering<(G_UDIVFIXSAT $a, $b, $scale), (G_TRUNC_USAT_U (fixedQuotient $a, $b, $scale))>;
def : Lowering<(G_SDIVFIXSAT $a, $b, $scale), (G_TRUNC_SSAT_S (signedFixedQuotient $a, $b, $scale))>;

// Division
defvar negatedBy = OutPatFrag<(ops node:$sign, node:$x), (G_SUB (G_XOR $x, $sign), $sign)>;

def : Lowering<(G_UDIVREM $a, $b), (results (G_UDIV:$quotient $a, $b), (G_SUB $a, (G_MUL $quotient, $b)))>;
def : Lowering<(G_SDIVREM $a, $b), (results (G_SDIV:$quotient $a, $b), (G_SUB $a, (G_MUL $quotient, $b)))>;
def : Lowering<(G_UREM $a, $b), (G_SUB $a, (G_MUL (G_UDIV $a, $b), $b)), [Where<(isLegalOp G_UDIV, $a)>]>;
def : Lowering<(G_SREM $a, $b), (G_SUB $a, (G_MUL (G_SDIV $a, $b), $b)), [Where<(isLegalOp G_SDIV, $a)>]>;
def : Lowering<(G_SDIV $a, $b),
               (sequence (G_ASHR:$sign (G_XOR $a, $b), (topBitOf $a)), (negatedBy $sign, (G_UDIV (G_ABS $a), (G_ABS $b))))>;
def : Lowering<(G_SREM $a, $b), (sequence (G_ASHR:$sign $a, (topBitOf $a)), (negatedBy $sign, (G_UREM (G_ABS $a), (G_ABS $b))))>;
