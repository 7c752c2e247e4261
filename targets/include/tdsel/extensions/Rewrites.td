// Rules that replace generic instructions by generic instructions, and what any rule's result may hold.

class Rewrite<dag source, dag result, list<Predicate> when> {
  dag PatternToMatch = source;
  list<dag> ResultInstrs = [result];
  list<Predicate> Predicates = when;
  int AddedComplexity = 0;
}

// What the legality action `Lower` does. A target's own lowerings are tried before the shared ones.
class Lowering<dag source, dag result, list<Predicate> when = []> : Rewrite<source, result, when>;

// An optimisation, made before and after the legalizer.
class Combine<dag source, dag result, list<Predicate> when = []> : Rewrite<source, result, when> {
  bit Early = true;
  bit Late = true;
}

class EarlyCombine<dag source, dag result, list<Predicate> when = []> : Combine<source, result, when> { let Late = false; }
class LateCombine<dag source, dag result, list<Predicate> when = []> : Combine<source, result, when> { let Early = false; }

// Operators of results. `(sequence a, b, ...)` also builds several things in order, and is the last.
def results;    // (results a, b): one value for each result of the matched instruction
def resultAt;   // (resultAt 1, (G_UADDO ...)) or (resultAt 1, $name): a result other than the first
def ofType;     // (ofType (withBits $x, 64), (G_ZEXT $x))
def copyTo;     // (copyTo R0, $x) writes a physical register
def symbolRef;  // (symbolRef $global, "target-flags") or (symbolRef $global, "target-flags", offset)

// `variable_ops` at the end of a result passes on the operands that it stands for at the end of the source's root:
// Pat<(G_BUILD_VECTOR variable_ops), (MAKE_VECTOR variable_ops)>.

// As a whole result, `(myHook)` hands the matched instruction to a hook, which may decline it.
// In the source, `(G_FOO variable_ops)` matches any operands.
class ReplaceByHook<string name> { string HookName = name; }
