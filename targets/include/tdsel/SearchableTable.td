// Tables that hooks can search. They become typed functions and enums in generated/lookups.ts.
#ifndef TDSEL_SEARCHABLE_TABLE_TD
#define TDSEL_SEARCHABLE_TABLE_TD

// A member for each record of FilterClass. It has the record's name and is numbered in the order of those names, unless
// NameField and ValueField say which fields to use.
class GenericEnum {
  string FilterClass = ?;
  string NameField = ?;
  string ValueField = ?;
}

// A row for each record of FilterClass; with FilterClassField, only for those in which that bit is set. A field that
// holds a record gives its name, an intrinsic's as MIR spells it. With `string TypeOf_Field = "Enum"` in the table, it
// gives that enum's member. The function PrimaryKeyName finds the one row that has the given PrimaryKey.
class GenericTable {
  string FilterClass = ?;
  string FilterClassField = ?;
  list<string> Fields = ?;
  list<string> PrimaryKey = ?;
  string PrimaryKeyName = ?;
}

// Another function, named after this record, that finds the first row with the given Key, or with ReturnRange all.
class SearchIndex {
  GenericTable Table = ?;
  list<string> Key = ?;
  bit ReturnRange = false;
}

#endif
