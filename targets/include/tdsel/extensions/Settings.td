// What a description does about each setting that can change the right code. Once it states any, a setting that no
// statement covers is an error. Of several statements that cover one, the last decides.

class SettingKind<string name> { string Name = name; }

def TriplePart : SettingKind<"triple part">;  // a vendor, an operating system, an environment or an object format
def CodeModelName : SettingKind<"code model">;
def RelocationModelName : SettingKind<"relocation model">;
def AbiName : SettingKind<"ABI">;
def ConventionName : SettingKind<"calling convention">;  // of the function itself, as the IR spells it
def FunctionAttribute : SettingKind<"function attribute">;
def ModuleFlag : SettingKind<"module flag">;
def FeatureName : SettingKind<"feature">;      // "-NAME" is its being off; a SubtargetFeature needs no statement
def ProcessorName : SettingKind<"processor">;  // a Processor needs no statement
def LlcFlag : SettingKind<"llc flag">;         // without its dashes; one that no statement covers is llc's own affair

// An entry is NAME, for any value, or NAME=VALUE. One that ends in * covers all that start so.
class SettingStatement<string verdict, SettingKind kind, list<string> entries, string reason = ""> {
  string Verdict = verdict;
  SettingKind Kind = kind;
  list<string> Entries = entries;
  string Reason = reason;
  list<SubtargetFeature> TurnsOn = [];
  list<Predicate> Predicates = [];  // over the architecture, the processor and the features
}

// The rules give the right code under these. A function that has one gets the features `turnsOn`, for rules to test.
class Implements<SettingKind kind, list<string> entries, list<SubtargetFeature> turnsOn = []>
    : SettingStatement<"implements", kind, entries> {
  let TurnsOn = turnsOn;
}

// These cannot matter to selection.
class Ignores<SettingKind kind, list<string> entries> : SettingStatement<"ignores", kind, entries>;

class Refuses<SettingKind kind, list<string> entries, string reason> : SettingStatement<"refuses", kind, entries, reason>;

// Under these the generic MIR that llc prints is wrong already, so `tdsel llc` leaves the function to SelectionDAG.
class LeavesToLlc<SettingKind kind, list<string> entries, string reason>
    : SettingStatement<"leaves", kind, entries, reason>;
