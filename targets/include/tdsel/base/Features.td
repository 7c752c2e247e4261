// Targets, features and processors.

class InstrInfo;
class Target { InstrInfo InstructionSet = ?; }

// `name` is what -mattr calls it.
class SubtargetFeature<string name, string member = "", string value = "", string help = "",
                       list<SubtargetFeature> implies = []> {
  string Name = name;
  string FieldName = member;
  string Value = value;
  string Desc = help;
  list<SubtargetFeature> Implies = implies;
}

class ProcessorItineraries;
def NoItineraries : ProcessorItineraries;

class Processor<string name, ProcessorItineraries itineraries, list<SubtargetFeature> features> {
  string Name = name;
  ProcessorItineraries ProcItin = itineraries;
  list<SubtargetFeature> Features = features;
}

// A condition in C++. `Where` states one as data.
class Predicate<string condition> { string CondString = condition; }
class Requires<list<Predicate> predicates> { list<Predicate> Predicates = predicates; }

def all_of;
def any_of;
