// How a target is chosen and configured, and its pipeline.

// `name` is the first part of a triple.
class TargetArchitecture<string name, int pointerBits, list<SubtargetFeature> features = [], string processor = ""> {
  string Name = name;
  int PointerBits = pointerBits;
  list<SubtargetFeature> Features = features;
  string DefaultProcessor = processor;
}

// Features that no rule reads. Each may imply some that rules do read.
class UnusedFeatures<list<string> names, list<SubtargetFeature> implies = []> {
  list<string> Names = names;
  list<SubtargetFeature> Implies = implies;
}

// Processors that no rule tells apart.
multiclass AlikeProcessors<list<string> names, list<SubtargetFeature> features> {
  foreach name = names in def : Processor<name, NoItineraries, features>;
}

// Address spaces whose pointers are not as wide as the architecture's.
class PointerWidth<list<int> addressSpaces, int width> {
  list<int> AddressSpaces = addressSpaces;
  int Bits = width;
}

// An option of `tdsel run`. In an expression it is its text, or as a condition whether that is "true".
class TargetOption<string name, string initial, string help> {
  string Name = name;
  string Initial = initial;
  string Help = help;
}

// A pass that a hook implements. With neither `before` nor `after`, it runs only through -run-pass.
class TargetPass<string name, string hook, string before = "", string after = "", bit optional = false> {
  string Name = name;
  string HookName = hook;
  string Before = before;
  string After = after;
  bit Optional = optional;  // left out at -O0
  bit RepairsInput = false;  // the input need not be well formed until this pass has run
}

// An instruction that only speaks of its operands, as DBG_VALUE does: it is no use of them, and no rule sees it.
class Annotation;

class OmitPass<string name> { string Name = name; }

// A value of -filetype, and the hook that writes it.
class OutputFormat<string name, string hook> {
  string Name = name;
  string HookName = hook;
}

// llc cannot resume this machine's selected MIR, so `tdsel llc` ends with this output and leaves no function to llc.
// `assembler` is a command that reads it from standard input and takes -o. `translatorFlags` go last to llc.
class OutputWithoutLlc<OutputFormat format, list<string> assembler = [], list<string> translatorFlags = []> {
  string Format = format.Name;
  list<string> Assembler = assembler;
  list<string> TranslatorFlags = translatorFlags;
}

// A calling convention that llc's translator refuses. `tdsel llc` gives C's instead to a function that only its own
// module can call.
class UntranslatedConvention<string name> { string Name = name; }
